"""Time expressions in English clinical text, and their ISO 8601 values."""

from .axes import length_in_days, positions
from .finder import check_date_order, find_times
from .header import find_note_date
from .timex import Position, TimeMatch, Timex
from .values import value_bounds

__all__ = [
    "Position",
    "TimeMatch",
    "Timex",
    "check_date_order",
    "find_note_date",
    "find_times",
    "length_in_days",
    "positions",
    "value_bounds",
]
