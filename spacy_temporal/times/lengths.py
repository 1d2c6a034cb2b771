"""Lengths of time, and arithmetic with them."""

import re
from datetime import date, datetime, timedelta
from fractions import Fraction
from typing import NamedTuple

from .timex import calendar_value

# Each unit as a whole number of a smaller one. A month is no exact number of days.
SMALLER_UNIT = {
    "year": (12, "month"),
    "week": (7, "day"),
    "day": (24, "hour"),
    "hour": (60, "minute"),
    "minute": (60, "second"),
}
_CLOCK_SECONDS = {"hour": 3600, "minute": 60, "second": 1}
_DAYS = {"year": 365.25, "month": 30.4375, "week": 7.0, "day": 1.0} | {
    unit: seconds / 86400 for unit, seconds in _CLOCK_SECONDS.items()
}
_ISO_UNITS = {("T" if unit in _CLOCK_SECONDS else "") + unit[0].upper(): unit for unit in _DAYS}
_ISO_LENGTH = re.compile(r"(-?)P(T?)(\d{1,12}(?:\.\d{1,6})?)([A-Z])")


class Length(NamedTuple):
    """A signed amount of years, months, weeks, days, hours, minutes or seconds."""

    amount: Fraction
    unit: str

    def iso(self) -> str:
        sign = "-" if self.amount < 0 else ""
        prefix = "PT" if self.unit in _CLOCK_SECONDS else "P"
        digits = f"{float(abs(self.amount)):.3f}".rstrip("0").rstrip(".")
        return f"{sign}{prefix}{digits}{self.unit[0].upper()}"

    def days(self) -> float:
        """Months and years count at their mean length."""
        return float(self.amount) * _DAYS[self.unit]

    def times(self, factor: int | Fraction) -> "Length":
        return Length(self.amount * factor, self.unit)

    def plus(self, other: "Length") -> "Length | None":
        """The sum in the smaller unit. Months and days have no exact sum."""
        if not self.amount:
            return other
        larger, smaller = sorted((self, other), key=lambda length: -_DAYS[length.unit])
        while larger.unit != smaller.unit and larger.unit in SMALLER_UNIT:
            larger = larger.in_smaller_unit()
        if larger.unit != smaller.unit:
            return None if other.amount else self
        return Length(larger.amount + smaller.amount, smaller.unit)

    def in_smaller_unit(self) -> "Length":
        factor, unit = SMALLER_UNIT[self.unit]
        return Length(self.amount * factor, unit)

    def whole(self) -> "Length | None":
        """The same length in the largest unit, from its own down, that needs no fraction."""
        if self.amount.denominator == 1:
            return self
        return self.in_smaller_unit().whole() if self.unit in SMALLER_UNIT else None


def read_length(iso: str | None) -> Length | None:
    """The inverse of `Length.iso`."""
    match = _ISO_LENGTH.fullmatch(iso or "")
    unit = _ISO_UNITS.get(match[2] + match[4]) if match else None
    return Length(Fraction(match[1] + match[3]), unit) if match and unit else None


def point_type(unit: str) -> str:
    """The type of a point in time that is counted in this unit."""
    return "TIME" if unit in _CLOCK_SECONDS else "DATE"


def shift(today: date | None, length: Length, now: datetime | None = None) -> str | None:
    """The value that lies `length` from the anchor, at the precision that its unit gives.

    Hours and minutes need `now`, the anchor's time of day.
    """
    if today is None:
        return None
    try:
        if length.unit not in _CLOCK_SECONDS:
            return _shift_day(today, length)
        if now is None:
            return None
        moment = now + timedelta(seconds=float(length.amount * _CLOCK_SECONDS[length.unit]))
        return moment.replace(tzinfo=None).isoformat(timespec="minutes")
    except OverflowError:
        return None


def _shift_day(today: date, length: Length) -> str | None:
    steps, unit = length.in_smaller_unit() if length.unit in ("year", "week") else length
    if steps.denominator != 1:
        return None
    if unit == "day":
        return (today + timedelta(days=int(steps))).isoformat()
    year, month_index = divmod(today.year * 12 + today.month - 1 + int(steps), 12)
    value = calendar_value(year, month_index + 1)
    return value[:4] if value and length.unit == "year" else value
