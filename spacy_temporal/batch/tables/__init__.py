"""Files with one note a row. Each format's module gives `Table`s."""

from collections.abc import Callable
from pathlib import Path

from ..columns import ColumnNames
from .delimited import open_delimited
from .excel import open_excel, refuse_other_workbook
from .json_lines import open_json_lines
from .parquet import open_parquet
from .table import Table

Opener = Callable[[Path, ColumnNames], list[Table]]
_STREAMS: dict[str, Opener] = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".psv"), open_delimited),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), open_json_lines),
}
_OPENERS: dict[str, Opener] = {
    **_STREAMS,
    **{f"{suffix}.gz": opener for suffix, opener in _STREAMS.items()},
    **dict.fromkeys((".xlsx", ".xlsm"), open_excel),
    **dict.fromkeys((".xls", ".xlsb", ".ods"), refuse_other_workbook),
    **dict.fromkeys((".parquet", ".pq"), open_parquet),
}


def opener_for(path: Path) -> Opener | None:
    """None for a file that is not a table."""
    return _OPENERS.get("".join(path.suffixes[-2:]).lower()) or _OPENERS.get(path.suffix.lower())
