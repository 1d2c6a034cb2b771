"""From each note's history to each patient's, wherever in the input the notes lie."""

import json
import sqlite3
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby
from typing import IO

from ..history import History
from ..history.across_notes import birth_warning, merge_histories
from ..history.event import NoteRecord
from .notes import Failure
from .progress import say

_ALONE = b"-"


def as_part(history: History, *, is_alone: bool) -> bytes:
    """One line, kept until the patient's other notes are read. One that `is_alone` has none."""
    patient = _ALONE if is_alone else history.patient_id.encode().hex().encode()
    # Merging needs only the notes' own events.
    record = History(history.patient_id, history.notes, ()).to_dict()
    return b"%s %s\n" % (patient, b64encode(zlib.compress(json.dumps(record).encode(), 3)))


def is_alone(part: bytes) -> bool:
    return part.startswith(_ALONE)


def failed_part(failure: Failure) -> bytes:
    """The patient's history is to say that it lacks a note."""
    if failure.patient is None:
        return b""
    record = NoteRecord(failure.note_id, error=failure.cause)
    return as_part(History(failure.patient, (record,), ()), is_alone=False)


def merge_parts(parts: Iterable[bytes]) -> History:
    """One patient's."""
    packed = (b64decode(part.partition(b" ")[2]) for part in parts)
    own = [History.from_dict(json.loads(zlib.decompress(each))) for each in packed]
    return merge_histories(own, own[0].patient_id)


def histories(parts: IO[bytes]) -> Iterator[History]:
    """Notes without a patient as they were given, and then the patients in order of id.

    SQLite sorts the parts' places, so memory holds only one patient at a time.
    """

    def read(place: int) -> bytes:
        parts.seek(place)
        return parts.readline()

    with closing(sqlite3.connect("")) as database:
        database.execute("create table parts (patient, place)")
        database.executemany("insert into parts values (?, ?)", _places(parts))
        rows = database.execute("select * from parts order by length(patient), patient, place")
        for _, own in groupby(rows, key=lambda row: row[0] or row[1]):
            history = merge_parts(read(place) for _, place in own)
            if warning := birth_warning(history):
                say(f"Warning: {warning}")
            yield history


def _places(parts: IO[bytes]) -> Iterator[tuple[bytes | None, int]]:
    place = parts.seek(0)
    for line in parts:
        yield None if is_alone(line) else line.partition(b" ")[0], place
        place += len(line)
