"""Global temporal inference: Algorithm 2 of Zhou et al. (2021)."""

import random
from collections import Counter
from collections.abc import Container, Iterable
from typing import NamedTuple

from .graph import TimeGraph
from .link import TRUST, Link, Mention
from .scheme import Scheme

ORDERS = ("random", "confidence", "time_anchors")


class Resolution(NamedTuple):
    kept: list[Link]
    entailed: list[Link]
    dropped: list[Link]


def rank_links(
    links: Iterable[Link],
    order: str = "confidence",
    *,
    times: Container[Mention] = (),
    seed: int = 0,
) -> list[Link]:
    """Steps 1 to 3 of Algorithm 2, in the three orders of the paper's Table 5.

    Whatever the order, gold links come first, then rule links, then the model's.
    """
    ranked = list(links)
    if order == "random":
        random.Random(seed).shuffle(ranked)
    else:
        ranked.sort(key=lambda link: -link.score)
    if order == "time_anchors":
        ranked.sort(key=lambda link: not (link.source in times and link.target in times))
    ranked.sort(key=lambda link: TRUST[link.origin])
    return ranked


def resolve(scheme: Scheme, ranked: Iterable[Link], *, keep_entailed: bool) -> Resolution:
    graph = TimeGraph(scheme, ranked)
    if keep_entailed:
        return Resolution(graph.accepted, [], graph.rejected)
    kept = _reduce(graph)
    entailed = Counter(graph.accepted)
    entailed.subtract(kept)
    return Resolution(kept, list(entailed.elements()), graph.rejected)


def _reduce(graph: TimeGraph) -> list[Link]:
    """Leave out the links that others entail. A link never yields to less trusted ones."""

    ranks = graph.order.ranks()
    ends = {mention: ranks[start : start + 2] for mention, start in graph.starts.items()}

    def leap(link: Link) -> int:
        places, constraints = ends[link.source] + ends[link.target], graph.scheme.constraints
        return max([places[b] - places[a] for a, b, _ in constraints[link.label]], default=0)

    # Only links that leap less far can entail a link, so adding those first finds every such case.
    shortest_first = sorted(graph.informative, key=lambda link: (TRUST[link.origin], leap(link)))
    return TimeGraph(graph.scheme, shortest_first).informative
