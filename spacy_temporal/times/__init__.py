"""Time expressions in English clinical text, and their ISO 8601 values."""

from .axes import length_in_days, positions
from .timex import Position, TimeMatch, Timex, value_bounds

__all__ = [
    "Position",
    "TimeMatch",
    "Timex",
    "length_in_days",
    "positions",
    "value_bounds",
]
