"""Finding the time expressions of a text."""

import re
from datetime import date

from .timex import TimeMatch, Timex
from .values import calendar_value


def find_times(
    text: str, *, anchor: date | None = None, date_order: str = "month"
) -> list[TimeMatch]:
    """The time expressions of `text`, sorted and without overlaps."""
    if date_order not in ("month", "day"):
        raise ValueError('date_order must be "month" or "day".')
    return [
        TimeMatch(*match.span(), Timex("DATE", calendar_value(*map(int, match.groups()))))
        for match in re.finditer(r"\b(\d{4})-(\d\d)-(\d\d)\b", text)
    ]
