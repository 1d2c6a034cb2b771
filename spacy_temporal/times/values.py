"""Writing and reading ISO 8601 calendar values."""

import re
from calendar import monthrange
from datetime import date, datetime, timedelta

_CALENDAR_VALUE = re.compile(
    r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:T(\d\d)(?::(\d\d)(?::(\d\d))?)?)?)?)?", re.ASCII
)


def value_bounds(value: str) -> tuple[datetime, datetime] | None:
    """The half-open interval that a year, a month, a day or a dated clock time covers.

    Any other value, such as a duration or a bare clock time, gives None.
    """
    match = _CALENDAR_VALUE.fullmatch(value)
    if match is None:
        return None
    fields = [int(field) for field in match.groups() if field is not None]
    year, month, day, hour, minute, second = fields + [1, 1, 1, 0, 0, 0][len(fields) :]
    try:
        start = datetime(year, month, day, hour, minute, second)
        if len(fields) == 1:
            return start, start.replace(year=year + 1)
        seconds = (monthrange(year, month)[1] * 86400, 86400, 3600, 60, 1)[len(fields) - 2]
        return start, start + timedelta(seconds=seconds)
    except (ValueError, OverflowError):
        return None


def calendar_value(year: int, month: int, day: int | None = None) -> str | None:
    """The value of a month or a day, or None if the calendar has no such thing."""
    try:
        value = date(year, month, 1 if day is None else day).isoformat()
    except ValueError:
        return None
    return value[:7] if day is None else value
