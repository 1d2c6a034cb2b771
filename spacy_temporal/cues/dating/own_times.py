"""Each event's own time: the one in its phrase, or one that reaches it from another."""

import re
from collections import defaultdict
from collections.abc import Container, Mapping
from heapq import nsmallest

from ...reasoning.link import Mention
from ...times import Timex
from . import words as w
from .counted import begun_since, count_between
from .durations import read_duration
from .older import is_of_its_object, was_there
from .outline import Outline
from .phrases import Phrase
from .readings import Distance, How, OwnTime
from .scenes import Scenes
from .scope import Scope
from .words import TIME, Joint

_HOW = {"before": How.BEFORE, "prior": How.BEFORE, "after": How.AFTER} | dict.fromkeys(
    ("by", "until", "till", "til", "to", "through"), How.BY
)
_UNTIL = frozenset({"until", "till", "til"})
_PUT_OFF = frozenset({"rescheduled", "postponed", "moved", "deferred", "delayed", "rebooked"})
_COMPARING = frozenset({"unchanged", "than", "comparison", "similar", "relative"})
_PRESENT_AGE = re.compile(r"-old\Z", re.I)
_MOST_TIMES = 8


def _nearest(times: list[OwnTime], event: Mention) -> list[OwnTime]:
    """A table of results is one long phrase, with a date for each row."""
    if len(times) <= _MOST_TIMES:
        return times
    return nsmallest(_MOST_TIMES, times, key=lambda own: abs(own.time[0] - event[0]))


class OwnTimes:
    """`referring` are words such as "on admission", which `times` gains as they are read."""

    def __init__(
        self,
        text: str,
        outline: Outline,
        times: Mapping[Mention, Timex],
        referring: Mapping[Mention, str],
        in_history: Container[Mention],
    ) -> None:
        self.times = dict.fromkeys(referring, Timex("DATE", None)) | dict(times)
        self._text, self._outline, self._referring = text, outline, referring
        self._phrases = outline.phrases
        self._scope = Scope(text, outline, self.times, in_history)
        self._covered: dict[int, list[OwnTime]] = defaultdict(list)
        self.scenes = Scenes(text, outline, self.times, self._covered)
        for index, phrase in enumerate(self._phrases):
            for place, word in enumerate(phrase.words if TIME in phrase.texts else ()):
                if word.text == TIME and (own := self._read(index, place)):
                    self._spread(index, place, own)
            self.scenes.pass_by(index)
        count_between(text, outline, self.times, self._covered)

    def of(self, event: Mention) -> list[OwnTime]:
        """The event's times, the most telling first."""
        index = self._outline.index_of(event)
        if not self._covered.get(index):
            return []
        phrase = self._phrases[index]
        # In "seen last week about pain, which began in May" only the pain began in May.
        is_last = all(word.text != TIME for word in phrase.words[:-1] if word.start > event[0])
        found = [
            own._replace(how=How.BY) if was_there(self._outline, event, own) else own
            for own in _nearest(self._covered[index], event)
            if own.time in self._referring or not own.time[0] <= event[0] < own.time[1]
            if (is_last or own.distance) and not is_of_its_object(phrase, event, own)
        ]

        def rank(own: OwnTime) -> tuple[object, ...]:
            # "Cough 3 days fever 1 day", or "2010 appendectomy 2015 stroke".
            is_across = (own.time[0] > event[0]) == (phrase.words[0].text == TIME)
            is_bound = own.how not in (How.AT, How.FOR, How.UPON)
            is_far = own.distance > Distance.NEXT_PHRASE
            return is_far, is_bound, own.distance, is_across, abs(own.time[0] - event[0])

        return sorted(found, key=rank)

    def _read(self, index: int, place: int) -> OwnTime | None:
        phrase = self._phrases[index]
        time = phrase.words[place][1:]
        if time in self._referring and not self.scenes.resolve(time, self._referring[time], index):
            return None
        # Which of the listed times goes with which event is not worked out.
        following = self._phrases[index : self._outline.sentence(index)[1]]
        if any("respectively" in each.texts for each in following):
            return None
        timex, said = self.times[time], self._text[slice(*time)].lower()
        lead = [*_lead_of(phrase, place), *said.split()[:1]]
        own = OwnTime(time, How.AT, lead=frozenset(lead))
        if timex.type == "SET" or (timex.type == "DURATION" and _PRESENT_AGE.search(said)):
            return None
        if (begun := begun_since(self._outline, index, place, said)) is not None:
            self._covered[begun].append(own._replace(how=How.UPON, direction=-1))
            return None
        if timex.type == "DURATION":
            how = read_duration(self._outline, index, place, said)
            return self.scenes.run_up_to(index, own._replace(how=how)) if how else None
        before = {word.text for word in phrase.words[max(0, place - 2) : place]}
        if phrase.cue[-1:] == ("compared",) or before & _COMPARING:
            return None
        is_put_off = not phrase.texts.isdisjoint(_PUT_OFF)
        if is_put_off and "from" in lead:
            return None
        if "to" in lead and (is_put_off or not before & {TIME, "up", "prior"}):
            lead.remove("to")  # "Moved to Friday" is no end.
        # "After 3 days" is a day; "after 4 May" only a bound.
        bounding = lead[:-1] if lead[-1:] == ["after"] else lead
        return own._replace(how=next((_HOW[text] for text in bounding if text in _HOW), How.AT))

    def _spread(self, index: int, place: int, own: OwnTime) -> None:
        self._covered[index].append(own)
        said = set(self._phrases[index].texts)
        for distance, reached in self._scope.reaches(index, place, own.how, "since" in own.lead):
            for other, how in reached:
                # "Well until 4 May, when he collapsed."
                if own.lead & _UNTIL and self._phrases[other].joint in (Joint.WHERE, Joint.WHICH):
                    own = own._replace(how=How.AT) if other > index else own
                if how is None or own.how is How.AT:
                    self._covered[other].append(own._replace(how=how or own.how, distance=distance))
                if how is None and abs(other - index) <= 2:
                    said |= self._phrases[other].texts
        self.scenes.note_visit(index, own, said)


def _lead_of(phrase: Phrase, place: int) -> list[str]:
    """The preposition of the time at `place`, and the hedges around it."""
    lead = []
    for word in reversed(phrase.words[max(0, place - 8) : place]):
        if word.text in w.BEFORE_TIME or word.text in w.PREPOSITIONS:
            lead.append(word.text)
        if word.text not in w.BEFORE_TIME and word.text != "to":
            break
    return lead[::-1]
