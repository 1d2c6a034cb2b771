"""Parquet."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..columns import ColumnNames
from ..extras import require
from .table import Row, Table

_ROWS_AT_ONCE = 256
# Without a buffer, a whole column of a row group is read at once.
_BUFFER_BYTES = 1 << 20


def open_parquet(path: Path, names: ColumnNames) -> list[Table]:
    require("pyarrow", "parquet", f"Reading {path}")
    from pyarrow.parquet import ParquetFile, read_schema

    header = read_schema(path).names

    def rows(columns: Sequence[int]) -> Iterator[Row]:
        wanted = [header[i] for i in columns]
        # In nanoseconds, the year 9999 would wrap round to 1816.
        with ParquetFile(
            path, buffer_size=_BUFFER_BYTES, pre_buffer=False, coerce_int96_timestamp_unit="us"
        ) as file:
            batches = file.iter_batches(_ROWS_AT_ONCE, columns=wanted, use_threads=False)
            records = (record for batch in batches for record in _records(batch))
            for number, record in enumerate(records, start=1):
                yield Row(f"row {number}", {i: record[header[i]] for i in columns})

    return [Table(str(path), header, rows)]


def _records(batch: Any) -> list[dict[str, object]]:
    try:
        return list(batch.to_pylist())
    except (OverflowError, ValueError):
        columns = dict(zip(batch.schema.names, batch.columns, strict=True))
        return [{name: _value(columns[name][i]) for name in columns} for i in range(len(batch))]


def _value(scalar: Any) -> object:
    try:
        return scalar.as_py()
    # A date that Python can't hold is to fail its own row only.
    except (OverflowError, ValueError):
        return "out of range"
