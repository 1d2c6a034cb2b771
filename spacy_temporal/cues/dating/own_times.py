"""Each event's own time: the one in its phrase, or one that reaches it from another."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...reasoning.link import Mention
from ...times import Timex, length_in_days
from . import words as w
from .durations import clause_of, leads_up_to, read_duration
from .phrases import Phrase, find_phrases
from .reach import How, Reached, reach_back, reach_down, reach_on
from .words import TIME, Joint

_HOW = {"before": How.BEFORE, "prior": How.BEFORE, "after": How.AFTER} | dict.fromkeys(
    ("by", "until", "till", "til", "to", "through"), How.BY
)
_ENDS_IT = frozenset({"stopped", "discontinued", "ceased", "quit", "completed", "finished", "off"})
_ORDERING = frozenset({"ordered", "requested", "referred", "discussed", "advised", "recommended"})
_PRESENT_AGE = re.compile(r"(?:old|y\.?/?o\.?[mf]?|\d ?[mf])\Z", re.I)
_NOW = re.compile(r"today|this|tonight|now", re.I)
_LONGEST_RECENT = 62
# Lower is nearer.
OWN_PHRASE, NEXT_PHRASE, SENTENCE, PARAGRAPH = range(4)


class OwnTime(NamedTuple):
    """lead: The words from the time's preposition on, such as "since". ends_at: For a duration,
    the time up to which it runs, if that is not the note's."""

    time: Mention
    how: How
    distance: int
    lead: frozenset[str] = frozenset()
    ends_at: Mention | None = None


def lead_of(phrase: Phrase, place: int) -> list[str]:
    """The preposition of the time at `place`, and the hedges after it."""
    lead = []
    for word in reversed(phrase.words[max(0, place - 8) : place]):
        if word.text in w.BEFORE_TIME or word.text in w.PREPOSITIONS:
            lead.append(word.text)
        if word.text not in w.BEFORE_TIME and word.text != "to":
            break
    return lead[::-1]


class OwnTimes:
    """Hands each time to the phrases that it covers. `in_history` are those in history lists."""

    def __init__(
        self,
        text: str,
        events: Sequence[Mention],
        times: Mapping[Mention, Timex],
        in_history: Container[Mention] = (),
    ) -> None:
        self.text, self.times, self.in_history = text, times, in_history
        self.phrases = find_phrases(text, events, sorted(times))
        self._filled = [i for i, phrase in enumerate(self.phrases) if phrase.words]
        self._starts = [self.phrases[i].words[0].start for i in self._filled]
        self._covered: dict[int, list[OwnTime]] = defaultdict(list)
        self.admitted: Mention | None = None
        self.visit: Mention | None = None
        # For "3 days after her surgery on 4 May", the time that the first counts from.
        self.origins: dict[Mention, Mention] = {}
        self.present_age: Mention | None = None
        for index, phrase in enumerate(self.phrases):
            for place, word in enumerate(phrase.words):
                if word.text == TIME and (own := self._read(index, place)):
                    self._spread(index, place, own)

    def phrase_at(self, position: int) -> int:
        return self._filled[max(0, bisect_right(self._starts, position) - 1)] if self._filled else 0

    def clause_of(self, event: Mention) -> Phrase:
        return clause_of(self.phrases, self.phrase_at(event[0]))

    def opening_of(self, event: Mention) -> Phrase:
        return self.phrases[self._sentence(self.phrase_at(event[0]))[0]]

    def joint_of(self, event: Mention) -> Joint:
        """The joint of the event's phrase or, in a list, of the list's first."""
        index = self.phrase_at(event[0])
        for phrase in reversed(self.phrases[max(0, index - 14) : index + 1]):
            if phrase.joint is Joint.HISTORY and "present" in phrase.texts:
                return Joint.STOP
            if phrase.joint not in (Joint.AND, Joint.COMMA, Joint.ASIDE) or phrase.tense:
                return phrase.joint
        return Joint.STOP

    def is_time_of_order(self, time: Mention) -> bool:
        """Whether it is the time at which a plan was made: "CT ordered on 4 May"."""
        phrase = self.phrases[self.phrase_at(time[0])]
        before = [word.text for word in phrase.words if word.start < time[0]]
        return before[-1:] != ["for"] and not _ORDERING.isdisjoint(before)

    def of(self, event: Mention) -> list[OwnTime]:
        """The event's times, the most telling first."""
        index = self.phrase_at(event[0])
        phrase = self.phrases[index]
        found = [
            own._replace(how=How.BY) if self._was_there(phrase, event, own) else own
            for own in self._covered.get(index, ())
            if not own.time[0] <= event[0] < own.time[1]
        ]

        def rank(own: OwnTime) -> tuple[object, ...]:
            gives_start = own.how is How.FOR or (own.how is How.AT and "since" in own.lead)
            # "Cough 3 days fever 1 day" or "2010 appendectomy 2015 stroke".
            is_across = (own.time[0] > event[0]) == (phrase.words[0].text == TIME)
            gap = abs(own.time[0] - event[0])
            is_exact = own.how in (How.AT, How.FOR)
            return (
                own.distance > NEXT_PHRASE,
                not is_exact,
                own.distance,
                is_across,
                gap,
                gives_start,
            )

        found.sort(key=rank)
        if phrase.counts_from:
            found.append(OwnTime(phrase.counts_from, How.ANCHOR, NEXT_PHRASE))
        return found

    def _was_there(self, phrase: Phrase, event: Mention, own: OwnTime) -> bool:
        """Whether the time is that of a change in the event: "warfarin was stopped on 4 May"."""
        holder = self.phrases[self.phrase_at(own.time[0])]
        words = phrase.words if own.distance > NEXT_PHRASE else [*phrase.words, *holder.words]
        changes = [word for word in words if word.text in w.CHANGE_VERBS]
        if own.how not in (How.AT, How.FOR) or any(event[0] <= c.start < event[1] for c in changes):
            return False
        is_dated = own.how is How.AT and "since" not in own.lead
        for change in changes:
            if change.start < event[0]:
                if change.text in _ENDS_IT and change in phrase.words:
                    return True
            elif own.time[0] < event[0] or change.start < own.time[0]:
                return is_dated or not change.text.endswith("ing")
        return False

    def _read(self, index: int, place: int) -> OwnTime | None:
        phrase = self.phrases[index]
        time: Mention = phrase.words[place][1:]
        timex, said, lead = self.times[time], self.text[slice(*time)], lead_of(phrase, place)
        own = OwnTime(time, How.AT, OWN_PHRASE, frozenset([*lead, said.split()[0].lower()]))
        if timex.type == "DURATION":
            how = read_duration(self.phrases, index, place, said)
            return self._running(index, own._replace(how=how)) if how else None
        before = {word.text for word in phrase.words[max(0, place - 2) : place]}
        is_present_age = _PRESENT_AGE.search(said) and not before & {"at", "since", "was", "from"}
        if timex.age and is_present_age and index < 12:
            self.present_age = self.present_age or time
        if timex.type == "SET" or (timex.age and is_present_age):
            return None
        if phrase.cue[-1:] == ("compared",) or before & {"unchanged", "than"}:
            return None
        return own._replace(how=next((_HOW[text] for text in lead if text in _HOW), How.AT))

    def _running(self, index: int, own: OwnTime) -> OwnTime | None:
        """Find the moment that a duration has lasted until."""
        if end := leads_up_to(self.phrases, index):
            named = next((word[1:] for word in end.words if word.text == TIME), None)
            if named is None and end.words and end.texts.isdisjoint({*w.ENCOUNTERS, "arrival"}):
                return None
            return own._replace(ends_at=named or self.visit)
        first, stop = self._sentence(index)
        tenses = {phrase.tense for phrase in self.phrases[first : index + 1]}
        if "past" in tenses and "present" not in tenses:
            return own._replace(ends_at=self._scene(first, stop, index) or self.visit)
        covering = [each for each in self._covered.get(index, ()) if each.distance == PARAGRAPH]
        scene = None if "present" in tenses else self._scene(first, stop, index)
        return own._replace(ends_at=scene or (covering[0].time if covering else self.admitted))

    def _scene(self, first: int, stop: int, index: int) -> Mention | None:
        """The date of the visit that this sentence tells of."""
        for place in range(first, stop):
            phrase = self.phrases[place]
            if place == index or not phrase.texts.isdisjoint(w.ENCOUNTERS):
                covering = [own.time for own in self._covered.get(place, ()) if own.how is How.AT]
                later = [word[1:] for word in phrase.words if word.text == TIME and place > index]
                for time in (*covering, *later):
                    if self.times[time].type in ("DATE", "TIME") and not self.times[time].age:
                        return time
        return None

    def _sentence(self, index: int) -> tuple[int, int]:
        near = range(max(0, index - 30), min(len(self.phrases), index + 30))
        stops = [i for i in near if self.phrases[i].joint is Joint.STOP]
        at = bisect_right(stops, index)
        return stops[at - 1] if at else near.start, stops[at] if at < len(stops) else near.stop

    def _spread(self, index: int, place: int, own: OwnTime) -> None:
        self._covered[index].append(own)
        if (counted := self.phrases[index].counts_from) and own.how is How.AT:
            self.origins.setdefault(counted, own.time)
        covered = [index]
        for distance, reached in self._reaches(index, place, own):
            for other, how in reached:
                weaker = how if how and own.how in (How.AT, How.FOR) else own.how
                if how is None or own.how is How.AT or own.how is How.FOR:
                    self._covered[other].append(own._replace(how=weaker, distance=distance))
                    covered.append(other)
        timex = self.times[own.time]
        if own.how is How.AT and len(timex.value or "") >= len("2024-03-15"):
            said = set().union(*(self.phrases[i].texts for i in covered[:3]))
            if not said.isdisjoint(w.ENCOUNTERS):
                self.visit = own.time
            if said & {"admission", "admit", "admitted"} and self.phrases[index].cue == (":",):
                self.visit = self.admitted = own.time

    def _reaches(self, index: int, place: int, own: OwnTime) -> Iterator[tuple[int, Reached]]:
        phrases, phrase = self.phrases, self.phrases[index]
        before = {word.text for word in phrase.words[:place]}
        after = [word.text for word in phrase.words[place + 1 :] if word.text not in w.FILLERS]
        is_length = own.how in (How.FOR, How.WITHIN)
        is_start = is_length or "since" in own.lead
        is_now = is_start or bool(_NOW.search(self.text, *own.time))
        first, stop = self._sentence(index)
        if self._opens_entry(index, own):
            yield PARAGRAPH, reach_down(phrases, index, self._entry_end(index), is_now=True)
        elif before <= w.FILLERS - w.SUBJECTS | {TIME} and self._leads_clause(index, stop):
            later = range(index + 1, stop)
            end = next((i for i in later if self._has_new_time(i, index, is_length)), stop)
            yield SENTENCE, reach_down(phrases, index, end, is_now=is_now)
        else:
            heads_list = bool(after) and (is_length or not before & w.DETERMINERS or phrase.tense)
            is_start |= not phrase.texts.isdisjoint(w.ONSET_VERBS - w.FINDING_VERBS - w.CARE_VERBS)
            if not (after and is_length and after[0] in ("history", "hx", "h/o")):
                lists = self._lists(index, place, own, first)
                yield NEXT_PHRASE, reach_back(phrases, index, lists=lists, is_start=is_start)
            is_length |= "since" in own.lead
            yield NEXT_PHRASE, reach_on(phrases, index, is_list=heads_list, is_length=is_length)

    def _lists(self, index: int, place: int, own: OwnTime, first: int) -> str:
        timex = self.times[own.time]
        length = length_in_days(timex)
        is_day = len(timex.value or "") >= len("2024-03-15") or timex.type == "TIME"
        is_offset = (timex.offset or "").endswith(("D", "W", "H"))
        is_recent = length[0] < _LONGEST_RECENT if length else is_day or is_offset
        is_start = own.how is How.FOR or "since" in own.lead
        in_history = own.time in self.in_history
        for phrase in self.phrases[first : index + 1]:
            in_history |= phrase.joint is Joint.HISTORY and "present" not in phrase.texts
            in_history &= phrase.joint not in (Joint.VERB, Joint.WHICH, Joint.SUBJECT)
        if is_start and is_recent:
            return "and" if in_history else "any"
        if in_history or "(" in self.phrases[index].cue:
            return "none"
        return "and" if is_recent or is_start else "verb"

    def _leads_clause(self, index: int, stop: int) -> bool:
        """Whether a time at the start of its phrase speaks of what follows."""
        phrase = self.phrases[index]
        if phrase.joint in (Joint.WITH, Joint.PURPOSE, Joint.WHICH, Joint.VERB, *w.APART):
            return False
        if not phrase.texts <= w.FILLERS | w.ONSET_VERBS | {TIME}:
            return phrase.joint is not Joint.ASIDE or phrase.cue == (":",)
        if phrase.joint is Joint.ASIDE:
            is_label = index > 0 and not self.phrases[index - 1].tense
            follows = self.phrases[index + 1 : stop]
            return (
                is_label and bool(follows) and follows[0].joint in (Joint.SUBJECT, Joint.ELSEWHEN)
            )
        if phrase.joint is Joint.COMMA:
            return any(each.has_subject for each in self.phrases[index + 1 : stop][:2])
        return index + 1 < stop

    def _has_new_time(self, place: int, index: int, is_length: bool) -> bool:
        """Whether an opening time's reach ends at this phrase."""
        phrase, since = self.phrases[place], self.phrases[index:place]
        if phrase.joint in (*w.APART, Joint.WITH, Joint.PURPOSE, Joint.WHICH):
            return False
        has_told = any(not each.is_only_time and each.joint not in w.APART for each in since)
        has_verb = any(each.tense for each in self.phrases[index : place + 1])
        if has_told and is_length and (phrase.tense or phrase.joint is Joint.LATER):
            return True
        if has_told and not has_verb and not is_length and since[0].joint is Joint.COMMA:
            return True
        kinds = {self.times[word[1:]].type for word in phrase.words if word.text == TIME}
        return has_told and bool(kinds & {"DATE", "DURATION"} if is_length else "DATE" in kinds)

    def _opens_entry(self, index: int, own: OwnTime) -> bool:
        """Whether it heads a line of a log: "4 May: ...", "POD 2 - ..."."""
        phrase, (start, end) = self.phrases[index], own.time
        if own.how is not How.AT or phrase.joint is not Joint.STOP or phrase.texts != {TIME}:
            return False
        before = self.text[max(0, start - 12) : start].rstrip(" \t*-•[(")
        after = self.text[phrase.words[-1].end : end + 40].lstrip(" \t])")
        opens_line = not before or before[-1] in "\r\n."
        return opens_line and after[:1] in (":", "-", "–", "—", "\r", "\n")

    def _entry_end(self, index: int) -> int:
        following = self.phrases[index + 1 : index + 120]
        for place, (phrase, after) in enumerate(pairwise([*following, None]), start=index + 1):
            assert phrase is not None
            if phrase.joint is Joint.STOP and place > index + 1:
                opening = next((x.text for x in phrase.words if x.text not in w.FILLERS), "")
                is_history = not phrase.words and after and after.joint is Joint.HISTORY
                if phrase.opens_paragraph or opening == TIME or is_history:
                    return place
        return index + 1 + len(following)
