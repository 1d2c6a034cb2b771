"""From a note to what it adds to each output file."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Doc

from ..history import History
from ..render.columns import Cell
from ..render.csv_text import to_csv
from ..render.page_links import note_page_data
from ..render.record import render_json
from ..render.spreadsheet import table_rows
from ..render.table import render_table
from .job import Format, HistoryJob, Job, Result
from .notes import Failure, Note
from .patients import as_part
from .runner import load_pipeline, passing_doc


class ResultMaker:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._nlp = load_pipeline(job.model, date_order=job.date_order, site=job.site)

    def __call__(self, note: Note, number: int) -> Result:
        try:
            with passing_doc(self._nlp, note) as doc:
                return self._parts(doc, note)
        except ValueError as error:
            return Failure(note.id, note.place, str(error), note.patient)

    def _parts(self, doc: Doc, note: Note) -> list[bytes]:
        parts = [text.encode() for text in self._render(doc, note)]
        # Compressed pieces can be joined end to end, and cut apart at the joins.
        is_packed = self._job.format is Format.parquet
        return [gzip.compress(part, compresslevel=3) for part in parts] if is_packed else parts

    def _render(self, doc: Doc, note: Note) -> list[str]:
        """Parquet and HTML can't be added to, so theirs are JSON Lines for `formats.finish`."""
        job = self._job
        match job.format:
            case Format.table:
                return [render_table(doc._.history, width=job.width, unfold=job.unfold)]
            case Format.json:
                return [render_json(doc, note.id, dict(zip(job.keep, note.kept, strict=True)))]
            case Format.csv:
                return [to_csv(rows) for rows in self._tables(doc, note)]
            case Format.parquet:
                return [json.dumps(rows, default=str) + "\n" for rows in self._tables(doc, note)]
        return [json.dumps(note_page_data(doc, note.id)) + "\n"]

    def _tables(self, doc: Doc, note: Note) -> Iterator[list[tuple[Cell, ...]]]:
        for rows in table_rows(doc, self._job.tables):
            yield [(note.id, *row, *note.kept) for row in rows]


class HistoryMaker(ResultMaker):
    _job: HistoryJob

    def _parts(self, doc: Doc, note: Note) -> list[bytes]:
        return [history_part(doc, note, with_text=self._job.with_text)]


def history_part(doc: Doc, note: Note, *, with_text: bool = False) -> bytes:
    [record] = doc._.history.notes
    record = replace(record, type=note.type, text=note.text if with_text else None)
    return as_part(History(note.patient or note.id, (record,), ()), is_alone=note.patient is None)
