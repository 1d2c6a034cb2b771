"""CSV and TSV."""

import csv
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from ..columns import ColumnNames, names_notes
from ..notes import MOST_CHARACTERS
from ..text_files import open_text, redecode
from .table import TOP_ROWS, Row, Table, find_header

_DELIMITERS = ",\t;|"
# Far past a note's limit, so that a long note is refused whole. It bounds what a quote that never
# closes can swallow.
_LONGEST_CELL = 50 * MOST_CHARACTERS
_BAD_QUOTES = 'A quote is not closed, or one inside a cell is not doubled (""). Export it again.'


class _Record(NamedTuple):
    line: int
    cells: list[str]
    fault: str | None = None
    ends_in_quotes: bool = False


def open_delimited(path: Path, names: ColumnNames) -> list[Table]:
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    with open_text(path) as file:
        lines = list(islice((line for line in file if line.strip(f"{_DELIMITERS} \r\n")), TOP_ROWS))
    if not lines:
        raise ValueError(f"{path} is empty. It needs a header row, and a row for each note.")
    headers = {
        delimiter: find_header(
            [next(csv.reader([line], delimiter=delimiter)) for line in lines], names
        )
        for delimiter in _DELIMITERS
    }
    delimiter = max(headers, key=lambda delimiter: headers[delimiter][0])
    # Elsewhere, a space that opens a note is part of it.
    is_padded = f"{delimiter} " in lines[headers[delimiter][1]]
    records = partial(_records, path, delimiter, is_padded)
    top = [record.cells for record in islice(records(), TOP_ROWS)] or [[]]
    position = find_header(top, names)[1]
    header = [redecode(cell, str(path)).strip() for cell in top[position]]

    def rows(columns: Sequence[int]) -> Iterator[Row]:
        for above, record in pairwise(islice(records(), position, None)):
            # Files that were joined end to end repeat their header.
            if record.cells != top[position]:
                row = _row(record, columns, len(header))
                yield row._replace(follows_bare_text=not above.ends_in_quotes)

    return [Table(str(path), header, rows)]


def is_header(line: str, names: ColumnNames) -> bool:
    """Whether a text's first line names a note's text and another column."""
    rows = (next(csv.reader([line], delimiter=delimiter), []) for delimiter in _DELIMITERS)
    return any(len(row) > 1 and names_notes(row, names) for row in rows)


def _records(path: Path, delimiter: str, is_padded: bool) -> Iterator[_Record]:
    taken: list[str] = []
    given_back: deque[str] = deque()

    def next_line() -> str:
        taken.append(given_back.popleft() if given_back else file.readline())
        return taken[-1]

    number = 1
    with open_text(path) as file:
        while True:
            taken.clear()
            # Left lenient, the reader would join two notes at a stray quote without a word.
            reader = csv.reader(
                iter(next_line, ""), delimiter=delimiter, strict=True, skipinitialspace=is_padded
            )
            try:
                record = _Record(number, next(reader), None, taken[-1].rstrip().endswith('"'))
            except StopIteration:
                return
            except csv.Error:
                # The lines that the quote swallowed may be sound rows.
                given_back.extendleft(reversed(taken[1:]))
                del taken[1:]
                # Databases write TSV without quoting, so a note may just open with a quotation.
                is_unquoted = delimiter == "\t" and all(
                    "\t" in s for s in islice(given_back, 1) if s
                )
                cells = taken[0].rstrip("\r\n").split(delimiter)
                record = _Record(number, cells, None if is_unquoted else _BAD_QUOTES)
            number += len(taken)
            if any(cell.strip(" \t\r\n\x1a") for cell in record.cells):
                yield record


def _row(record: _Record, columns: Sequence[int], width: int) -> Row:
    place, cells, fault = f"line {record.line}", record.cells, record.fault
    if not fault and any(cell.strip() for cell in cells[width:]):
        fault = f"The row has {len(cells)} cells, and the header {width}. Put its text in quotes."
    if not fault:
        try:
            wanted = {i: redecode(cells[i], "The row") for i in columns if i < len(cells)}
            return Row(place, wanted, may_be_piece=len(wanted) < len(columns))
        except ValueError as error:
            fault = str(error)
    return Row(
        place, {i: cell.strip('" ') for i, cell in enumerate(cells)}, fault, may_be_piece=True
    )
