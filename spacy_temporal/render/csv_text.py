"""Rows as CSV that a spreadsheet shows and never runs."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date

from .columns import Cell
from .wording import printable

# Spreadsheets in East Asian locales take the full-width signs for the same.
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?")


def to_csv(rows: Iterable[Sequence[Cell]]) -> str:
    buffer = io.StringIO()
    # With all text quoted, a spreadsheet that also splits at semicolons starts no cell inside it.
    writer = csv.writer(buffer, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_inert, row) for row in rows)
    return buffer.getvalue()


def to_database_line(row: Sequence[Cell]) -> str:
    """As `to_csv`, but a null has no quotes, which is how databases tell it from empty text."""
    return ",".join("" if cell is None else to_csv([[cell]])[:-1] for cell in row) + "\n"


def _inert(cell: Cell) -> str | int | float:
    if isinstance(cell, date):
        return cell.isoformat()
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, int | float):
        return cell
    return inert_text(cell or "")


def inert_text(text: str) -> str:
    text = " ".join(text.split()) if text.isprintable() else printable(text)
    is_formula = text.startswith(_FORMULA_SIGNS) and not _NEGATIVE_NUMBER.fullmatch(text)
    return f"'{text}" if is_formula else text
