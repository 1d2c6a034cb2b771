"""A note's times as a whole: its date, and the birth, stay, operation and cycles in it."""

from .finder import check_date_order, find_times
from .header import find_note_date

__all__ = ["check_date_order", "find_note_date", "find_times"]
