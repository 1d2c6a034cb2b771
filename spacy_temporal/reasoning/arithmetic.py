"""Links between times that their values settle."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date, datetime, timedelta
from itertools import pairwise, product

from .intervals import layout_of
from .link import ARITHMETIC, Link, Mention
from .scheme import Scheme

# Half open: from the first instant to the one just past the last.
Period = tuple[datetime, datetime]
_DAY = timedelta(days=1)


def arithmetic_links(periods: Mapping[Mention, Period], scheme: Scheme) -> list[Link]:
    """Order the times whose periods are disjoint, and tie those that name the same day.

    Only neighbours in time are linked: the graph entails the rest.
    """
    mentions: dict[Period, list[Mention]] = defaultdict(list)
    for mention, period in sorted(periods.items()):
        mentions[period].append(mention)
    pairs = {
        scheme.entailed_label(layout_of((0, 1), (0, 1))): _ties(mentions),
        scheme.entailed_label(layout_of((0, 1), (2, 3))): _successions(mentions),
    }
    return [
        Link(a, b, label, 1.0, ARITHMETIC)
        for label, linked in pairs.items()
        if label is not None
        for a, b in linked
    ]


def _length(period: Period) -> timedelta:
    return period[1] - period[0]


def _ties(mentions: Mapping[Period, list[Mention]]) -> Iterator[tuple[Mention, Mention]]:
    clock_times: dict[date, list[Period]] = defaultdict(list)
    for period in mentions:
        if _length(period) < _DAY:
            clock_times[period[0].date()].append(period)
    for period, group in mentions.items():
        # Two mentions of one month or year may mean different days of it.
        if _length(period) <= _DAY:
            yield from pairwise(group)
        # A day can't be tied to several clock times: that would tie them to each other.
        within = clock_times.get(period[0].date(), [])
        if _length(period) == _DAY and len(within) == 1:
            yield group[0], mentions[within[0]][0]


def _successions(mentions: Mapping[Period, list[Mention]]) -> Iterator[tuple[Mention, Mention]]:
    def untied(period: Period) -> list[Mention]:
        return mentions[period][:1] if _length(period) <= _DAY else mentions[period]

    periods = sorted(mentions)
    for period in periods:
        first_end = datetime.max
        for index in range(bisect_left(periods, (period[1], period[1])), len(periods)):
            later = periods[index]
            if later[0] >= first_end:
                break
            first_end = min(first_end, later[1])
            yield from product(untied(period), untied(later))
