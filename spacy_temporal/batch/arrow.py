"""The event and link tables in Arrow's types, for Parquet and Spark."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime

import pyarrow as pa

_TYPES = {
    str: pa.string(),
    int: pa.int32(),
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


def _typed(cell: object, kind: type) -> object:
    if cell is None or cell == "":
        return None
    if kind is datetime:
        return datetime.fromisoformat(str(cell)).replace(tzinfo=None)
    return date.fromisoformat(str(cell)) if kind is date else cell
