"""HL7 v2 messages that carry a report in their OBX segments, such as ORU and MDM."""

from base64 import b64decode
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..columns import ColumnNames
from ..extras import require
from ..text_files import document_text, open_text, redecode
from .table import NOTE_COLUMNS, Row, Table

OPENINGS = ("MSH|", "FHS|", "BHS|")
# MLLP puts these around each message.
FRAMING = "\x0b\x1c\r\n\ufeff"
# For the id, the patient, the date and the type, the fields to try.
_FIELDS = (
    ("TXA.F12", "OBR.F3", "MSH.F10"),
    ("PID.F3",),
    ("TXA.F4", "TXA.F6", "OBR.F7", "MSH.F7"),
    ("TXA.F2", "OBR.F4.R1.C2"),
)


def open_hl7(path: Path, names: ColumnNames) -> list[Table]:
    require("hl7", "documents", f"Reading {path}")

    def rows(columns: Sequence[int]) -> Iterator[Row]:
        for number, segments in enumerate(_messages(path), start=1):
            yield _row(f"message {number}", segments)

    return [Table(str(path), NOTE_COLUMNS, rows)]


def _messages(path: Path) -> Iterator[list[str]]:
    segments: list[str] = []
    with open_text(path) as file:
        for line in filter(None, (line.strip(FRAMING) for line in file)):
            if line.startswith("MSH") and segments:
                yield segments
                segments = []
            if not line.startswith(("FHS", "BHS", "BTS", "FTS")):
                segments.append(line)
    yield from filter(None, [segments])


def _row(place: str, segments: list[str]) -> Row:
    import hl7

    if any(segment[3:4] not in ("", segments[0][3:4]) for segment in segments):
        return Row(place, {}, r"A line is no segment. Write a report's line breaks as \.br\.")
    try:
        message = hl7.parse(redecode("\r".join(segments), "The message"))
        cells = [
            next(filter(None, (_field(message, key) for key in keys)), None) for keys in _FIELDS
        ]
        reports = [segment for segment in message if str(segment[0]) == "OBX" and len(segment) > 5]
        lines = [line for segment in reports for line in _lines(message, segment)]
    except (hl7.HL7Exception, ValueError, IndexError):
        return Row(place, {}, "This is not an HL7 v2 message with a readable report.")
    fault = None if lines else "The message has no report: no OBX segment holds text."
    return Row(place, dict(enumerate([*cells, "\n".join(lines)])), fault, is_identified=True)


def _field(message: Any, key: str) -> str | None:
    try:
        return str(message[key])
    except (KeyError, IndexError):
        return None


def _lines(message: Any, segment: Any) -> Iterator[str]:
    kind, value = str(segment[2]), str(segment[5])
    _, _, repetition, component, *_ = message.separators
    if kind == "ED":
        yield document_text(b64decode(value.rpartition(component)[2]), "The attachment")
    elif kind in ("TX", "FT", "ST"):
        yield from map(message.unescape, value.split(repetition))
