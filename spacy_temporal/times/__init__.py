"""Time expressions in English clinical text, and their ISO 8601 values."""

from .finder import check_date_order, find_times
from .header import find_note_date
from .timex import TimeMatch, Timex
from .values import value_bounds

__all__ = ["TimeMatch", "Timex", "check_date_order", "find_note_date", "find_times", "value_bounds"]
