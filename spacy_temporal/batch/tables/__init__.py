"""Files with one note a row. Each format's module gives `Table`s."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..columns import ColumnNames
from ..text_files import open_text
from .delimited import is_header, open_delimited
from .excel import open_excel, refuse_other_workbook
from .hl7 import FRAMING, OPENINGS, open_hl7
from .json_lines import open_json_lines
from .parquet import open_parquet
from .table import Table

Opener = Callable[[Path, ColumnNames], list[Table]]
_STREAMS: dict[str, Opener] = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".psv"), open_delimited),
    ".hl7": open_hl7,
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), open_json_lines),
}
_OPENERS: dict[str, Opener] = {
    **_STREAMS,
    **{f"{suffix}.gz": opener for suffix, opener in _STREAMS.items()},
    **dict.fromkeys((".xlsx", ".xlsm"), open_excel),
    **dict.fromkeys((".xls", ".xlsb", ".ods"), refuse_other_workbook),
    **dict.fromkeys((".parquet", ".pq"), open_parquet),
}


_LONGEST_HEADER = 2000


def opener_for(path: Path) -> Opener | None:
    """None for a file whose name is not that of a table."""
    return _OPENERS.get("".join(path.suffixes[-2:]).lower()) or _OPENERS.get(path.suffix.lower())


def opener_by_content(path: Path, names: ColumnNames) -> Opener | None:
    """For a table that was saved as .txt. What can't be read is left for the reader of notes."""
    # Looking into a pipe would use it up.
    if path.is_file():
        with suppress(OSError, ValueError), open_text(path) as file:
            return opener_by_opening(file.read(_LONGEST_HEADER), names)
    return None


def opener_by_opening(text: str, names: ColumnNames) -> Opener | None:
    first = text[:_LONGEST_HEADER].lstrip(FRAMING).partition("\n")[0].partition("\r")[0]
    if first.startswith(OPENINGS):
        return open_hl7
    return open_delimited if is_header(first.replace("\0", ""), names) else None
