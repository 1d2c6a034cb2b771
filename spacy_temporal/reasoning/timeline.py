from collections import defaultdict

from .graph import TimeGraph
from .link import Mention


def order_steps(graph: TimeGraph) -> list[list[Mention]]:
    """Group the linked mentions that start together, and put the groups in time order.

    Where the graph leaves the order of two groups open, the one told first comes first.
    """
    import networkx as nx

    linked = {
        mention
        for link in graph.informative
        if not graph.scheme.is_vague(link.label)
        for mention in (link.source, link.target)
    }
    instants = nx.condensation(graph.point_graph)
    starting: dict[int, list[Mention]] = defaultdict(list)
    for mention in sorted(linked):
        starting[instants.graph["mapping"][graph.starts[mention]]].append(mention)
    # An instant at which nothing starts gets the lowest key, so that it never holds a step back.
    in_order = nx.lexicographical_topological_sort(
        instants, key=lambda instant: starting.get(instant, [])[:1]
    )
    return [starting[instant] for instant in in_order if instant in starting]
