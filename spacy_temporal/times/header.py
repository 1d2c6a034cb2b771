"""The note's own date, from its header."""

from datetime import date, datetime

from .finder import find_times


def find_note_date(text: str, *, date_order: str = "month") -> date | datetime | None:
    """The date in a labelled header field, or None if unsure."""
    for start, _, timex in find_times(text, date_order=date_order):
        if timex.value and text[:start].lower().rstrip().endswith("date of service:"):
            return date.fromisoformat(timex.value)
    return None
