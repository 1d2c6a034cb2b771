from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from .graph import TimeGraph
from .link import Mention


def order_steps(
    graph: TimeGraph,
    *,
    also: Iterable[Mention] = (),
    key: Callable[[list[Mention]], tuple[Any, ...]] = tuple,
) -> list[list[Mention]]:
    """Group the linked mentions that start together, and put the groups in time order.

    Each unlinked mention of `also` is a group of its own. Where the graph leaves the order of two
    groups open, the one with the lower `key` comes first: by default, the one told first.
    """
    import networkx as nx

    linked = {
        mention
        for link in graph.informative
        if not graph.scheme.is_vague(link.label)
        for mention in (link.source, link.target)
    }
    instants = nx.DiGraph()
    for instant, earlier in graph.order.predecessors().items():
        instants.add_node(instant)
        instants.add_edges_from((other, instant) for other in earlier)
    starting: dict[int, list[Mention]] = defaultdict(list)
    for mention in sorted(linked):
        starting[graph.order.instant_of(graph.starts[mention])].append(mention)
    for instant, mention in enumerate(sorted(set(also) - linked), start=2 * len(graph.starts)):
        instants.add_node(instant)
        starting[instant] = [mention]
    # A group is as urgent as the most urgent that waits for it. Otherwise an undated one would
    # hold a dated one back behind later dates.
    own = {instant: key(group) for instant, group in starting.items()}
    urgency = dict(own)
    for instant in reversed(list(nx.topological_sort(instants))):
        if keys := [urgency[other] for other in (instant, *instants[instant]) if other in urgency]:
            urgency[instant] = min(keys)
    # An instant at which nothing starts gets the lowest key, so that it never holds a step back.
    in_order = nx.lexicographical_topological_sort(
        instants, key=lambda instant: (urgency[instant], own[instant]) if instant in own else ()
    )
    return [starting[instant] for instant in in_order if instant in starting]
