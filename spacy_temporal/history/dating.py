"""An event's start and end, from its mentions' links. The time graph rejects what can't hold."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from heapq import nlargest
from itertools import combinations
from typing import NamedTuple

from ..reasoning.graph import TimeGraph
from ..reasoning.link import Link
from ..reasoning.resolver import rank_links
from ..reasoning.schemes import THYME
from ..times.period import OPEN, Period
from ..times.quantities import Quantity
from ..times.steps import days
from ..times.timex import BIRTH, NOTE
from .calendar import Calendar, moved
from .event import END, MEDICATION, PROBLEM, START
from .reading import AFTER, BEFORE, LENGTH, Reading, Target, chances

# No date is better than a false one.
SURE = 0.4
# A rejected link that scores less is more likely the model's fault than the note's.
_CONFLICT = 0.7
_MOST_CLAIMS = 20
# The event's own two points in its graph. Each period is a node too.
_POINTS = {START: (-1, -1), END: (-2, -2)}


class Claim(NamedTuple):
    """That a side of an event lies in a period, by the phrase or anchor `target`."""

    side: str
    period: Period
    score: float
    target: Target
    anchor: Target | None


class Dates(NamedTuple):
    """`score` is the chance that the links were chosen rightly."""

    start: Period
    end: Period
    reasons: list[Claim]
    conflicts: list[Claim]
    score: float


class Course(NamedTuple):
    """What an event's mentions say of where it lies, seen from the note."""

    is_planned: bool
    goes_on: bool

    @classmethod
    def of(cls, mentions: Sequence[Reading], is_planned: bool) -> "Course":
        course = chances(mentions, "course")
        return cls(is_planned, is_planned or course["ongoing"] > course["over"])


def date_event(
    mentions: Sequence[Reading], kind: str, is_planned: bool, calendar: Calendar
) -> Dates:
    course = Course.of(mentions, is_planned)
    claims = _pooled([claims_of(mention, course, calendar) for mention in mentions])
    sure = nlargest(_MOST_CLAIMS, (c for c in claims if c.score >= SURE), key=lambda c: c.score)
    if kind in (PROBLEM, MEDICATION):
        sure = _from_onset(sure)
    kept, conflicts = _resolve(sure, is_planned, calendar)
    start, end = (_meet(kept, side) for side in (START, END))
    if counted := _by_length(mentions, start, end, calendar):
        kept.append(counted)
        start, end = (_meet(kept, side) for side in (START, END))
    score = 1.0
    for side in (START, END):
        best = max((claim.score for claim in kept if claim.side == side), default=None)
        rivals = (c.score for c in claims if c.side == side and c not in kept)
        score *= (1.0 if best is None else best) * (1 - max(rivals, default=0.0) / 2)
    return Dates(start, end, kept, [c for c in conflicts if c.score >= _CONFLICT], score)


def claims_of(mention: Reading, course: Course, calendar: Calendar) -> list[Claim]:
    """One claim for each period, with the summed chances of the links that give it."""
    found: dict[tuple[str, Period | Target], Claim] = {}
    for relation, target, score in sorted(mention.links, key=lambda link: -link.score):
        if relation == LENGTH:
            continue
        side, is_ahead = (END, course.goes_on) if relation == END else (START, course.is_planned)
        period, anchor = calendar.date(target, side=side, is_ahead=is_ahead)
        if relation == BEFORE:
            period = Period(None, period.latest)
        elif relation == AFTER:
            period = Period(period.earliest, None)
        key = side, target if period == OPEN else period
        claim = found.get(key, Claim(side, period, 0.0, target, anchor))
        found[key] = claim._replace(score=min(claim.score + score, 1.0))
    return list(found.values())


def _pooled(by_mention: list[list[Claim]]) -> list[Claim]:
    """Mentions that give the same days support each other."""
    alike: dict[tuple[str, Period | Target], list[Claim]] = defaultdict(list)
    for claims in by_mention:
        for claim in claims:
            alike[claim.side, claim.target if claim.period == OPEN else claim.period].append(claim)
    pooled = []
    for claims in alike.values():
        best, *others = sorted(claims, key=lambda claim: -claim.score)
        doubt = 1 - best.score
        for other in others:
            doubt *= 1 - other.score / 2
        pooled.append(best._replace(score=1 - doubt))
    return pooled


def _from_onset(claims: list[Claim]) -> list[Claim]:
    """A diagnosis follows its onset, and a dose the first dose. The earlier date is the start."""
    starts = [claim for claim in claims if claim.side == START and claim.period.is_closed]
    best = max((claim.score for claim in starts), default=0.0)
    onsets = [claim for claim in starts if claim.score >= 0.75 * best]
    first = min(onsets, key=lambda claim: claim.period.latest or date.max, default=None)
    return [
        claim._replace(score=max(best, claim.score) + 1e-6) if claim is first else claim
        for claim in claims
    ]


def _resolve(
    claims: list[Claim], is_planned: bool, calendar: Calendar
) -> tuple[list[Claim], list[Claim]]:
    """Algorithm 2 of Zhou et al. (2021), on one event: the calendar first, then by confidence."""
    born, today = calendar.anchored(BIRTH), calendar.anchored(NOTE)
    lifetime = Period(
        None if today.precedes(born) else born.earliest, None if is_planned else today.latest
    )
    dated = [claim for claim in claims if claim.period != OPEN]
    if len(dated) < 2 and not any(claim.period.excludes(lifetime) for claim in dated):
        return claims, []
    nodes = {p: (n, n) for n, p in enumerate({lifetime, *(claim.period for claim in dated)})}
    facts = [
        Link(_POINTS[START], _POINTS[END], "BEFORE", origin="rule"),
        Link(nodes[lifetime], _POINTS[START], "CONTAINS", origin="rule"),
        *_calendar_order(nodes),
    ]
    links = {Link(nodes[c.period], _POINTS[c.side], "CONTAINS", c.score): c for c in dated}
    rejected = TimeGraph(THYME, rank_links([*facts, *links])).rejected
    conflicts = [links[link] for link in rejected]
    return [claim for claim in claims if claim not in conflicts], conflicts


def _calendar_order(nodes: dict[Period, tuple[int, int]]) -> Iterator[Link]:
    for a, b in combinations(nodes, 2):
        if a.excludes(b):
            yield Link(nodes[a], nodes[b], "BEFORE" if a.precedes(b) else "BEFORE-1", origin="rule")


def _meet(claims: list[Claim], side: str) -> Period:
    """The finest of the periods. They agree, or the graph would have rejected one."""
    periods = [claim.period for claim in claims if claim.side == side]
    closed = [period for period in periods if period.is_closed]
    period = OPEN
    for each in closed or periods:
        period = period.within(each)
    return period


def _by_length(
    mentions: Sequence[Reading], start: Period, end: Period, calendar: Calendar
) -> Claim | None:
    """A course of known length has an end if it has a start, and the reverse."""
    links = [link for each in mentions for link in each.links if link.relation == LENGTH]
    link = max(links, key=lambda link: link.score, default=None)
    if link is None or link.score < SURE or start.is_closed == end.is_closed:
        return None
    phrase = calendar.phrase(link.target)
    length = phrase and (days(phrase.total_days) if phrase.total_days else phrase.length)
    if not length:
        return None
    side, origin, sign = (END, start, 1) if start.is_closed else (START, end, -1)
    first, last = origin.ends
    if length.days()[1] <= (last - first).days / 2:
        period = origin  # Ten days in May end in May, as far as anyone can say.
    elif origin.day or (side == END and length.unit in ("month", "year")):
        is_nights = phrase and "night" in phrase.words.replace("fortnight", "")
        period = moved(origin, (length if is_nights else _first_to_last_day(length)).times(sign))
    else:
        return None
    return Claim(side, period, link.score, link.target, START if side == END else END)


def _first_to_last_day(length: Quantity) -> Quantity:
    """A course of seven days ends six days after it starts."""
    if length.unit == "year" and length.low and not length.high:
        return Quantity("month", length.low.in_smaller_unit())
    if length.unit not in ("day", "week") or length.low is None:
        return length
    low, high = (days(max(round(count) - 1, 0)).low for count in length.days())
    return Quantity("day", low, high if length.high else None)
