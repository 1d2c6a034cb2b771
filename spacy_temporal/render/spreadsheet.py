"""A note's events and links as rows, in the order of `columns.COLUMNS`."""

from collections.abc import Iterable, Iterator, Sequence

from spacy.tokens import Doc

from ..doc.mentions import mention_of
from ..doc.when import grounds_of
from .columns import EVENTS, LINKS, Cell
from .excerpts import Excerpts
from .mention_table import MentionTable
from .wording import distinct


def table_rows(doc: Doc, tables: Iterable[str]) -> list[list[Sequence[Cell]]]:
    outline, makers = MentionTable(doc), {EVENTS: _event_rows, LINKS: _link_rows}
    return [list(makers[table](outline)) for table in tables]


def _event_rows(outline: MentionTable) -> Iterator[Sequence[Cell]]:
    excerpts = Excerpts(outline.text)
    for row in outline.rows:
        step = row.place.label if row.place else None
        after = " ".join(outline.labels_before(row.place)) if row.place else None
        times = "; ".join(distinct(time.text for time in row.times))
        for event in row.events:
            mention, conflict = mention_of(event), grounds_of(event).conflict
            when = outline.whens[mention]
            yield (
                *(outline.document_time, outline.event_ids[mention]),
                *(event.text, *mention, event.label_),
                *(when.status, when.earliest, when.latest, when.to_note, step, after, times),
                outline.text[slice(*conflict)] if conflict else None,
                "".join(excerpts.around(mention)),
                *(event.kb_id_, event.id_),
            )


def _link_rows(outline: MentionTable) -> Iterator[Sequence[Cell]]:
    ids = outline.time_ids | outline.event_ids
    for link in outline.doc._.tlinks:
        source, target = mention_of(link.source), mention_of(link.target)
        yield (
            *(ids[source], link.label, ids[target], round(float(link.score), 4), link.origin),
            *(outline.text[slice(*source)], *source, outline.text[slice(*target)], *target),
        )
