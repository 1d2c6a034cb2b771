"""What an output file needs besides its notes' parts: a header, or assembling at the end."""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path

from ..render.columns import COLUMNS, carried_names
from ..render.csv_text import to_csv
from .job import Format, HistoryJob, Job


def head(job: Job, table: str) -> bytes:
    has_head = job.format is Format.csv and not job.is_assembled
    return to_csv([list(_columns(job, table))]).encode() if has_head else b""


def finish(job: Job, table: str, parts: Path, target: Path) -> None:
    """Write the file of a job that `is_assembled`."""
    if isinstance(job, HistoryJob):
        from .patients import histories, write_histories

        with parts.open("rb") as lines:
            write_histories(job, histories(lines), target)
    elif job.format is Format.parquet:
        from .arrow import write_parquet

        with gzip.open(parts) as packed:
            rows = (row for line in packed for row in json.loads(line))
            write_parquet(rows, target, _columns(job, table))
    else:
        with parts.open("rb") as lines:
            target.write_bytes(whole_page(lines).encode())


def whole_page(parts: Iterable[bytes]) -> str:
    from ..render.page import Article, render_page

    return render_page([Article(*json.loads(part)) for part in parts])


def _columns(job: Job, table: str) -> dict[str, type]:
    return {"note_id": str} | COLUMNS[table] | dict.fromkeys(carried_names(job.keep), str)
