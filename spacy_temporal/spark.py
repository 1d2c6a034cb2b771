"""Histories and timelines of the notes in a Spark DataFrame."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from .batch.cells import cell_text, note_text
from .batch.columns import ColumnNames, Columns, find_columns, line_column
from .batch.date_cells import DAY_FIRST, MONTH_FIRST, is_blank, read_date
from .batch.extras import require
from .batch.notes import Failure, Note
from .export import event_table
from .render.columns import COLUMNS, Cell, carried_names

if TYPE_CHECKING:
    from pyarrow import RecordBatch, Table
    from pyspark.sql import DataFrame
    from pyspark.sql.types import StructType
    from spacy.language import Language

__all__ = ["history_table", "timeline_table"]
# Spark's batches hold 10,000 notes, whose rows would not fit in memory together.
_NOTES_AT_ONCE = 64
_HISTORY_COLUMNS = event_table.COLUMNS | {"error": str}


def timeline_table(
    notes: "DataFrame",
    table: str = "events",
    *,
    id_column: str | None = None,
    text_column: str | None = None,
    date_column: str | None = None,
    keep: Sequence[str] = (),
    date_order: str | None = None,
    model: str = "en_temporal_clinical",
) -> "DataFrame":
    """The "events" or the "links" of a DataFrame with one note a row.

    The columns are found by their names unless they are given, and those in `keep` are carried
    along. A note that can't be done gives one row, with the cause in `error`. Each Python worker
    loads `model` once, so it must be installed on the executors, or be a folder that they have.
    """
    _check("timeline_table", date_order)
    from pyspark.sql.types import StructType

    if table not in COLUMNS:
        raise ValueError(f'"{table}" is not a table. Use "events" or "links".')
    keep = (keep,) if isinstance(keep, str) else tuple(keep)
    names = ColumnNames(id_column, text_column, date_column, keep, option="{}_column")
    columns = _columns_of(notes, names)
    carried = zip((columns.id, *columns.kept), ["note_id", *carried_names(keep)], strict=True)
    given = _select(notes, columns, carried)
    note_id, *kept = given.schema.fields[: 1 + len(keep)]
    ours = _schema(_own_columns(table))
    schema = StructType([note_id, *ours.fields[:-1], *kept, ours.fields[-1]])
    return given.mapInArrow(_Task(model, date_order, table, tuple(schema.names)), schema)


def history_table(
    notes: "DataFrame",
    *,
    patient_column: str | None = None,
    id_column: str | None = None,
    text_column: str | None = None,
    date_column: str | None = None,
    date_order: str | None = None,
    model: str = "en_temporal_clinical",
) -> "DataFrame":
    """One row for each event of each patient, from a DataFrame with one note a row.

    The options are those of `timeline_table`. A note that can't be done gives one row, with its
    patient, its id in `note_ids` and the cause in `error`.
    """
    _check("history_table", date_order)
    names = ColumnNames(id_column, text_column, date_column, (), "{}_column", patient_column)
    columns = _columns_of(notes, names)
    # Without a patient column, each note is a patient of its own.
    owner = columns.id if columns.patient is None else columns.patient
    given = _select(notes, columns, [(owner, "patient"), (columns.id, "note_id")])
    reader = _NoteReader(model, date_order)
    parts = given.mapInArrow(reader, "owner string, part binary")
    return parts.groupBy("owner").applyInArrow(_patients_rows, _schema(_HISTORY_COLUMNS))


def _check(function: str, date_order: str | None) -> None:
    for library in ("pyspark", "pyarrow", "pandas"):
        require(library, "spark", function)
    if date_order not in (None, MONTH_FIRST, DAY_FIRST):
        raise ValueError(f'"{date_order}" is not a date order. Use "month" or "day".')


def _columns_of(notes: "DataFrame", names: ColumnNames) -> Columns:
    columns = find_columns("the DataFrame", notes.columns, names)
    if columns.id is None:
        raise ValueError("The DataFrame has no column named like a note's id. Pass id_column.")
    if (line := line_column(notes.columns)) is not None and line not in columns.kept:
        raise ValueError(
            f'The DataFrame has a column "{notes.columns[line]}", so a note may lie in '
            "several rows. Join each note's rows first, or drop that column."
        )
    return columns


def _select(
    notes: "DataFrame", columns: Columns, carried: Iterable[tuple[int | None, str]]
) -> "DataFrame":
    """The carried columns under their new names, then the text, then the dates."""
    from pyspark.sql.functions import col

    # By position, since a name may hold a dot or occur twice.
    numbered = notes.toDF(*(f"c{i}" for i in range(len(notes.columns))))
    return numbered.select(
        *(col(f"c{i}").alias(name) for i, name in carried),
        col(f"c{columns.text}").alias("text"),
        # As text, a timestamp shows the session's clock, on which its day depends.
        *(col(f"c{i}").cast("string") for i in columns.dates),
    )


def _schema(columns: dict[str, type]) -> "StructType":
    from pyspark.sql.pandas.types import from_arrow_schema

    from .batch.arrow import arrow_schema

    return from_arrow_schema(arrow_schema(columns), prefer_timestamp_ntz=True)


def _own_columns(table: str) -> dict[str, type]:
    return COLUMNS[table] | {"error": str}


@lru_cache(maxsize=2)
def _pipeline(model: str, date_order: str | None) -> "Language":
    """Spark keeps a Python worker, and so this cache, from one task to the next."""
    from .batch.runner import load_pipeline

    return load_pipeline(model, date_order=date_order)


@dataclass(frozen=True)
class _Task:
    model: str
    date_order: str | None
    table: str
    names: tuple[str, ...]

    def __call__(self, batches: Iterable["RecordBatch"]) -> Iterator["RecordBatch"]:
        for batch in batches:
            for start in range(0, len(batch), _NOTES_AT_ONCE):
                yield self._convert(batch.slice(start, _NOTES_AT_ONCE))

    def _convert(self, batch: "RecordBatch") -> "RecordBatch":
        import pyarrow as pa

        from .batch.arrow import arrow_columns

        nlp, own = _pipeline(self.model, self.date_order), _own_columns(self.table)
        carried = len(self.names) - len(own)
        rows: list[Sequence[Cell]] = []
        owners: list[int] = []
        for number, (text, *dates) in enumerate(_cells(batch.columns[carried:])):
            found = self._rows(nlp, text, dates)
            rows += found
            owners += [number] * len(found)
        note_id, *kept = (c.take(pa.array(owners, pa.int64())) for c in batch.columns[:carried])
        *ours, error = arrow_columns(rows, own.values())
        return pa.record_batch([note_id, *ours, *kept, error], names=self.names)

    def _rows(self, nlp: "Language", text: Any, dates: list[Any]) -> list[Sequence[Cell]]:
        from .batch.runner import passing_doc
        from .render.spreadsheet import table_rows

        try:
            day = _note_date(dates, self.date_order)
            with passing_doc(nlp, Note("", note_text(text), day)) as doc:
                [rows] = table_rows(doc, [self.table])
        except ValueError as error:
            return [(*[None] * len(COLUMNS[self.table]), str(error))]
        return [(*row, None) for row in rows]


@dataclass(frozen=True)
class _NoteReader:
    """Gives each note's part of its patient's history."""

    model: str
    date_order: str | None

    def __call__(self, batches: Iterable["RecordBatch"]) -> Iterator["RecordBatch"]:
        import pyarrow as pa

        schema = pa.schema({"owner": pa.string(), "part": pa.binary()})
        for batch in batches:
            ids = zip(*(column.to_pylist() for column in batch.columns[:2]), strict=True)
            for cells, (text, *dates) in zip(ids, _cells(batch.columns[2:]), strict=True):
                patient, note_id = ((cell_text(cell) or "").strip() for cell in cells)
                part = self._part(patient, note_id, text, dates)
                yield pa.record_batch([[patient], [part]], schema=schema)

    def _part(self, patient: str, note_id: str, text: Any, dates: list[Any]) -> bytes:
        from .batch.patients import failed_part
        from .batch.results import history_part
        from .batch.runner import passing_doc

        nlp = _pipeline(self.model, self.date_order)
        try:
            if not (patient and note_id):
                raise ValueError(f"The {'patient' if note_id else 'id'} is empty. Fill it in.")
            day = _note_date(dates, self.date_order)
            note = Note(note_id, note_text(text, allow_empty=True), day, patient=patient)
            with passing_doc(nlp, note) as doc:
                return history_part(doc, note)
        except ValueError as error:
            return failed_part(Failure(note_id, "", str(error), patient))


def _patients_rows(parts: "Table") -> "Table":
    import pyarrow as pa

    from .batch.arrow import arrow_columns
    from .batch.patients import merge_parts

    history = merge_parts(parts["part"].to_pylist())
    rows = [(*row, None) for row in event_table.event_rows(history)]
    for note in history.notes:
        if note.error is not None:
            told = {"patient_id": history.patient_id, "note_ids": note.id, "error": note.error}
            rows.append(tuple(map(told.get, _HISTORY_COLUMNS)))
    return pa.table(arrow_columns(rows, _HISTORY_COLUMNS.values()), names=list(_HISTORY_COLUMNS))


def _cells(columns: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    """Text comes as bytes, since Spark's strings need not be valid UTF-8."""
    return zip(*(_bytes_if_text(column).to_pylist() for column in columns), strict=True)


def _note_date(cells: Iterable[bytes | None], date_order: str | None) -> date | None:
    written = (cell.decode(errors="replace") for cell in cells if cell)
    cell = next((cell for cell in written if not is_blank(cell)), None)
    return None if cell is None else read_date(cell, date_order, "date_order")


def _bytes_if_text(column: Any) -> Any:
    import pyarrow as pa

    is_text = pa.types.is_string(column.type) or pa.types.is_large_string(column.type)
    return column.cast(pa.large_binary()) if is_text else column
