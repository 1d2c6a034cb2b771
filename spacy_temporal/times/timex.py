"""The meaning of a time expression, and its ISO 8601 value."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple

CALENDAR, LENGTH = "calendar", "length"
NOTE, BIRTH = "note", "birth"
ADMISSION, DISCHARGE, OPERATION = "admission", "discharge", "operation"


class Position(NamedTuple):
    """A half-open stretch of days on one axis.

    The "calendar" axis counts in date ordinals. Any other is named after an anchor, whose own day
    runs from 0 to 1.
    """

    axis: str
    earliest: float
    latest: float


@dataclass(frozen=True)
class Timex:
    """The meaning of a time expression.

    type: DATE, TIME, DURATION or SET.
    value: ISO 8601 at the precision that the text gives, or None where it can't be known.
    end_value: The end of a range, whose start is `value`.
    offset: For a phrase without a value, the signed ISO duration from its anchor.
    anchor: What the offset counts from: "note", "admission", "discharge", "operation", "birth",
        or the name of another point in the story. Within a note, equal names mean one point.
    age: The patient's age as an ISO duration, where the phrase gives one.
    bounds: What the text says of the phrase's place, or of a duration's length, beyond its value.
        Read it through `positions` and `length_in_days`.
    """

    type: str
    value: str | None
    end_value: str | None = None
    offset: str | None = None
    anchor: str | None = None
    age: str | None = None
    bounds: tuple[Position, ...] = ()


class TimeMatch(NamedTuple):
    """A time expression at `text[start:end]`."""

    start: int
    end: int
    timex: Timex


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
