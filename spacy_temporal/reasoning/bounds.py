"""Spreading dates along links: what follows a date is no earlier, and what precedes it no later."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import NamedTuple

from .intervals import A_END, A_START, B_END, B_START
from .link import Link, Mention
from .scheme import Scheme

# A mention, and whether its end is meant rather than its start.
_Point = tuple[Mention, bool]


class Bound(NamedTuple):
    """A day, and the time that it comes from."""

    day: date
    source: Mention | None


def spread(
    known: Mapping[Mention, Bound],
    links: Iterable[Link],
    scheme: Scheme,
    *,
    forward: bool,
    may_cross: Callable[[Mention, Link, Mention], bool],
    holds_for_end: Callable[[Mention], bool],
) -> dict[Mention, Bound]:
    """Bounds on the starts of mentions that have none: the earliest if `forward`, else the latest.

    A known bound is never changed, and no other passes through it. `may_cross` is asked with the
    mention that holds the bound, a link, and the mention that the link leads to.
    """
    edges: dict[_Point, list[tuple[_Point, Link | None]]] = defaultdict(list)
    for link in links:
        for first, second in _edges(link, scheme):
            edges[first if forward else second].append((second if forward else first, link))
    for mention in {point[0] for point in edges}:
        edges[mention, not forward].append(((mention, forward), None))
    found: dict[_Point, Bound] = {}
    # Tightest first, so that the first bound to reach a point is its best, and each is seen once.
    for holder in sorted(known, key=lambda mention: known[mention].day, reverse=forward):
        stack = [(holder, False)]
        if forward or holds_for_end(holder):
            stack.append((holder, True))
        while stack:
            for point, crossed in edges.get(stack.pop(), ()):
                is_new = point not in found and point[0] not in known
                if is_new and (crossed is None or may_cross(holder, crossed, point[0])):
                    found[point] = known[holder]
                    stack += [point, (point[0], forward)] if point[1] != forward else [point]
                    found.setdefault((point[0], forward), known[holder])
    return {mention: bound for (mention, is_end), bound in found.items() if not is_end}


def _edges(link: Link, scheme: Scheme) -> Iterable[tuple[_Point, _Point]]:
    points = {
        A_START: (link.source, False),
        A_END: (link.source, True),
        B_START: (link.target, False),
        B_END: (link.target, True),
    }
    for first, second, is_equal in scheme.constraints[link.label]:
        yield points[first], points[second]
        if is_equal:
            yield points[second], points[first]
