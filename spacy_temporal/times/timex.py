"""What the finder returns."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Timex:
    """The meaning of a time expression.

    type: DATE, TIME, DURATION or SET.
    value: ISO 8601 at the precision that the text gives, or None where it can't be known.
    end_value: The end of a range, whose start is `value`.
    offset: The signed ISO duration from an anchor that has no date.
    """

    type: str
    value: str | None
    end_value: str | None = None
    offset: str | None = None


class TimeMatch(NamedTuple):
    """A time expression at `text[start:end]`."""

    start: int
    end: int
    timex: Timex
