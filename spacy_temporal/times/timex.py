"""What the finder returns."""

from dataclasses import dataclass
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
