"""What goes into a run, and what is said of a note that can't be done."""

import re
from datetime import date
from typing import NamedTuple

MOST_CHARACTERS = 1_000_000
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class Note(NamedTuple):
    id: str
    text: str
    document_time: date | None = None
    # The values of the columns that are carried along.
    kept: tuple[str | None, ...] = ()
    # Its file, and its line or row there.
    place: str = ""
    # Only where a history is asked for, and a column gives them.
    patient: str | None = None
    type: str | None = None


class Failure(NamedTuple):
    """A row of the error report. It never holds note text."""

    note_id: str
    place: str
    cause: str
    patient: str | None = None


class Earlier(NamedTuple):
    """A note that an earlier run has read, with what it adds to the output."""

    id: str
    part: bytes


# What the inputs give for each note.
Item = Note | Failure | Earlier
# The columns of the error report.
REPORTED = ("note_id", "place", "cause")


def whole_characters(text: str) -> str:
    """Without the halves of characters that JSON and file names allow, and UTF-8 does not."""
    return text if text.isascii() else _HALF_CHARACTER.sub("\ufffd", text)


def work_for(characters: int) -> int:
    """A note past the limit is refused unread."""
    return characters if characters <= MOST_CHARACTERS else 0


def too_long(name: str, size: str) -> ValueError:
    return ValueError(
        f"{name} has {size}, and the limit is {MOST_CHARACTERS:,} characters. "
        "Split it into separate notes."
    )
