"""From each note's history to each patient's, written in one of the formats."""

import json
import sqlite3
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

from ..export.event_table import COLUMNS, event_rows
from ..history import History
from ..history.event import NoteRecord
from ..history.notes import text_hash
from ..render.csv_text import to_csv
from ..render.table import render_table
from .job import Format, HistoryJob
from .notes import Failure


def as_part(history: History, *, is_alone: bool) -> bytes:
    """One line, kept until the patient's other notes are read. One that `is_alone` has none."""
    patient = "-" if is_alone else text_hash(history.patient_id, 16)
    packed = zlib.compress(json.dumps(history.to_dict()).encode(), 3)
    return b"%s %s\n" % (patient.encode(), b64encode(packed))


def is_alone(part: bytes) -> bool:
    return part.startswith(b"- ")


def failed_part(failure: Failure) -> bytes:
    """The patient's history is to say that it lacks a note."""
    if failure.patient is None:
        return b""
    record = NoteRecord(failure.note_id, error=failure.cause)
    return as_part(History(failure.patient, (record,), ()), is_alone=False)


def histories(parts: BinaryIO) -> Iterator[History]:
    """In the order of their first notes. Only places are sorted, so memory stays flat."""
    with closing(sqlite3.connect("")) as database:
        database.execute("create table parts (patient, place)")
        database.executemany("insert into parts values (?, ?)", _places(parts))
        query = (
            "select min(place) over (partition by patient) first, place from parts order by 1, 2"
        )
        for _, rows in groupby(database.execute(query), key=lambda row: row[0]):
            yield History.merge([_read_part(parts, place) for _, place in rows])


def _places(parts: BinaryIO) -> Iterator[tuple[bytes | int, int]]:
    place = parts.seek(0)
    for line in parts:
        yield place if is_alone(line) else line.partition(b" ")[0], place
        place += len(line)


def _read_part(parts: BinaryIO, place: int) -> History:
    parts.seek(place)
    packed = b64decode(parts.readline().partition(b" ")[2])
    return History.from_dict(json.loads(zlib.decompress(packed)))


def head(job: HistoryJob) -> str:
    return to_csv([list(COLUMNS)]) if job.format is Format.csv else ""


def as_text(job: HistoryJob, history: History) -> str:
    if job.format is Format.table:
        return render_table(history, width=job.width, unfold=job.unfold)
    if job.format is Format.csv:
        return to_csv(event_rows(history))
    return json.dumps(history.to_dict()) + "\n"


def write_histories(job: HistoryJob, patients: Iterable[History], target: Path) -> None:
    if job.format is Format.parquet:
        from .arrow import write_parquet

        write_parquet((row for each in patients for row in event_rows(each)), target, COLUMNS)
        return
    with target.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        file.write(head(job))
        file.writelines(as_text(job, history) for history in patients)
