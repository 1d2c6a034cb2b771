"""The visits and stays that a note has told of so far, on which later times can lean."""

from collections.abc import Mapping, MutableMapping, Sequence

from ...reasoning.link import Mention
from ...times import Position, Timex
from ...times.timex import ADMISSION, DISCHARGE, NOTE
from . import words as w
from .durations import leads_up_to
from .milestones import THEN, header_dates
from .outline import Outline
from .readings import Distance, How, OwnTime
from .scope import names_a_day
from .words import TIME

_ADMITTING = frozenset({"admission", "admit", "admitted", "hospitalization", "pta"})
_STAYS = w.ENCOUNTERS - {"seen", "reviewed", "evaluated", "referred"}
_TOLD_BY = dict.fromkeys(
    ("admitted", "readmitted", "hospitalized", "hospitalised", "presented", "transferred"),
    ADMISSION,
) | {"discharged": DISCHARGE}


class Scenes:
    """`visit` is the last dated visit or stay. `sources` has the time behind each reference."""

    def __init__(
        self,
        text: str,
        outline: Outline,
        times: MutableMapping[Mention, Timex],
        covered: Mapping[int, Sequence[OwnTime]],
    ) -> None:
        self._outline, self._phrases = outline, outline.phrases
        self._times, self._covered = times, covered
        self.header = header_dates(text, times)
        self.admitted: Timex | None = None
        self.visit: Timex | None = None
        self.sources: dict[Mention, Mention | None] = {}
        # The phrases that tell of each milestone.
        self._told: dict[str, list[int]] = {ADMISSION: [], DISCHARGE: [], THEN: []}

    def pass_by(self, index: int) -> None:
        phrase = self._phrases[index]
        for word in _TOLD_BY.keys() & phrase.texts:
            if self._outline.joint(index) not in w.APART:
                self._told[_TOLD_BY[word]].append(index)
        if TIME in phrase.texts:
            self._told[THEN].append(index)

    def note_visit(self, index: int, own: OwnTime, said: set[str]) -> None:
        """`said` are the words that the time dates."""
        timex = self._times[own.time]
        if own.how is How.AT and names_a_day(timex):
            if said & _STAYS:
                self.visit = timex
            if said & _ADMITTING and self._phrases[index].cue == (":",):
                self.visit = self.admitted = timex

    def resolve(self, reference: Mention, milestone: str, index: int) -> bool:
        """Give "on admission" or "at that time" its meaning, if the note has told it."""
        told = self._told[milestone]
        if milestone == THEN and told:
            is_near = told[-1] >= self._outline.sentence(max(0, self._first(index) - 1))[0]
            told = told if is_near else []
        owns = self._covered.get(told[-1], ()) if told else ()
        dated = [own for own in owns if own.how is How.AT and "since" not in own.lead]
        source = min(dated, key=lambda own: own.distance).time if dated else None
        if source := source or self.header.get(milestone):
            self._times[reference] = self._times[source]
            self.sources[reference] = self.sources.get(source, source)
        elif milestone == ADMISSION and len(told) <= 1:
            self._times[reference], self.sources[reference] = _day_zero(ADMISSION), None
        return reference in self.sources

    def _first(self, index: int) -> int:
        return self._outline.sentence(index)[0]

    def run_up_to(self, index: int, own: OwnTime) -> OwnTime | None:
        """Find the moment that a duration has lasted until."""
        if end := leads_up_to(self._phrases, index):
            named = next((self._times[x[1:]] for x in end.words if x.text == TIME), None)
            if named is None and end.words and end.texts.isdisjoint({*w.ENCOUNTERS, "arrival"}):
                return None
            undated = _day_zero(ADMISSION) if end.texts & _ADMITTING else None
            return own._replace(origin=named or self.visit or undated)
        first, stop = self._outline.sentence(index)
        so_far = self._phrases[first : index + 1]
        tenses = {phrase.tense for phrase in so_far}
        end_of = None if "present" in tenses else self._scene(first, stop, index)
        if end_of is None and "past" in tenses and "present" not in tenses:
            is_admitted = any(phrase.texts & _ADMITTING for phrase in so_far)
            end_of = self.visit or (_day_zero(ADMISSION, NOTE) if is_admitted else None)
        entries = (each for each in self._covered.get(index, ()) if each.distance is Distance.ENTRY)
        entry = next((self._times[each.time] for each in entries), None)
        return own._replace(origin=end_of or entry or self.admitted)

    def _scene(self, first: int, stop: int, index: int) -> Timex | None:
        """The date of the visit that this sentence tells of."""
        for place in range(first, stop):
            phrase = self._phrases[place]
            if place == index or not phrase.texts.isdisjoint(w.ENCOUNTERS):
                covering = [own.time for own in self._covered.get(place, ()) if own.how is How.AT]
                later = [word[1:] for word in phrase.words if word.text == TIME and place > index]
                for time in (*covering, *later):
                    if self._times[time].type in ("DATE", "TIME"):
                        return self._times[time]
        return None


def _day_zero(*axes: str) -> Timex:
    return Timex("DATE", None, bounds=tuple(Position(axis, 0, 1) for axis in axes))
