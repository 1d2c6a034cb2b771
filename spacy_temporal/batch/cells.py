"""A table's cells as text, spelled the same whichever format held them."""

import json
import unicodedata
from datetime import date
from decimal import Decimal

from .documents import as_note_text
from .notes import whole_characters
from .text_files import document_text


def note_cell(cell: object) -> str:
    """As the table has it. Empty for a null."""
    text = document_text(cell, "The note") if isinstance(cell, bytes) else cell
    if isinstance(text, str):
        return "" if text.strip() in ("NULL", "\\N") else text
    if text is None or text != text:
        return ""
    raise ValueError(f"The note is of the type {type(text).__name__}, not text.")


def note_text(cell: object, *, allow_empty: bool = False) -> str:
    if (text := note_cell(cell)).strip():
        return as_note_text(text, "The note")
    if allow_empty:
        return ""
    raise ValueError("The note is empty.")


def cell_text(cell: object) -> str | None:
    """An id or a carried value."""
    match cell:
        case None | "":
            return None
        case str():
            return unicodedata.normalize("NFC", whole_characters(cell))
        case bytes():
            # Some writers store text as bytes. Others store a UUID that way.
            return cell.decode() if cell.isascii() and cell.decode().isprintable() else cell.hex()
        # A column of whole numbers with a gap in it comes out of pandas as floats.
        case float() if cell != cell or cell.is_integer():
            return str(int(cell)) if cell == cell else None
        case Decimal() if cell == int(cell):
            return str(int(cell))
        case date():
            return cell.isoformat().removesuffix("T00:00:00")
        case bool() | list() | dict():
            return json.dumps(cell, default=str)
    return str(cell)
