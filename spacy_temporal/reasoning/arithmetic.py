"""Links between mentions that their places in time settle."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from ..times import Position
from .intervals import layout_bit
from .link import ARITHMETIC, Link, Mention
from .scheme import Scheme

# Half open, in days.
Stretch = tuple[float, float]
Pair = tuple[Mention, Mention]
Placed = Mapping[Mention, Iterable[Position]]
_HOUR = 1.01 / 24
# Untied mentions of one year have no single link to those of the next. These cap the links.
_MOST_PERIODS, _MOST_SUCCESSORS = 16, 8


def before_label(scheme: Scheme) -> str | None:
    return scheme.entailed_label(layout_bit((0, 1), (2, 3)))


def together_label(scheme: Scheme) -> str | None:
    return scheme.entailed_label(layout_bit((0, 1), (0, 1)))


def arithmetic_links(placed: Placed, scheme: Scheme) -> list[Link]:
    """Order the times that are disjoint on some axis, and tie those that name the same day.

    Only neighbours in time are linked: the graph entails the rest.
    """
    pairs = {
        together_label(scheme): same_days(placed),
        before_label(scheme): successions(placed, days_are_tied=True),
    }
    return [
        Link(a, b, label, 1.0, ARITHMETIC)
        for label, linked in pairs.items()
        if label is not None
        for a, b in linked
    ]


def _axes(placed: Placed) -> Iterable[dict[Stretch, list[Mention]]]:
    axes: dict[str, dict[Stretch, list[Mention]]] = defaultdict(lambda: defaultdict(list))
    for mention in sorted(placed):
        for axis, earliest, latest in placed[mention]:
            if earliest < latest:
                axes[axis][earliest, latest].append(mention)
    return axes.values()


def _is_day(period: Stretch) -> bool:
    """A day of the calendar, unlike the 24 hours in which "an hour later" may fall."""
    return period[1] - period[0] == 1 and period[0] % 1 == 0


def _is_point(period: Stretch) -> bool:
    """Two mentions of one month, year or morning may mean different parts of it."""
    return _is_day(period) or period[1] - period[0] <= _HOUR


def same_days(placed: Placed) -> list[Pair]:
    return list(dict.fromkeys(pair for mentions in _axes(placed) for pair in _ties(mentions)))


def _ties(mentions: Mapping[Stretch, list[Mention]]) -> Iterator[Pair]:
    parts: dict[int, list[Stretch]] = defaultdict(list)
    for period in mentions:
        if period[1] - period[0] < 1:
            parts[math.floor(period[0])].append(period)
    for period, group in mentions.items():
        if _is_point(period):
            yield from pairwise(group)
        # A day can't be tied to several clock times: that would tie them to each other.
        within = parts.get(int(period[0]), []) if _is_day(period) else []
        if len(within) == 1 and _is_point(within[0]):
            yield group[0], mentions[within[0]][0]


def successions(placed: Placed, *, days_are_tied: bool = False) -> list[Pair]:
    """Pairs whose first lies wholly before its second on some axis, with none between them."""
    found = (pair for axis in _axes(placed) for pair in _successions(axis, days_are_tied))
    return list(dict.fromkeys(found))


def _successions(mentions: Mapping[Stretch, list[Mention]], days_are_tied: bool) -> Iterator[Pair]:
    def untied(period: Stretch) -> list[Mention]:
        return mentions[period][:1] if days_are_tied and _is_point(period) else mentions[period]

    periods = sorted(mentions)
    # Latest first: a graph has least to update when nothing leads to a new link's source yet.
    for period in reversed(periods):
        first_end, first = math.inf, bisect_left(periods, (period[1], period[1]))
        for later in periods[first : first + _MOST_PERIODS]:
            if later[0] >= first_end:
                break
            first_end = min(first_end, later[1])
            yield from _across(untied(period), untied(later))


def _across(earlier: list[Mention], later: list[Mention]) -> Iterator[Pair]:
    """Every pair or, for two large groups, each mention with those told nearest to it."""
    for mention in earlier:
        yield from ((mention, other) for other in _nearest(later, mention))
    if len(later) > _MOST_SUCCESSORS:
        for mention in later:
            yield from ((other, mention) for other in _nearest(earlier, mention))


def _nearest(group: list[Mention], mention: Mention) -> list[Mention]:
    middle = bisect_left(group, mention) - _MOST_SUCCESSORS // 2
    first = max(0, min(middle, len(group) - _MOST_SUCCESSORS))
    return group[first : first + _MOST_SUCCESSORS]
