"""Tables in Arrow's types, for Parquet and Spark."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from itertools import islice
from pathlib import Path

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

_ROW_GROUP = 32_768
_TYPES = {
    str: pa.string(),
    int: pa.int32(),
    bool: pa.bool_(),
    float: pa.float64(),
    date: pa.date32(),
    datetime: pa.timestamp("us"),
}


def arrow_schema(columns: dict[str, type]) -> pa.Schema:
    return pa.schema({name: _TYPES[kind] for name, kind in columns.items()})


def arrow_columns(rows: Sequence[Sequence[object]], kinds: Iterable[type]) -> list[pa.Array]:
    """Dates may be given as ISO strings."""
    return [
        pa.array([_typed(row[i], kind) for row in rows], _TYPES[kind])
        for i, kind in enumerate(kinds)
    ]


def write_parquet(rows: Iterable[Sequence[object]], target: Path, columns: dict[str, type]) -> None:
    schema, remaining = arrow_schema(columns), iter(rows)
    with target.open("wb") as file, ParquetWriter(file, schema, compression="zstd") as writer:
        while group := list(islice(remaining, _ROW_GROUP)):
            writer.write_batch(
                pa.record_batch(arrow_columns(group, columns.values()), schema=schema)
            )


def _typed(cell: object, kind: type) -> object:
    if cell is None or cell == "":
        return None
    if kind is datetime:
        return datetime.fromisoformat(str(cell)).replace(tzinfo=None)
    return date.fromisoformat(str(cell)) if kind is date else cell
