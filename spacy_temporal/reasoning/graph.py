"""The time graph: a set of links with no contradiction, and all that they entail."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from itertools import combinations, pairwise
from typing import TYPE_CHECKING

from .intervals import A_END, A_START, ANY_LAYOUT, B_END, B_START, Constraint, layouts_where
from .link import Link, Mention
from .points import PointOrder
from .scheme import Scheme

if TYPE_CHECKING:
    import networkx as nx

# For each linked pair, either way round, its most specific label and the link.
_ByPair = dict[tuple[Mention, Mention], tuple[str, Link]]
# The (from, to) ends behind each bit of `PointOrder.between`.
_BITS = [(a, b) for a in (A_START, A_END) for b in (B_START, B_END)] + [
    (b, a) for b in (B_START, B_END) for a in (A_START, A_END)
]


def _known_constraints(between: int) -> list[Constraint]:
    reached = [ends for bit, ends in enumerate(_BITS) if between >> bit & 1]
    return [Constraint(first, second, (second, first) in reached) for first, second in reached]


@cache
def _possible_layouts(between: int) -> int:
    return layouts_where(_known_constraints(between))


class TimeGraph:
    """Check-and-add: step 4 of Algorithm 2 in Zhou et al. (2021).

    Takes the links in the order given, and rejects each one that contradicts those before it.
    """

    def __init__(self, scheme: Scheme, links: Iterable[Link]) -> None:
        self.scheme = scheme
        self.accepted: list[Link] = []
        self.rejected: list[Link] = []
        # The accepted links that those before them did not entail.
        self.informative: list[Link] = []
        self.order = PointOrder()
        self.starts: dict[Mention, int] = {}
        for link in links:
            self._check_and_add(link)

    def _check_and_add(self, link: Link) -> None:
        a, b = self._start_of(link.source), self._start_of(link.target)
        possible = _possible_layouts(self.order.between(a, b))
        allowed = self.scheme.layouts[link.label]
        if not possible & allowed:
            self.rejected.append(link)
            return
        self.accepted.append(link)
        if possible & ~allowed or allowed == ANY_LAYOUT:
            self.informative.append(link)
            points = a, a + 1, b, b + 1
            for first, second, is_equal in self.scheme.constraints[link.label]:
                add = self.order.make_equal if is_equal else self.order.put_before
                add(points[first], points[second])

    def _start_of(self, mention: Mention) -> int:
        start = self.starts.get(mention)
        if start is None:
            start = self.starts[mention] = self.order.add_interval()
        return start

    def _points(self, a: Mention, b: Mention) -> tuple[int, int, int, int]:
        return self.starts[a], self.starts[a] + 1, self.starts[b], self.starts[b] + 1

    def _edges(self, link: Link) -> Iterator[tuple[int, int]]:
        """The link as edges between points, each from the one that is not later."""
        points = self._points(link.source, link.target)
        for first, second, is_equal in self.scheme.constraints[link.label]:
            yield points[first], points[second]
            if is_equal:
                yield points[second], points[first]

    def relation(self, a: Mention, b: Mention) -> str | None:
        """The stated or entailed label of a's relation to b."""
        if stated := self._stated.get((a, b)):
            return stated[0]
        if a not in self.starts or b not in self.starts:
            return None
        between = self.order.between(self.starts[a], self.starts[b])
        return self.scheme.entailed_label(_possible_layouts(between))

    def as_given(self, a: Mention, b: Mention) -> str | None:
        """The label of a link between the two, even a rejected one."""
        return self._given[a, b][0] if (a, b) in self._given else None

    def closure(self) -> Iterator[tuple[Mention, Mention, str]]:
        """Every pair that has a relation, in text order."""
        for a, b in combinations(sorted(self.starts), 2):
            if label := self.relation(a, b):
                yield a, b, label

    def explain(self, a: Mention, b: Mention) -> list[Link]:
        """The chain of links, from a to b, that gives their relation."""
        if stated := self._stated.get((a, b)):
            return [stated[1]]
        label = self.relation(a, b)
        if label is None:
            return []
        return self._evidence(a, b, lambda possible: not possible & ~self.scheme.layouts[label])

    def contradicted_by(self, link: Link) -> list[Link]:
        """Accepted links that together rule this one out; none if it could be added."""
        allowed = self.scheme.layouts[link.label]
        if link.source not in self.starts or link.target not in self.starts:
            return []
        return self._evidence(link.source, link.target, lambda possible: not possible & allowed)

    def _evidence(self, a: Mention, b: Mention, suffices: Callable[[int], bool]) -> list[Link]:
        points = self._points(a, b)
        known = _known_constraints(self.order.between(points[A_START], points[B_START]))
        if not suffices(layouts_where(known)):
            return []
        chains = {}
        for constraint in known:
            chain = self._chain(points[constraint.first], points[constraint.second])
            chains[constraint] = chain if constraint.first in (A_START, A_END) else chain[::-1]
        for constraint in sorted(known, key=lambda c: -len(chains[c])):
            if suffices(layouts_where(other for other in chains if other != constraint)):
                del chains[constraint]
        return list(dict.fromkeys(link for chain in chains.values() for link in chain))

    def _chain(self, first: int, second: int) -> list[Link]:
        import networkx as nx

        path = nx.shortest_path(self._point_graph, first, second)
        links = (self._point_graph.edges[edge].get("link") for edge in pairwise(path))
        return [link for link in links if link is not None]

    @cached_property
    def _point_graph(self) -> "nx.DiGraph":
        # Imported late: spaCy loads this package in every program that makes a pipeline.
        import networkx as nx

        graph = nx.DiGraph((start, start + 1) for start in self.starts.values())
        for link in reversed(self.informative):
            graph.add_edges_from(self._edges(link), link=link)
        return graph

    @cached_property
    def _stated(self) -> _ByPair:
        return self._by_pair(self.accepted)

    @cached_property
    def _given(self) -> _ByPair:
        return self._by_pair(self.rejected) | self._stated

    def _by_pair(self, links: list[Link]) -> _ByPair:
        by_pair: _ByPair = {}
        for link in sorted(links, key=lambda link: self.scheme.breadth(link.label)):
            by_pair.setdefault((link.source, link.target), (link.label, link))
            by_pair.setdefault((link.target, link.source), (self.scheme.inverse[link.label], link))
        return by_pair
