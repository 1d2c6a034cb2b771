"""Counting from one point in time to another, with or without a date to start from."""

from datetime import date, datetime
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from .axes import LAST_DAY, calendar_position, positions
from .lengths import Length, point_type, read_length, shift
from .note import NoteText
from .quantities import Quantity
from .timex import CALENDAR, NOTE, Position, Timex, value_bounds

STORY = "story"  # As an origin: wherever the narrative has got to.
_HOUR = 1 / 24
_MOST_AXES = 4
# A night belongs to the day on which it starts.
_HOURS_OF_PART = {"morning": (0, 12), "afternoon": (12, 18), "evening": (17, 24), "night": (18, 24)}
_PRECISION = {"year": 4, "month": 7, "week": 10, "day": 10}  # As the length of an ISO value.


class Step(NamedTuple):
    """A signed distance from an origin.

    origin: STORY, a milestone such as "admission", or the words for some other event.
    origin_end: Where the words that name the origin end, if they follow the phrase.
    part: The part of the day that the step lands in.
    weekday: The weekday that it lands on, where the quantity gives only the direction.
    """

    quantity: Quantity
    origin: str = STORY
    origin_end: int | None = None
    part: str | None = None
    weekday: int | None = None

    @property
    def goes_back(self) -> bool:
        return self.quantity.days()[0] < 0


def days(count: int | Fraction) -> Quantity:
    return Quantity("day", Length(Fraction(count), "day"))


def undated(name: str) -> Timex:
    """An anchor as an origin to count from."""
    return Timex("DATE", None, offset="P0D", anchor=name, bounds=(Position(name, 0, 1),))


def note_origin(note: NoteText) -> Timex:
    if note.now:
        return Timex("TIME", note.now.replace(tzinfo=None).isoformat(timespec="minutes"))
    value = note.today.isoformat() if note.today else None
    return Timex("DATE", value, None, "P0D", NOTE, bounds=(Position(NOTE, 0, 1),))


def from_note(note: NoteText, quantity: Quantity, part: str | None = None) -> Timex:
    return take_step(note_origin(note), Step(quantity, NOTE, part=part))


def day_of(timex: Timex) -> date | None:
    """The one day that a time names or lies in."""
    if timex.value and not timex.end_value and timex.value[7:8] == "-":
        return date.fromisoformat(timex.value[:10])
    return None


def days_to_weekday(day: date, weekday: int, direction: int) -> int:
    return direction * (direction * (weekday - day.weekday()) % 7 or 7)


def take_step(origin: Timex, step: Step) -> Timex:
    """The time that lies a step from the origin: its value if that is settled, else its bounds."""
    quantity = step.quantity
    if step.weekday is not None and (day := day_of(origin)):
        quantity = days(days_to_weekday(day, step.weekday, -1 if step.goes_back else 1))
    if quantity.unit == "hour" and origin.type == "DATE":
        quantity = _in_whole_days(quantity)
    type_ = point_type(quantity.unit)
    value = _shifted(origin, quantity.low)
    end_value = _shifted(origin, quantity.high)
    if value and (end_value or quantity.high is None):
        day_position = calendar_position(value) if step.part and not end_value else None
        in_part = (_in_part(day_position, step.part),) if day_position else ()
        return Timex(type_, value, end_value, bounds=in_part)
    known = positions(origin)
    # A long chain of vague steps keeps its first axes and its last.
    kept = known if len(known) <= _MOST_AXES else known[:2] + known[-2:]
    moved = (_in_part(_moved(position, quantity), step.part) for position in kept)
    bounds = tuple(p for p in moved if p.axis != CALENDAR or 1 <= p.earliest < p.latest <= LAST_DAY)
    anchor, offset = _offset(origin, quantity)
    return Timex(type_, None, offset=offset, anchor=anchor, bounds=bounds)


def _in_whole_days(quantity: Quantity) -> Quantity:
    """Whatever the time of day, "48 hours later" is two days later."""
    lengths = [length for length in (quantity.low, quantity.high) if length]
    if not lengths or any(length.amount % 24 for length in lengths):
        return quantity
    low, *high = (Length(length.amount / 24, "day") for length in lengths)
    return Quantity("day", low, high[0] if high else None)


def _shifted(origin: Timex, length: Length | None) -> str | None:
    value = origin.value
    if length is None or value is None or origin.end_value:
        return None
    bounds = value_bounds(value)
    is_precise_enough = len(value) >= _PRECISION.get(length.unit, len("2024-03-15T14:30"))
    if bounds is None or not is_precise_enough or (len(value) == 4 and length.amount % 1):
        return None
    start: datetime = bounds[0]
    return shift(start.date(), length, start)


def _moved(position: Position, quantity: Quantity) -> Position:
    axis, earliest, latest = position
    least, most = quantity.days()
    if point_type(quantity.unit) == "TIME":
        if axis != CALENDAR and latest - earliest >= 1:
            # Hours count from the middle of an anchor's day, so that they are in order.
            earliest, latest = earliest + 0.5, latest - 0.5 + _HOUR / 60
        return Position(axis, earliest + least, latest + most)
    if quantity.unit in ("month", "year") and quantity.low:
        # "3 months ago" is rounded to the nearest month.
        slack = Length(Fraction(1, 2), quantity.unit).days()
        least = least - slack if least <= 0 else max(least - slack, 1)
        most = most + slack if most >= 0 else min(most + slack, -1)
    return Position(axis, floor(earliest) + floor(least), ceil(latest) + ceil(most))


def _in_part(position: Position, part: str | None) -> Position:
    if part is None or position.latest - position.earliest != 1:
        return position
    first, last = _HOURS_OF_PART[part]
    return Position(position.axis, position.earliest + first / 24, position.earliest + last / 24)


def _offset(origin: Timex, quantity: Quantity) -> tuple[str | None, str | None]:
    """From the origin's own anchor where the two lengths add up, else from the origin itself."""
    own_axes = [each.axis for each in origin.bounds if each[1:] == (0, 1)]
    name = own_axes[-1] if own_axes else origin.anchor
    if quantity.low is None or quantity.high is not None:
        return name, None
    so_far = read_length(origin.offset)
    if total := so_far and so_far.plus(quantity.low):
        return origin.anchor, total.iso()
    return name, quantity.low.iso() if own_axes else None
