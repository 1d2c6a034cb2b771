"""Tables that spread one note over several numbered rows, as Epic's Clarity does."""

import pickle
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import groupby, pairwise

from ..cells import cell_text, note_cell
from ..columns import Columns, line_column
from .table import Row, Table

# No writer's line is this long by chance: the export has cut the text there, even within a word.
_CUT_LENGTHS = (254, 255, 2000, 4000, 8000)


def join_lines(table: Table, columns: Columns) -> Table:
    """One row for each note, in the order of their first rows. SQLite sorts them, on disk."""
    if (line := line_column(table.header)) is None or columns.id is None:
        return table
    id_column = columns.id

    def rows(wanted: Sequence[int]) -> Iterator[Row]:
        with closing(sqlite3.connect("")) as database:
            database.execute("create table pieces (note, row)")
            pieces = (
                (cell_text(row.cells.get(id_column)) or number, pickle.dumps(row))
                for number, row in enumerate(table.rows(sorted({*wanted, line})))
            )
            database.executemany("insert into pieces values (?, ?)", pieces)
            query = "select min(rowid) over (partition by note), row from pieces order by 1, rowid"
            for _, own in groupby(database.execute(query), key=lambda piece: piece[0]):
                yield _joined([pickle.loads(row) for _, row in own], line, columns)

    return table._replace(rows=rows)


def _joined(pieces: list[Row], line: int, columns: Columns) -> Row:
    first = pieces[0]
    if faulty := next((piece for piece in pieces if piece.fault), None):
        return faulty
    numbers = [(cell_text(piece.cells.get(line)) or "").strip() for piece in pieces]
    # A column of that name may be about something else, such as a line of therapy.
    if len(pieces) == 1 and not (numbers[0].isdecimal() and int(numbers[0]) > 1):
        return first
    try:
        texts: dict[int, str] = {}
        for number, piece in zip(numbers, pieces, strict=True):
            text = note_cell(piece.cells.get(columns.text))
            if not number.isdecimal() or texts.setdefault(int(number), text) != text:
                raise ValueError("Two rows of this note have one line number, or one has none.")
        if min(texts) > 1 or len(texts) <= max(texts) - min(texts):
            raise ValueError("A line of this note is missing. Export all its rows into one file.")
        patients = {cell_text(piece.cells.get(columns.patient or 0)) for piece in pieces}
        if columns.patient is not None and len(patients - {None}) > 1:
            raise ValueError("The rows of this note name different patients.")
    except ValueError as error:
        return first._replace(fault=str(error), is_identified=True)
    whole = ""
    for earlier, text in pairwise(["", *(texts[number] for number in sorted(texts))]):
        is_parted = not (earlier[-1:].strip() and text[:1].strip()) or len(earlier) in _CUT_LENGTHS
        whole += text if is_parted else f" {text}"
    ordered = [
        piece
        for _, piece in sorted(
            zip(map(int, numbers), pieces, strict=True), key=lambda pair: -pair[0]
        )
    ]
    cells = {
        i: cell for piece in ordered for i, cell in piece.cells.items() if cell not in (None, "")
    }
    return first._replace(cells=cells | {columns.text: whole})
