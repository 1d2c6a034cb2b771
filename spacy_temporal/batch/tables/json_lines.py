"""JSON Lines, and a JSON array of objects."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from ..columns import ColumnNames, column_key
from ..text_files import open_text, redecode
from .fhir import fhir_tables
from .table import Row, Table

_NOT_AN_OBJECT = "This is not a JSON object. Write one note a line, as {...}."


def open_json_lines(path: Path, names: ColumnNames) -> list[Table]:
    if any(
        isinstance(record, dict) and "resourceType" in record
        for _, record in islice(_records(path), 1)
    ):
        return fhir_tables(str(path), partial(_records, path))
    # A writer may leave out what is null, so any record may bring a new key.
    positions: dict[str, int] = {}
    header: dict[str, str] = {}
    for _, record in _records(path):
        for name in record if isinstance(record, dict) else ():
            if name not in positions:
                header.setdefault(column_key(name), name)
                positions[name] = list(header).index(column_key(name))
    if not header:
        raise ValueError(f"{path} has no JSON object. Write one note a line, as {{...}}.")

    def rows(columns: Sequence[int]) -> Iterator[Row]:
        for place, record in _records(path):
            if isinstance(record, dict):
                yield Row(place, {positions[k]: v for k, v in record.items() if k in positions})
            else:
                yield Row(place, {}, record)

    return [Table(str(path), list(header.values()), rows)]


def _records(path: Path) -> Iterator[tuple[str, dict[str, object] | str]]:
    """Each place with its object, or else with what is wrong there."""
    with open_text(path) as file:
        opening = file.read(1024).lstrip()
    # An object that is spread over lines, such as a FHIR Bundle.
    is_one_object = opening.partition("\n")[0].strip() == "{"
    with open_text(path) as file:
        if opening.startswith("[") or is_one_object:
            try:
                items = json.loads(redecode(file.read(), str(path)), strict=False)
            except json.JSONDecodeError as error:
                raise ValueError(f"{path} is not valid JSON at line {error.lineno}.") from None
            for number, item in enumerate([items] if is_one_object else items, start=1):
                yield f"item {number}", item if isinstance(item, dict) else _NOT_AN_OBJECT
        for number, line in enumerate(file, start=1):
            if line := line.lstrip("\ufeff").strip():
                yield f"line {number}", _parse(line)


def _parse(line: str) -> dict[str, object] | str:
    try:
        record = json.loads(redecode(line, "The line"), strict=False)
    except (json.JSONDecodeError, RecursionError):
        return _NOT_AN_OBJECT
    except ValueError as error:
        return str(error)
    return record if isinstance(record, dict) else _NOT_AN_OBJECT
