"""Patients' histories in each of the command's formats."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..export.event_table import COLUMNS, event_rows
from ..history import History
from ..render.csv_text import to_csv
from ..render.page import page_pieces
from ..render.page_data import page_data
from ..render.table import render_table
from .job import Format, HistoryJob


def head(job: HistoryJob) -> str:
    return to_csv([list(COLUMNS)]) if job.format is Format.csv else ""


def as_text(job: HistoryJob, histories: Iterable[History]) -> Iterator[str]:
    """What follows the `head`, in pieces."""
    match job.format:
        case Format.table:
            return (render_table(each, width=job.width, unfold=job.unfold) for each in histories)
        case Format.csv:
            return (to_csv(event_rows(each)) for each in histories)
        case Format.html:
            return page_pieces(map(page_data, histories))
    return (json.dumps(each.to_dict()) + "\n" for each in histories)


def write_histories(job: HistoryJob, histories: Iterable[History], target: Path) -> None:
    if job.format is Format.parquet:
        from .arrow import write_parquet

        write_parquet((row for each in histories for row in event_rows(each)), target, COLUMNS)
        return
    with target.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        file.write(head(job))
        file.writelines(as_text(job, histories))
