"""`doc._.timegraph`: the time graph, in terms of a Doc's Spans."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span

from ..reasoning.graph import TimeGraph
from ..reasoning.link import Link, Mention
from ..reasoning.resolver import rank_links
from .link_rows import last_write, read_links
from .mentions import EVENTS, TIMES, mention_of, read_group
from .tlinks import TLink, require_own_span, to_tlinks

if TYPE_CHECKING:
    import networkx as nx


class DroppedLink(NamedTuple):
    link: TLink
    contradicted: tuple[TLink, ...]


class _Built(NamedTuple):
    write: object
    size: int
    graph: TimeGraph


# So that `doc._.timegraph.relation(a, b)` is cheap in a loop. Values must not refer to their Doc.
_built: WeakKeyDictionary[Doc, _Built] = WeakKeyDictionary()


def graph_of(doc: Doc) -> TimeGraph:
    """The graph of the Doc's links. Unresolved ones are taken in order of confidence."""
    write, size = last_write(doc), len(doc)
    built = _built.get(doc)
    if built is None or built.write is not write or built.size != size:
        stored = read_links(doc, {"kept"})
        graph = TimeGraph(stored.scheme, rank_links(stored.links.kept))
        built = _built[doc] = _Built(write, size, graph)
    return built.graph


def linked_spans(doc: Doc) -> dict[Mention, Span]:
    return read_links(doc, ()).spans


class DocTimeGraph:
    """What a Doc's links state and entail. It never holds a contradiction."""

    def __init__(self, doc: Doc) -> None:
        self._doc = doc
        self._graph = graph_of(doc)

    def relation(self, a: Span, b: Span) -> str | None:
        """The stated or entailed label of a's relation to b, or None."""
        return self._graph.relation(self._mention(a), self._mention(b))

    def explain(self, a: Span, b: Span) -> tuple[TLink, ...]:
        """The chain of links, from a to b, behind their relation. Empty if they have none."""
        return self._tlinks(self._graph.explain(self._mention(a), self._mention(b)))

    @cached_property
    def dropped(self) -> tuple[DroppedLink, ...]:
        """The rejected links, each with kept links that together contradict it."""
        rejected = self._graph.rejected + read_links(self._doc, {"dropped"}).links.dropped
        return tuple(
            DroppedLink(self._tlinks([link])[0], self._tlinks(contradicted))
            for link in rejected
            # In a Doc cut from a longer one, what it contradicted may be gone.
            if (contradicted := self._graph.contradicted_by(link))
        )

    def to_networkx(self) -> "nx.MultiDiGraph":
        """A node for each mention, keyed by (start, end) characters, and an edge for each link."""
        import networkx as nx

        graph = nx.MultiDiGraph()
        spans = self._spans | read_group(self._doc, EVENTS) | read_group(self._doc, TIMES)
        for mention in sorted(spans):
            graph.add_node(mention, text=spans[mention].text, label=spans[mention].label_)
        for link in self._tlinks(self._graph.accepted):
            ends = mention_of(link.source), mention_of(link.target)
            graph.add_edge(*ends, label=link.label, score=link.score, origin=link.origin)
        return graph

    @cached_property
    def _spans(self) -> dict[Mention, Span]:
        return linked_spans(self._doc)

    def _mention(self, span: Span) -> Mention:
        require_own_span(self._doc, span)
        return mention_of(span)

    def _tlinks(self, links: list[Link]) -> tuple[TLink, ...]:
        return to_tlinks(links, self._spans)


def get_timegraph(doc: Doc) -> DocTimeGraph:
    return DocTimeGraph(doc)
