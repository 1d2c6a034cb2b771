"""Each event's own time: the one in its phrase, or one that reaches it from another."""

import re
from collections import defaultdict
from collections.abc import Container, Mapping
from typing import NamedTuple

from ...reasoning.link import Mention
from ...times import Position, Timex
from ...times.timex import ADMISSION, NOTE
from . import words as w
from .durations import is_time_since, leads_up_to, read_duration
from .outline import Outline
from .phrases import Phrase
from .reach import How
from .scope import Distance, Scope, names_a_day
from .words import TIME, Joint

_HOW = {"before": How.BEFORE, "prior": How.BEFORE, "after": How.AFTER} | dict.fromkeys(
    ("by", "until", "till", "til", "to", "through"), How.BY
)
_ENDS_IT = frozenset({"stopped", "discontinued", "ceased", "quit", "completed", "finished", "off"})
_ADMITTING = frozenset({"admission", "admit", "admitted", "hospitalization", "pta"})
_COMPARING = frozenset({"unchanged", "than", "comparison", "similar", "relative"})
_PRESENT_AGE = re.compile(r"-old\Z", re.I)


class OwnTime(NamedTuple):
    """lead: The words that bring the time in, such as "since".
    ends_at: For a duration, the moment up to which it runs, if that is not the note's.
    """

    time: Mention
    how: How
    distance: Distance = Distance.OWN_PHRASE
    lead: frozenset[str] = frozenset()
    ends_at: Timex | None = None


class OwnTimes:
    """`admitted` is a header's date of admission, and `visit` the last dated visit or stay."""

    def __init__(
        self,
        text: str,
        outline: Outline,
        times: Mapping[Mention, Timex],
        in_history: Container[Mention] = (),
    ) -> None:
        self._text, self._outline, self._times = text, outline, times
        self._phrases = outline.phrases
        self._scope = Scope(text, outline, times, in_history)
        self._covered: dict[int, list[OwnTime]] = defaultdict(list)
        self.admitted: Timex | None = None
        self.visit: Timex | None = None
        for index, phrase in enumerate(self._phrases):
            for place, word in enumerate(phrase.words):
                if word.text == TIME and (own := self._read(index, place)):
                    self._spread(index, place, own)

    def of(self, event: Mention) -> list[OwnTime]:
        """The event's times, the most telling first."""
        index = self._outline.index_of(event)
        phrase = self._phrases[index]
        # In "seen last week about pain, which began in May" only the pain began in May.
        is_last = all(word.text != TIME for word in phrase.words[:-1] if word.start > event[0])
        found = [
            own._replace(how=How.BY) if self._was_there(phrase, event, own) else own
            for own in self._covered.get(index, ())
            if not own.time[0] <= event[0] < own.time[1] and (is_last or own.distance)
        ]

        def rank(own: OwnTime) -> tuple[object, ...]:
            # "Cough 3 days fever 1 day", or "2010 appendectomy 2015 stroke".
            is_across = (own.time[0] > event[0]) == (phrase.words[0].text == TIME)
            is_bound = own.how not in (How.AT, How.FOR, How.UPON, How.AGO)
            is_far = own.distance > Distance.NEXT_PHRASE
            return is_far, is_bound, own.distance, is_across, abs(own.time[0] - event[0])

        return sorted(found, key=rank)

    def _was_there(self, phrase: Phrase, event: Mention, own: OwnTime) -> bool:
        """Whether the time is that of a change in the event: "warfarin was stopped on 4 May"."""
        words = phrase.words
        if own.distance <= Distance.NEXT_PHRASE and own.time[0] > event[0]:
            words = [*words, *self._outline.phrase_of(own.time).words]
        changes = [word for word in words if word.text in w.CHANGE_VERBS]
        if own.how not in (How.AT, How.FOR) or any(event[0] <= c.start < event[1] for c in changes):
            return False
        for change in changes:
            if change.start < event[0]:
                if change.text in _ENDS_IT:
                    return True
            elif own.distance > Distance.NEXT_PHRASE or change.start < own.time[0]:
                # "Worsening for 3 days" tells of the complaint itself.
                is_running = own.how is How.FOR or "since" in own.lead
                return not (is_running and change.text.endswith("ing"))
        return False

    def _read(self, index: int, place: int) -> OwnTime | None:
        phrase = self._phrases[index]
        time = phrase.words[place][1:]
        timex, said = self._times[time], self._text[slice(*time)].lower()
        lead = [*_lead_of(phrase, place), *said.split()[:1]]
        own = OwnTime(time, How.AT, lead=frozenset(lead))
        if timex.type == "SET" or (timex.type == "DURATION" and _PRESENT_AGE.search(said)):
            return None
        if is_time_since(self._outline, index, place, said):
            self._covered[index + (place == len(phrase.words) - 1)].append(
                own._replace(how=How.AGO)
            )
            return None
        if timex.type == "DURATION":
            how = read_duration(self._outline, index, place, said)
            return self._running(index, own._replace(how=how)) if how else None
        before = {word.text for word in phrase.words[max(0, place - 2) : place]}
        if phrase.cue[-1:] == ("compared",) or before & _COMPARING:
            return None
        if "to" in lead and not before & {TIME, "up", "prior"}:
            lead.remove("to")  # "Moved to Friday" is no end.
        # "After 3 days" is a day; "after 4 May" only a bound.
        bounding = lead[:-1] if lead[-1:] == ["after"] else lead
        return own._replace(how=next((_HOW[text] for text in bounding if text in _HOW), How.AT))

    def _running(self, index: int, own: OwnTime) -> OwnTime | None:
        """Find the moment that a duration has lasted until."""
        if end := leads_up_to(self._phrases, index):
            named = next((self._times[x[1:]] for x in end.words if x.text == TIME), None)
            if named is None and end.words and end.texts.isdisjoint({*w.ENCOUNTERS, "arrival"}):
                return None
            undated = _day_zero(ADMISSION) if end.texts & _ADMITTING else None
            return own._replace(ends_at=named or self.visit or undated)
        first, stop = self._outline.sentence(index)
        so_far = self._phrases[first : index + 1]
        tenses = {phrase.tense for phrase in so_far}
        ends_at = None if "present" in tenses else self._scene(first, stop, index)
        if ends_at is None and "past" in tenses and "present" not in tenses:
            is_admitted = any(phrase.texts & _ADMITTING for phrase in so_far)
            ends_at = self.visit or (_day_zero(ADMISSION, NOTE) if is_admitted else None)
        entries = (each for each in self._covered[index] if each.distance is Distance.ENTRY)
        entry = next((self._times[each.time] for each in entries), None)
        return own._replace(ends_at=ends_at or entry or self.admitted)

    def _scene(self, first: int, stop: int, index: int) -> Timex | None:
        """The date of the visit that this sentence tells of."""
        for place in range(first, stop):
            phrase = self._phrases[place]
            if place == index or not phrase.texts.isdisjoint(w.ENCOUNTERS):
                covering = [own.time for own in self._covered[place] if own.how is How.AT]
                later = [word[1:] for word in phrase.words if word.text == TIME and place > index]
                for time in (*covering, *later):
                    if self._times[time].type in ("DATE", "TIME"):
                        return self._times[time]
        return None

    def _spread(self, index: int, place: int, own: OwnTime) -> None:
        self._covered[index].append(own)
        said = set(self._phrases[index].texts)
        for distance, reached in self._scope.reaches(index, place, own.how, "since" in own.lead):
            for other, how in reached:
                # "Well until 4 May, when he collapsed."
                if "until" in own.lead and self._phrases[other].joint in (Joint.WHERE, Joint.WHICH):
                    own = own._replace(how=How.AT) if other > index else own
                if how is None or own.how is How.AT:
                    self._covered[other].append(own._replace(how=how or own.how, distance=distance))
                if how is None and abs(other - index) <= 2:
                    said |= self._phrases[other].texts
        timex = self._times[own.time]
        if own.how is How.AT and names_a_day(timex):
            if said & (w.ENCOUNTERS - {"seen", "reviewed", "evaluated", "referred"}):
                self.visit = timex
            if said & _ADMITTING and self._phrases[index].cue == (":",):
                self.visit = self.admitted = timex


def _day_zero(*axes: str) -> Timex:
    return Timex("DATE", None, bounds=tuple(Position(axis, 0, 1) for axis in axes))


def _lead_of(phrase: Phrase, place: int) -> list[str]:
    """The preposition of the time at `place`, and the hedges around it."""
    lead = []
    for word in reversed(phrase.words[max(0, place - 8) : place]):
        if word.text in w.BEFORE_TIME or word.text in w.PREPOSITIONS:
            lead.append(word.text)
        if word.text not in w.BEFORE_TIME and word.text != "to":
            break
    return lead[::-1]
