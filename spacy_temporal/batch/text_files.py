"""Opening a file as a note, or as a stream of text."""

import gzip
import io
import re
import sys
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from ..text.decoding import NARROW, WAY_OUT, best_match, decode
from .documents import LONGEST_SOURCE, WORD_SIGNATURE, as_note_text, from_word
from .notes import Note, too_long, whole_characters

STDIN = "-"
_SIGNATURES = {
    b"%PDF-": "a PDF",
    WORD_SIGNATURE: "a Word, Excel or ZIP file",
    b"\xd0\xcf\x11\xe0": "an old Word or Excel file",
}
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_MOST_CONTROLS = 0.02
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
_SAMPLE_BYTES = 4096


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
    content = file.read(LONGEST_SOURCE + 1)
    if len(content) > LONGEST_SOURCE:
        raise too_long(name, f"over {LONGEST_SOURCE:,} bytes")
    text = document_text(content, name)
    # Fixed-width exports pad a text with zeros.
    has_zeros = "\0" in (text.rstrip("\0\n\r") or text)
    if has_zeros or len(_CONTROL.findall(text)) > _MOST_CONTROLS * len(text):
        raise ValueError(f"{name} is binary, not text. {WAY_OUT}")
    return as_note_text(text, name)


def document_text(content: bytes, name: str) -> str:
    if content.startswith(WORD_SIGNATURE):
        return from_word(content, name)
    _refuse_documents(content, name)
    return str(decode(content, name))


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
    # Whether a narrow file is UTF-8 may show only far into it, so that is left to `redecode`.
    match = best_match(sample)
    is_wide = match is not None and match.encoding.startswith(("utf_16", "utf_32"))
    encoding = match.encoding if match is not None and is_wide else "utf-8-sig"
    return io.TextIOWrapper(file, encoding, errors="surrogateescape", newline="")


def redecode(text: str, name: str) -> str:
    """Read again a piece of `open_text` that was not UTF-8."""
    if text.isascii() or not _UNDECODED_BYTE.search(text):
        return text
    return str(decode(text.encode("utf-8", "surrogateescape"), name, NARROW))


def _refuse_documents(content: bytes, name: str) -> None:
    for signature, kind in _SIGNATURES.items():
        if content.startswith(signature):
            raise ValueError(f"{name} is {kind}, not text. {WAY_OUT}")
