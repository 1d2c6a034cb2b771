"""A single note's page also has the links between its mentions, kept and dropped."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from spacy.tokens import Doc

from ..doc.link_rows import read_links
from ..doc.timegraph import graph_of
from ..reasoning.graph import TimeGraph
from ..reasoning.link import ARITHMETIC, Link, Mention
from .page_data import page_data
from .wording import printable

# Each is shown with the links that it contradicts, so thousands would swamp the page.
_MOST_DROPPED = 1000
_RELATIONS = {"OVERLAP": "with"}


def note_page_data(doc: Doc, title: str) -> dict[str, Any]:
    history, graph = doc._.history, graph_of(doc)
    notes = tuple(replace(note, text=doc.text) for note in history.notes)
    data = page_data(replace(history, patient_id=title, notes=notes))
    dropped = graph.rejected + read_links(doc, {"dropped"}).links.dropped
    data["notes"][0] |= {
        "id": printable(title),
        "links": [_hop(link, link.source, graph) for link in sorted(graph.accepted)],
        "droppedCount": len(dropped),
        "dropped": [
            [_hop(link, link.source, graph), *_against(link, graph)]
            for link in sorted(dropped, key=lambda link: -link.score)[:_MOST_DROPPED]
        ],
    }
    return data


def _against(dropped: Link, graph: TimeGraph) -> Iterator[tuple[Any, ...]]:
    start = dropped.source
    for link in graph.contradicted_by(dropped):
        yield (hop := _hop(link, start, graph))
        start = hop[2]


def _hop(link: Link, start: Mention, graph: TimeGraph) -> tuple[Mention, str, Mention, float, str]:
    """The link, turned round if it points at `start`, so that a chain reads one way."""
    source, target, label, score, origin = link
    if target == start:
        source, target, label = target, source, graph.scheme.inverse[label]
    relation = label.lower().replace("_", " ")
    if graph.scheme.name in ("default", "i2b2"):
        relation = _RELATIONS.get(label, relation)
    origin = "dates" if origin == ARITHMETIC else origin
    return source, relation, target, round(float(score), 2), origin
