"""Small tables of notes, and a stand-in for a model that worker processes can import."""

import csv
import io
import json
import os
import signal
from pathlib import Path

EVENTS = ("fever", "cough", "surgery", "rash", "aspirin")
HEADER = ["note_id", "note_date", "note_text", "ward"]
ROWS = [
    [
        "007",
        "2024-03-15",
        'Café visit; she said "I had a fever yesterday",\nand a rash today.',
        "A1",
    ],
    ["008", "2024-04-02", "He had surgery 3 days ago – after a cough.\n\nNo fever.", "=B2"],
    ["009", "", "On 2 May 2021 she took aspirin. Two days later she had a rash.", "-3"],
]


def as_csv(rows=(HEADER, *ROWS), **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return buffer.getvalue()


def write(name, content, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return name


def many_notes(count):
    """Every seventh has no text."""
    rows = ([f"n{i}", "2024-03-15", ROWS[i % 3][2] if i % 7 != 3 else ""] for i in range(count))
    return write("notes.csv", as_csv([HEADER[:3], *rows]))


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def csv_rows(name):
    with Path(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def start_fragile():
    return _fragile


def start_fatally():
    os.kill(os.getpid(), signal.SIGKILL)


def _fragile(note, number):
    """Dies on a note that says "always", and on one that names a file, which it removes."""
    if note.text == "always" or Path(note.text).is_file():
        Path(note.text).unlink(missing_ok=True)
        os.kill(os.getpid(), signal.SIGKILL)
    return [note.id, os.getpid(), os.environ["OMP_NUM_THREADS"]]
