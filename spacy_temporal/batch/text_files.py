"""Text files, however they were saved."""

import codecs
import gzip
import io
import re
import sys
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from .notes import MOST_CHARACTERS, Note, as_note_text, too_long, whole_characters

STDIN = "-"
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_SIGNATURES = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a Word, Excel or ZIP file",
    b"\xd0\xcf\x11\xe0": "an old Word or Excel file",
}
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_MOST_CONTROLS = 0.02
_UTF8_CHARACTER = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2[\x80-\xbf]{2}")
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
# Two UTF-32 characters for each line end: no encoding of a note within the limit is longer.
_MOST_BYTES = 8 * MOST_CHARACTERS + 4
_SAMPLE_BYTES = 4096
_WAY_OUT = "Save it as plain text, in UTF-8."


def read_note(source: str, note_id: str | None = None) -> Note:
    """Read a file, or standard input for "-"."""
    if source == STDIN:
        return Note("stdin", _read_text(sys.stdin.buffer, "Standard input"), place="stdin")
    path = Path(source)
    try:
        with path.open("rb") as file:
            text = _read_text(file, source)
    except FileNotFoundError:
        raise ValueError(
            f"{path} does not exist. Check the name, or pass - to read standard input."
        ) from None
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}. Check its permissions.") from None
    return Note(whole_characters(note_id or path.stem), text, place=source)


def _read_text(file: BinaryIO, name: str) -> str:
    content = file.read(_MOST_BYTES + 1)
    _refuse_documents(content, name)
    if len(content) > _MOST_BYTES:
        raise too_long(name, f"over {_MOST_BYTES:,} bytes")
    text = decode(content, name)
    # Fixed-width exports pad a text with zeros.
    if "\0" in (text.rstrip("\0\n\r") or text) or len(
        _CONTROL.findall(text)
    ) > _MOST_CONTROLS * len(text):
        raise ValueError(f"{name} is binary, not text. {_WAY_OUT}")
    return as_note_text(text, name)


def decode(content: bytes, name: str) -> str:
    try:
        return content.decode(_evident_encoding(content) or _narrow_encoding(content))
    except UnicodeDecodeError:
        raise ValueError(
            f"{name} is binary, or is not wholly in UTF-8, UTF-16 or Windows-1252. {_WAY_OUT}"
        ) from None


def open_text(path: Path) -> TextIO:
    """A file too large to read at once. Pass what comes from it through `redecode`."""
    file = cast(BinaryIO, gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb"))  # noqa: SIM115
    try:
        sample = file.read(_SAMPLE_BYTES)
        _refuse_documents(sample, str(path))
        file.seek(0)
    except BaseException:
        file.close()
        raise
    return io.TextIOWrapper(file, _evident_encoding(sample) or "utf-8", errors="surrogateescape")


def redecode(text: str, name: str) -> str:
    """Read again a piece of `open_text` that was not UTF-8."""
    if text.isascii() or not _UNDECODED_BYTE.search(text):
        return text
    return decode(text.encode("utf-8", "surrogateescape"), name)


def _refuse_documents(content: bytes, name: str) -> None:
    for signature, kind in _SIGNATURES.items():
        if content.startswith(signature):
            raise ValueError(f"{name} is {kind}, not text. {_WAY_OUT}")


def _evident_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    # English in UTF-16 without a mark has a zero in nearly every other byte.
    for encoding, high_bytes in (("utf-16-le", content[1::2]), ("utf-16-be", content[::2])):
        if high_bytes.count(0) > 0.8 * len(high_bytes):
            return encoding
    return None


def _narrow_encoding(content: bytes) -> str:
    try:
        content.decode("utf-8")
    except UnicodeDecodeError:
        # Damaged UTF-8 would decode as Windows-1252 too, into the wrong characters.
        if not _UTF8_CHARACTER.search(content):
            return "cp1252"
    return "utf-8"
