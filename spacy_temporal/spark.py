"""Timelines of the notes in a Spark DataFrame."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from .batch.columns import ColumnNames, find_columns
from .batch.date_cells import DAY_FIRST, MONTH_FIRST, is_blank, read_date
from .batch.extras import require
from .batch.note_table import note_text
from .batch.notes import Note
from .render.columns import COLUMNS, Cell, carried_names

if TYPE_CHECKING:
    from pyarrow import RecordBatch
    from pyspark.sql import DataFrame
    from spacy.language import Language

__all__ = ["timeline_table"]
# Spark's batches hold 10,000 notes, whose rows would not fit in memory together.
_NOTES_AT_ONCE = 64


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
    for library in ("pyspark", "pyarrow", "pandas"):
        require(library, "spark", "timeline_table")
    from pyspark.sql.functions import col
    from pyspark.sql.pandas.types import from_arrow_schema
    from pyspark.sql.types import StructType

    from .batch.arrow import arrow_schema

    if table not in COLUMNS:
        raise ValueError(f'"{table}" is not a table. Use "events" or "links".')
    if date_order not in (None, MONTH_FIRST, DAY_FIRST):
        raise ValueError(f'"{date_order}" is not a date order. Use "month" or "day".')
    keep = (keep,) if isinstance(keep, str) else tuple(keep)
    names = ColumnNames(id_column, text_column, date_column, keep, option="{}_column")
    columns = find_columns("the DataFrame", notes.columns, names)
    if columns.id is None:
        raise ValueError("The DataFrame has no column named like a note's id. Pass id_column.")

    # By position, since a name may hold a dot or occur twice.
    numbered = notes.toDF(*(f"c{i}" for i in range(len(notes.columns))))
    carried = zip((columns.id, *columns.kept), ["note_id", *carried_names(keep)], strict=True)
    given = numbered.select(
        *(col(f"c{i}").alias(name) for i, name in carried),
        col(f"c{columns.text}").alias("text"),
        # As text, a timestamp shows the session's clock, on which its day depends.
        *(col(f"c{i}").cast("string") for i in columns.dates),
    )
    note_id, *kept = given.schema.fields[: 1 + len(keep)]
    ours = from_arrow_schema(arrow_schema(_own_columns(table)), prefer_timestamp_ntz=True)
    schema = StructType([note_id, *ours.fields[:-1], *kept, ours.fields[-1]])
    return given.mapInArrow(_Task(model, date_order, table, tuple(schema.names)), schema)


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
        # As bytes, since Spark's strings need not be valid UTF-8.
        cells = (_bytes_if_text(column).to_pylist() for column in batch.columns[carried:])
        rows: list[Sequence[Cell]] = []
        owners: list[int] = []
        for number, (text, *dates) in enumerate(zip(*cells, strict=True)):
            found = self._rows(nlp, text, [day.decode(errors="replace") for day in dates if day])
            rows += found
            owners += [number] * len(found)
        note_id, *kept = (c.take(pa.array(owners, pa.int64())) for c in batch.columns[:carried])
        *ours, error = arrow_columns(rows, own.values())
        return pa.record_batch([note_id, *ours, *kept, error], names=self.names)

    def _rows(self, nlp: "Language", text: Any, dates: list[str]) -> list[Sequence[Cell]]:
        from .batch.runner import passing_doc
        from .render.spreadsheet import table_rows

        try:
            cell = next((cell for cell in dates if not is_blank(cell)), None)
            day = None if cell is None else read_date(cell, self.date_order, "date_order")
            with passing_doc(nlp, Note("", note_text(text), day)) as doc:
                [rows] = table_rows(doc, [self.table])
        except ValueError as error:
            return [(*[None] * len(COLUMNS[self.table]), str(error))]
        return [(*row, None) for row in rows]


def _bytes_if_text(column: Any) -> Any:
    import pyarrow as pa

    is_text = pa.types.is_string(column.type) or pa.types.is_large_string(column.type)
    return column.cast(pa.large_binary()) if is_text else column
