"""Scoring a history against the right one. docs/evaluation.md defines each figure."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

from ..history.event import ENCOUNTER, MEDICATION, PROCEDURE, TEST, Event
from ..reasoning.link import Mention
from ..times.period import OPEN, Period

_DAYS_IN_A_DATE, _DAYS_IN_A_DECADE = 366, 3653
_MOST_EXTRA_WORDS = 2


class Demand(StrEnum):
    EXACT = auto()  # these very bounds
    INSIDE = auto()  # bounds within these
    AGREE = auto()  # the note gives no date, so any that does not contradict these, or none
    ONGOING = auto()
    OVER = auto()  # ended, on no stated day


class ExpectedDate(NamedTuple):
    demand: Demand
    period: Period = OPEN

    @property
    def is_stated(self) -> bool:
        return self.demand in (Demand.EXACT, Demand.INSIDE)

    def rules_out(self, claim: Period) -> bool:
        if self.demand is Demand.ONGOING:
            return claim.latest is not None
        is_undated_history = self.period.earliest is None and self.period.latest is not None
        is_invented = is_undated_history and _width(claim) < _DAYS_IN_A_DECADE
        return is_invented or claim.excludes(self.period)

    def accepts(self, claim: Period) -> bool:
        if self.demand is Demand.EXACT:
            return claim == self.period
        if self.demand is Demand.INSIDE:
            return claim.is_closed and claim.within(self.period) == claim
        return not self.rules_out(claim)


class ExpectedEvent(NamedTuple):
    name: str
    kind: str
    status: str
    start: ExpectedDate
    end: ExpectedDate
    mentions: Sequence[Mention]


class ExpectedHistory(NamedTuple):
    """`optional` are mentions that a history may show or leave out."""

    text: str
    today: date
    events: Sequence[ExpectedEvent]
    optional: Sequence[Mention]


class EventVerdict(NamedTuple):
    """An event that was expected, given or both, and what is wrong with it."""

    expected: ExpectedEvent | None
    given: Event | None
    faults: tuple[str, ...]


def judge(expected: ExpectedHistory, events: Sequence[Event]) -> Iterator[EventVerdict]:
    shown = [event for event in events if event.is_major]
    overlaps = [
        (-shared, i, j)
        for i, wanted in enumerate(expected.events)
        for j, given in enumerate(shown)
        if (shared := _touching(wanted.mentions, _places(given)))
    ]
    partners: dict[int, int] = {}
    for _, i, j in sorted(overlaps):
        if i not in partners and j not in partners.values():
            partners[i] = j
    for i, wanted in enumerate(expected.events):
        if i in partners:
            given = shown[partners[i]]
            yield EventVerdict(wanted, given, tuple(_faults(wanted, given, expected.today)))
        else:
            yield EventVerdict(wanted, None, ("missed",))
    repeats = {j for _, _, j in overlaps}
    for j, given in enumerate(shown):
        if j not in partners.values():
            if j in repeats:
                yield EventVerdict(None, given, ("repeat",))
            elif not _touching(_places(given), expected.optional):
                yield EventVerdict(None, given, ("noise",))


def _faults(wanted: ExpectedEvent, given: Event, today: date) -> Iterator[str]:
    if wanted.kind != given.kind and {wanted.kind, given.kind} != {TEST, PROCEDURE}:
        yield "kind"
    if wanted.status != given.status:
        yield "status"
    if not wanted.start.accepts(given.start):
        yield "start"
    if not _has_right_end(wanted, given, today):
        yield "end"


def _has_right_end(wanted: ExpectedEvent, given: Event, today: date) -> bool:
    end = wanted.end
    if given.end.precedes(given.start):
        return False
    if end.demand is Demand.ONGOING:
        must_say = wanted.kind in (MEDICATION, ENCOUNTER)
        return end.accepts(given.end) and (
            given.ongoing or (given.ongoing is None and not must_say)
        )
    if given.ongoing and _has_ended(end, today):
        return False
    if end.period == OPEN:
        return _width(given.end) > _DAYS_IN_A_DATE or given.end == given.start
    return end.accepts(given.end)


def _has_ended(end: ExpectedDate, today: date) -> bool:
    return end.demand is Demand.OVER or end.period.precedes(Period(today, today))


class HistoryScores:
    def __init__(self) -> None:
        self._hits: Counter[str] = Counter()
        self._trials: Counter[str] = Counter()

    def add(self, expected: ExpectedHistory, events: Sequence[Event]) -> list[EventVerdict]:
        verdicts = list(judge(expected, events))
        for wanted, given, faults in verdicts:
            self._note("right", 2 * (not faults), bool(wanted) + bool(given))
            if wanted:
                self._note("found", bool(given))
            if given:
                self._note("clean", bool(wanted))
            if wanted and given:
                self._compare(expected, wanted, given, faults)
        return verdicts

    def shares(self) -> dict[str, float]:
        return {name: self._hits[name] / trials for name, trials in self._trials.items() if trials}

    def _note(self, name: str, hits: int, trials: int = 1) -> None:
        self._hits[name] += hits
        self._trials[name] += trials

    def _compare(
        self, history: ExpectedHistory, wanted: ExpectedEvent, given: Event, faults: Sequence[str]
    ) -> None:
        names = [wanted.name, *(history.text[slice(*mention)] for mention in wanted.mentions)]
        self._note("named", _is_named(given.name, names))
        for part in ("kind", "status"):
            self._note(part, part not in faults)
        places = _places(given)
        hits = 2 * min(_touching(wanted.mentions, places), _touching(places, wanted.mentions))
        judged = len(wanted.mentions) + len(places) - _touching(places, history.optional)
        self._note("mentions", hits, max(judged, hits))
        is_taken = wanted.end.demand is Demand.ONGOING
        if wanted.kind == MEDICATION and (is_taken or _has_ended(wanted.end, history.today)):
            self._note("current", given.ongoing is is_taken)
        for side, label, claim in (
            ("start", wanted.start, given.start),
            ("end", wanted.end, given.end),
        ):
            if label.is_stated:
                self._note(f"{side}s", side not in faults)
            is_false = claim != OPEN and label.rules_out(claim)
            if is_false or (label.is_stated and _width(claim) <= _DAYS_IN_A_DATE):
                self._note("false_dates", is_false)


def _is_named(name: str, names: Sequence[str]) -> bool:
    ours, *theirs = (set(re.findall(r"\w+", text.casefold())) for text in (name, *names))
    is_held = any(words <= ours for words in theirs)
    return is_held and len(ours.difference(*theirs)) <= _MOST_EXTRA_WORDS


def _width(period: Period) -> int:
    return ((period.latest or date.max) - (period.earliest or date.min)).days


def _places(event: Event) -> list[Mention]:
    return [(mention.start, mention.end) for mention in event.mentions]


def _touching(ours: Sequence[Mention], theirs: Sequence[Mention]) -> int:
    return sum(any(start < b and a < end for a, b in theirs) for start, end in ours)
