"""What an output file needs besides its notes' parts: a header, or assembling at the end."""

import gzip
import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..render.columns import COLUMNS, carried_names
from ..render.csv_text import to_csv
from ..render.page import page_pieces
from .job import Format, HistoryJob, Job


def head(job: Job, table: str) -> bytes:
    has_head = job.format is Format.csv and not job.is_assembled
    return to_csv([list(_columns(job, table))]).encode() if has_head else b""


def finish(job: Job, parts: Sequence[Path], targets: Sequence[Path]) -> None:
    """Write the files of a job that `is_assembled`. A history's parts all lie in the first."""
    if isinstance(job, HistoryJob):
        from .history_formats import write_histories
        from .patients import histories

        with parts[0].open("rb") as lines:
            write_histories(job, histories(lines), targets)
    else:
        for table, own, target in zip(job.tables, parts, targets, strict=True):
            _assemble(job, table, own, target)


def _assemble(job: Job, table: str, parts: Path, target: Path) -> None:
    if job.format is Format.parquet:
        from .arrow import write_parquet

        with gzip.open(parts) as packed:
            rows = (row for line in packed for row in json.loads(line))
            write_parquet(rows, target, _columns(job, table))
    else:
        with parts.open("rb") as lines, target.open("w", encoding="utf-8", newline="\n") as page:
            page.writelines(whole_page(lines))


def whole_page(parts: Iterable[bytes]) -> Iterator[str]:
    return page_pieces(map(json.loads, parts))


def _columns(job: Job, table: str) -> dict[str, type]:
    return {"note_id": str} | COLUMNS[table] | dict.fromkeys(carried_names(job.keep), str)
