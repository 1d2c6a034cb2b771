"""`doc._.history`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import networkx as nx
from spacy.tokens import Doc

from ..history import Event, History
from ..history.coding import HOST, KB_ID, PATTERN_ID, SITE, site_name
from ..history.event import GOLD, START, Code, time_place
from ..history.notes import note_history, text_hash
from ..models.doc_text import written_text
from ..reasoning.link import Mention
from ..times.period import OPEN, Period
from .corpus_rows import get_note_id
from .document_time import get_document_time
from .history_rows import has_events, read_birth, read_events
from .history_without_heads import events_from_mentions
from .mentions import EVENTS, read_group
from .site import site_terms
from .timegraph import graph_of
from .when import set_whens

_SURE = 0.9


def get_history(doc: Doc) -> History:
    text = written_text(doc)
    hosts_id = doc._.note_id if Doc.has_extension("note_id") else None
    note_id = get_note_id(doc) or ("" if hosts_id is None else str(hosts_id)) or text_hash(text)
    read = read_events if has_events(doc) else events_from_mentions
    ordered = _by_sure_links(_as_set(_with_codes(list(read(doc, note_id)), doc), doc), doc)
    return note_history(note_id, text, get_document_time(doc), read_birth(doc), ordered)


def _with_codes(events: list[Event], doc: Doc) -> list[Event]:
    """The host's ids, and the site's names and codes."""
    spans, terms = read_group(doc, EVENTS), site_terms(doc)

    def codes(event: Event) -> Iterator[Code]:
        for span in filter(None, (spans.get((m.start, m.end)) for m in event.mentions)):
            for system, code in ((KB_ID, span.kb_id_), (PATTERN_ID, span.id_)):
                # spaCy's linker writes NIL where it finds nothing.
                if code not in ("", "NIL"):
                    yield Code(system, code, HOST)
        for term in filter(None, (terms.get((m.start, m.end)) for m in event.mentions)):
            yield Code(SITE, term.name, SITE)
            if term.system and term.code:
                yield Code(term.system, term.code, SITE)

    coded = (
        replace(e, codes=found) if (found := tuple(dict.fromkeys(codes(e)))) else e for e in events
    )
    return [replace(event, name=name) if (name := site_name(event)) else event for event in coded]


def _as_set(events: list[Event], doc: Doc) -> list[Event]:
    """With the statuses and starts that the caller has set on their mentions."""
    for (start, end), when in set_whens(doc).items():
        for number, event in enumerate(events):
            if any(m.start < end and start < m.end for m in event.mentions):
                event = replace(event, status=when.status, origin=GOLD, score=1.0)
                if (period := Period(when.earliest, when.latest)) != OPEN:
                    reasons = tuple(reason for reason in event.reasons if reason.side != START)
                    ending = OPEN if event.end.precedes(period) else event.end
                    event = replace(event, start=period, end=ending, reasons=reasons, conflicts=())
                events[number] = event
    return events


def _by_sure_links(events: Sequence[Event], doc: Doc) -> list[Event]:
    """In the order of telling, but where a sure link orders two that share a date or have none."""
    graph = graph_of(doc)
    owners = {
        position: index
        for index, event in enumerate(events)
        for position in range(event.mentions[0].start, event.mentions[0].end)
    }
    # One mention stands for each event, so the graph's consistency rules out a circle.
    standing: dict[int, Mention] = {}
    for mention in graph.starts:
        if mention[1] - 1 in owners:
            standing.setdefault(owners[mention[1] - 1], mention)
    indices = {mention: index for index, mention in standing.items()}
    order = nx.empty_graph(len(events), nx.DiGraph)
    for source, target, label, score, _ in graph.accepted:
        if score >= _SURE and label in ("BEFORE", "AFTER") and {source, target} <= indices.keys():
            a, b = indices[source], indices[target]
            if time_place(events[a]) == time_place(events[b]):
                order.add_edge(*((a, b) if label == "BEFORE" else (b, a)))
    return [events[index] for index in nx.lexicographical_topological_sort(order)]
