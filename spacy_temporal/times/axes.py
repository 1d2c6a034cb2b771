"""Times as numbers of days, so that they can be compared even where they have no date."""

from datetime import date, datetime, timedelta

from .lengths import read_length
from .timex import CALENDAR, LENGTH, NOTE, Position, Timex, value_bounds

LAST_DAY = date.max.toordinal()


def positions(timex: Timex, note_date: date | None = None) -> list[Position]:
    """Where a DATE or a TIME lies on each axis that is known, the calendar first."""
    if timex.type not in ("DATE", "TIME"):
        return []
    found = {position.axis: position for position in timex.bounds}
    if CALENDAR not in found and (dated := calendar_position(timex.value, timex.end_value)):
        found[CALENDAR] = dated
    if not timex.bounds and timex.anchor and (offset := read_length(timex.offset)):
        found[timex.anchor] = Position(timex.anchor, offset.days(), offset.days() + 1)
    if note_date is not None:
        today = note_date.toordinal()
        if CALENDAR in found:
            found.setdefault(NOTE, _moved(found[CALENDAR], NOTE, -today))
        elif NOTE in found:
            found[CALENDAR] = _moved(found[NOTE], CALENDAR, today)
    known = [each for each in found.values() if each.axis != CALENDAR or _has_dates(each)]
    return sorted(known, key=lambda position: position.axis != CALENDAR)


def length_in_days(timex: Timex) -> tuple[float, float] | None:
    """The least and the most that a DURATION lasts."""
    if timex.type != "DURATION":
        return None
    for axis, shortest, longest in timex.bounds:
        if axis == LENGTH:
            return shortest, longest
    low, high = read_length(timex.value), read_length(timex.end_value or timex.value)
    return (low.days(), high.days()) if low and high else None


def calendar_position(value: str | None, end_value: str | None = None) -> Position | None:
    if value is None:
        return None
    first, last = value_bounds(value), value_bounds(end_value or value)
    if first is None or last is None or first[0] >= last[1]:
        return None
    return Position(CALENDAR, _ordinal(first[0]), _ordinal(last[1]))


def _ordinal(moment: datetime) -> float:
    return 1 + (moment - datetime.min) / timedelta(days=1)


def _moved(position: Position, axis: str, days: int) -> Position:
    return Position(axis, position.earliest + days, position.latest + days)


def _has_dates(position: Position) -> bool:
    return position.earliest >= 1 and position.latest <= LAST_DAY
