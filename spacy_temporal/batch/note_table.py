"""From a table's rows to notes."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from .cells import cell_text, note_text
from .columns import ColumnNames, Columns, find_columns
from .date_cells import is_blank, read_date, readings
from .notes import Failure, Note, work_for
from .tables.lines import join_lines
from .tables.table import Row, Table

_LIKE_AN_ID = re.compile(r"(?=.*\d)[\w:-]{1,64}")
_RULING_SHARE = 0.8
_CUT_SHORT = "The row below seems to be a piece of this one. Put text with line breaks in quotes."


class NoteTable:
    """Making one reads the table once through, to count its notes and settle its dates' order."""

    def __init__(
        self,
        table: Table,
        stem: str,
        names: ColumnNames,
        date_order: str | None,
        *,
        allow_empty: bool = False,
    ) -> None:
        self._stem, self._allow_empty = stem, allow_empty
        self._wants_patient = names.patient != ""
        self._columns = find_columns(table.name, table.header, names)
        self._table = table = join_lines(table, self._columns)
        self.count = self.characters = 0
        both_ways: str | None = None
        one_way: dict[str, str] = {}
        votes: Counter[str] = Counter()
        for row in table.rows(self._columns.all):
            self.count += 1
            self.characters += work_for(len(str(row.cells.get(self._columns.text))))
            cell = None if row.fault else _date_cell(row.cells, self._columns)
            found = {} if cell is None else readings(cell)
            if len(found) == 1:
                one_way.setdefault(next(iter(found)), row.place)
                votes.update(found.keys())
            elif len(set(found.values())) > 1:
                both_ways = both_ways or f'"{str(cell).strip()}" at {row.place}'
        # A few dates the other way round are slips, and fail on their own.
        ruling = [order for order in votes if votes[order] >= _RULING_SHARE * votes.total()]
        self._slips = set(votes) - set(ruling) if ruling else set()
        self._date_order = ruling[0] if ruling else date_order
        if both_ways and self._date_order is None:
            others = " and ".join(f"{place} has the {o} first" for o, place in one_way.items())
            raise ValueError(
                f"In {table.name}, the date {both_ways} reads both month first and day first, "
                f"and {others or 'no other date tells'}. Pass --date-order month or day."
            )

    def describe(self) -> str:
        def named(*columns: int | None) -> str:
            return " or ".join(f'"{self._table.header[i]}"' for i in columns if i is not None)

        columns = self._columns
        patient = (
            ", no patient column"
            if columns.patient is None
            else f", patient in {named(columns.patient)}"
        )
        return (
            f"text in {named(columns.text)}, "
            + (f"id in {named(columns.id)}, " if columns.id is not None else "no id column, ")
            + (f"date in {named(*columns.dates)}" if columns.dates else "no date column")
            + (patient if self._wants_patient else "")
        )

    @property
    def has_patients(self) -> bool:
        return self._columns.patient is not None

    @property
    def name(self) -> str:
        return self._table.name

    def __iter__(self) -> Iterator[Note | Failure]:
        """A row waits for the next, which may show that an unquoted line break has cut it short."""
        waiting: Note | Failure | None = None
        for result, is_piece in self._results():
            if is_piece and isinstance(waiting, Note):
                waiting = Failure(waiting.id, waiting.place, _CUT_SHORT, waiting.patient)
            if waiting:
                yield waiting
            waiting = result
        if waiting:
            yield waiting

    def _results(self) -> Iterator[tuple[Note | Failure, bool]]:
        # Where a row was split wrongly, an id's cell may hold a piece of a note. Only an id that
        # is shaped like a sound one is then believed, or shown.
        shapes: set[frozenset[str]] = set()
        in_doubt = False
        for number, row in enumerate(self._table.rows(self._columns.all), start=1):
            note_id, place = self._id(row, number), f"{self.name}, {row.place}"
            in_doubt |= row.may_be_piece
            shape = _shape(note_id)
            is_sound = shape in shapes or (not shapes and bool(_LIKE_AN_ID.fullmatch(note_id)))
            if is_sound:
                in_doubt = row.may_be_piece
            is_piece = bool(shapes) and row.follows_bare_text and self._is_piece(row, shape, shapes)
            in_doubt |= is_piece
            try:
                if is_piece or (in_doubt and not row.may_be_piece and _is_wordier(shape, shapes)):
                    raise ValueError("This seems to be a piece of the broken row above it.")
                result: Note | Failure = self._note(row, note_id, place)
                in_doubt = False
                shapes.add(shape)
            except ValueError as error:
                shown = note_id if is_sound or not in_doubt else ""
                patient = None if in_doubt else self._cell(row, "patient")
                result = Failure(shown, place, str(error), patient)
            yield result, is_piece

    def _is_piece(self, row: Row, shape: frozenset[str], sound: set[frozenset[str]]) -> bool:
        if self._columns.id is None:
            return row.may_be_piece and not row.fault
        has_new_space = " " in shape and not any(" " in other for other in sound)
        return shape not in sound and (row.may_be_piece or has_new_space)

    def _id(self, row: Row, number: int) -> str:
        if self._columns.id is None:
            return f"{self._stem}:{number}"
        return (cell_text(row.cells.get(self._columns.id)) or "").strip()

    def _cell(self, row: Row, role: str) -> str | None:
        column = None if row.fault and not row.is_identified else getattr(self._columns, role)
        return (
            (cell_text(row.cells.get(column)) or "").strip() or None if column is not None else None
        )

    def _note(self, row: Row, note_id: str, place: str) -> Note:
        if row.fault:
            raise ValueError(row.fault)
        if not note_id:
            raise ValueError("The id is empty. Fill it in, or name another --id-column.")
        if self._columns.patient is not None and not self._cell(row, "patient"):
            raise ValueError("The patient is empty. Fill it in, or name another --patient-column.")
        cell = _date_cell(row.cells, self._columns)
        if cell is not None and (orders := readings(cell).keys()) and orders <= self._slips:
            raise ValueError("The date has its day and month the other way round from the rest.")
        return Note(
            note_id,
            note_text(row.cells.get(self._columns.text), allow_empty=self._allow_empty),
            None if cell is None else read_date(cell, self._date_order),
            tuple(cell_text(row.cells.get(column)) for column in self._columns.kept),
            place,
            self._cell(row, "patient"),
            self._cell(row, "type"),
        )


def _shape(note_id: str) -> frozenset[str]:
    return frozenset("9" if c.isdigit() else "a" if c.isalpha() else c for c in note_id)


def _is_wordier(shape: frozenset[str], sound: set[frozenset[str]]) -> bool:
    """Whether it has a space where no sound id has, or lacks the digits that all of them have."""
    if " " in shape and not any(" " in other for other in sound):
        return True
    return "9" not in shape and bool(sound) and all("9" in other for other in sound)


def _date_cell(cells: Mapping[int, object], columns: Columns) -> object | None:
    return next((cells[i] for i in columns.dates if not is_blank(cells.get(i))), None)
