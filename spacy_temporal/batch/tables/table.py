"""What the formats have in common."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..columns import ColumnNames, header_score

# A header is looked for among this many rows, below whatever title the table has.
TOP_ROWS = 50
# The header of a format that has no columns of its own.
NOTE_COLUMNS = ["note_id", "patient_id", "note_date", "note_type", "note_text"]


class Row(NamedTuple):
    place: str
    # By position in the header. A cell that the row lacks may be left out.
    cells: Mapping[int, object]
    fault: str | None = None
    # Its cells may not be those that its writer meant.
    may_be_piece: bool = False
    # The row above ends in a cell without quotes, which a line break would have cut.
    follows_bare_text: bool = False
    # Its id and its patient hold, in spite of its fault.
    is_identified: bool = False


class Table(NamedTuple):
    name: str
    header: list[str]
    # Reads the rows anew, with at least the given columns, and leaves out the empty ones.
    rows: Callable[[Sequence[int]], Iterator[Row]]


def find_header(top: Sequence[Sequence[str]], names: ColumnNames) -> tuple[tuple[int, int], int]:
    """How good the best of these rows is as a header, and its position."""
    ranks = [(header_score(row, names), sum(bool(cell.strip()) for cell in row)) for row in top]
    best = max(ranks, default=(0, 0))
    return best, ranks.index(best) if ranks else 0
