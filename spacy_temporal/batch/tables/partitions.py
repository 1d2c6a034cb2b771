"""The columns that Hive and Spark keep in folders' names, as in note_date=2024-03-15/."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from ..columns import column_key
from .table import Row, Table

_NULL = "__HIVE_DEFAULT_PARTITION__"
_DATE_PARTS = ("year", "month", "day")


def with_partitions(table: Table, path: Path) -> Table:
    named = (part.partition("=") for part in path.parts[:-1])
    found = {key: None if value == _NULL else unquote(value) for key, sign, value in named if sign}
    if all(found.get(part) for part in _DATE_PARTS):
        found.setdefault("date", "-".join(str(found[part]) for part in _DATE_PARTS))
    own, width = set(map(column_key, table.header)), len(table.header)
    added = {key: value for key, value in found.items() if column_key(key) not in own}
    cells = dict(enumerate(added.values(), start=width))

    def rows(columns: Sequence[int]) -> Iterator[Row]:
        for row in table.rows([column for column in columns if column < width]):
            yield row._replace(cells={**row.cells, **cells})

    return Table(table.name, [*table.header, *added], rows) if added else table
