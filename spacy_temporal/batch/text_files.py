"""Text files, however they were saved."""

import codecs
import re
import sys
from pathlib import Path
from typing import NamedTuple

STDIN = "-"
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_SIGNATURES = {b"%PDF-": "a PDF", b"{\\rtf": "an RTF document", b"PK\x03\x04": "a Word or ZIP file"}
_DATA_SUFFIXES = {".csv", ".tsv", ".xls", ".xlsx", ".json", ".jsonl", ".parquet", ".spacy"}
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_MOST_CONTROLS = 0.02
_UTF8_CHARACTER = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2[\x80-\xbf]{2}")


class Note(NamedTuple):
    id: str
    text: str


def read_note(source: str) -> Note:
    """Read a file, or standard input for "-". Line ends become "\\n"."""
    if source == STDIN:
        return Note("stdin", decode(sys.stdin.buffer.read(), "Standard input"))
    path = Path(source)
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Name the notes in it, as in {path / '*.txt'}.")
    if not path.exists():
        raise ValueError(
            f"{path} does not exist. Check the name, or pass - to read standard input."
        )
    if path.suffix.lower() in _DATA_SUFFIXES:
        raise ValueError(f"{path} is a data file, not a note. Save each note as a text file.")
    try:
        content = path.read_bytes()
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}. Check its permissions.") from None
    return Note(path.stem, decode(content, str(path)))


def decode(content: bytes, name: str) -> str:
    way_out = "Save the note as plain text, in UTF-8."
    for signature, kind in _SIGNATURES.items():
        if content.startswith(signature):
            raise ValueError(f"{name} is {kind}, not text. {way_out}")
    try:
        text = content.decode(_encoding(content))
    except UnicodeDecodeError:
        raise ValueError(
            f"{name} is binary, or is not wholly in UTF-8, UTF-16 or Windows-1252. {way_out}"
        ) from None
    if "\0" in text or len(_CONTROL.findall(text)) > _MOST_CONTROLS * len(text):
        raise ValueError(f"{name} is binary, not text. {way_out}")
    return re.sub(r"\r\n?", "\n", text)


def _encoding(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    # English in UTF-16 without a mark has a zero in nearly every other byte.
    for encoding, high_bytes in (("utf-16-le", content[1::2]), ("utf-16-be", content[::2])):
        if high_bytes.count(0) > 0.8 * len(high_bytes):
            return encoding
    try:
        content.decode("utf-8")
    except UnicodeDecodeError:
        # Damaged UTF-8 would decode as Windows-1252 too, into the wrong characters.
        if not _UTF8_CHARACTER.search(content):
            return "cp1252"
    return "utf-8"
