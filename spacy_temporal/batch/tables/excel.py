"""Excel workbooks: a table for each visible sheet."""

import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from ..columns import ColumnNames
from .table import TOP_ROWS, Row, Table, find_header

_LONGEST_CELL = 32_767
_CUT_OFF = f"Excel cut a cell off at {_LONGEST_CELL:,} characters. Export the notes as CSV."
_ZERO_PADDED = re.compile("00+")


def open_excel(path: Path, names: ColumnNames) -> list[Table]:
    tables = []
    with _workbook(path) as workbook:
        for sheet in workbook.worksheets:
            filled = islice(_filled_rows(sheet), TOP_ROWS if sheet.sheet_state == "visible" else 0)
            if top := [["" if c is None else str(c).strip() for c in row] for _, row in filled]:
                position = find_header(top, names)[1]
                rows = partial(_rows, path, sheet.title, position)
                tables.append(Table(f'{path}, sheet "{sheet.title}"', top[position], rows))
    if not tables:
        raise ValueError(f"{path} is empty. It needs a header row, and a row for each note.")
    return tables


def refuse_other_workbook(path: Path, names: ColumnNames) -> list[Table]:
    raise ValueError(f"{path} is a kind of workbook that is not read. Save it as .xlsx or CSV.")


@contextmanager
def _workbook(path: Path) -> Iterator[Any]:
    from openpyxl import load_workbook

    # They are about styles and extensions that it would lose in saving.
    warnings.filterwarnings("ignore", module="openpyxl")
    with closing(load_workbook(path, read_only=True, data_only=True)) as workbook:
        yield workbook


def _rows(path: Path, title: str, header: int, columns: Sequence[int]) -> Iterator[Row]:
    with _workbook(path) as workbook:
        filled = islice(_filled_rows(workbook[title]), header, None)
        _, header_cells = next(filled)
        for number, cells in filled:
            wanted = {i: cells[i] for i in columns if i < len(cells)}
            is_cut = any(len(str(cell)) == _LONGEST_CELL for cell in wanted.values())
            if cells != header_cells:
                yield Row(f"row {number}", wanted, _CUT_OFF if is_cut else None)


def _filled_rows(sheet: Any) -> Iterator[tuple[int, list[object]]]:
    # Some programs state a sheet's size wrongly, which would hide rows.
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.iter_rows(), start=1):
        cells = [_value(cell) for cell in row]
        if any(cell is not None and str(cell).strip() for cell in cells):
            yield number, cells


def _value(cell: Any) -> object:
    """What the cell shows."""
    from openpyxl.utils.escape import unescape

    if cell.data_type == "e":
        return None
    if isinstance(cell.value, str):
        return unescape(cell.value)
    if isinstance(cell.value, int) and _ZERO_PADDED.fullmatch(cell.number_format or ""):
        return str(cell.value).zfill(len(cell.number_format))
    return cell.value
