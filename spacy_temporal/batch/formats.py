"""What an output file needs besides its notes' parts: a header, or assembling at the end."""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path

from ..render.columns import COLUMNS, carried_names
from ..render.csv_text import to_csv
from .job import Format, Job

ASSEMBLED = (Format.parquet, Format.html)
_ROW_GROUP = 32_768


def head(job: Job, table: str) -> bytes:
    return to_csv([list(_columns(job, table))]).encode() if job.format is Format.csv else b""


def finish(job: Job, table: str, parts: Path, target: Path) -> None:
    """Write a file of one of the `ASSEMBLED` formats."""
    if job.format is Format.parquet:
        _write_parquet(parts, target, _columns(job, table))
    else:
        with parts.open("rb") as lines:
            target.write_bytes(whole_page(lines).encode())


def whole_page(parts: Iterable[bytes]) -> str:
    from ..render.page import Article, render_page

    return render_page([Article(*json.loads(part)) for part in parts])


def _columns(job: Job, table: str) -> dict[str, type]:
    return {"note_id": str} | COLUMNS[table] | dict.fromkeys(carried_names(job.keep), str)


def _write_parquet(parts: Path, target: Path, columns: dict[str, type]) -> None:
    from pyarrow import record_batch
    from pyarrow.parquet import ParquetWriter

    from .arrow import arrow_columns, arrow_schema

    schema = arrow_schema(columns)
    rows: list[list[object]] = []

    def write_rows() -> None:
        writer.write_batch(record_batch(arrow_columns(rows, columns.values()), schema=schema))
        rows.clear()

    with (
        gzip.open(parts) as lines,
        target.open("wb") as file,
        ParquetWriter(file, schema, compression="zstd") as writer,
    ):
        for line in lines:
            rows += json.loads(line)
            if len(rows) >= _ROW_GROUP:
                write_rows()
        if rows:
            write_rows()
