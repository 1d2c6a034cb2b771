"""A note's events as rows of CSV. docs/formats.md describes the columns."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from spacy.tokens import Doc

from ..pipeline.mentions import mention_of
from ..pipeline.when import grounds_of
from .excerpts import Excerpts
from .outline import Outline
from .wording import distinct, printable

_COLUMNS = (
    *("note_id", "document_time", "event_id", "text", "start", "end", "label"),
    *("status", "earliest", "latest", "to_note", "step", "after", "times", "conflict", "sentence"),
)
# Spreadsheets in East Asian locales take the full-width signs for the same.
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
Cell = str | int | date | None


def render_csv_header() -> str:
    return _to_csv([_COLUMNS])


def render_csv(doc: Doc, note_id: str) -> str:
    return _to_csv(_rows(Outline(doc), note_id))


def _rows(outline: Outline, note_id: str) -> Iterator[Sequence[Cell]]:
    excerpts = Excerpts(outline.text)
    for row in outline.rows:
        step = row.place.label if row.place else None
        after = " ".join(outline.labels_before(row.place)) if row.place else None
        times = "; ".join(distinct(time.text for time in row.times))
        for event in row.events:
            mention, conflict = mention_of(event), grounds_of(event).conflict
            when = outline.whens[mention]
            yield (
                *(note_id, outline.document_time, outline.event_ids[mention]),
                *(event.text, *mention, event.label_),
                *(when.status, when.earliest, when.latest, when.to_note, step, after, times),
                outline.text[slice(*conflict)] if conflict else None,
                "".join(excerpts.around(mention)),
            )


def _to_csv(rows: Iterable[Sequence[Cell]]) -> str:
    buffer = io.StringIO()
    # With all text quoted, a spreadsheet that also splits at semicolons starts no cell inside it.
    writer = csv.writer(buffer, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_inert, row) for row in rows)
    return buffer.getvalue()


def _inert(cell: Cell) -> str | int:
    if isinstance(cell, date):
        return cell.isoformat()
    if isinstance(cell, int):
        return cell
    text = printable(cell or "")
    return f"'{text}" if text.startswith(_FORMULA_SIGNS) else text
