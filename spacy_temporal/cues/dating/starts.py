"""Where each event starts, on the calendar or on an anchor's axis, by its own time."""

import math
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from typing import NamedTuple

from ...reasoning.link import Mention
from ...times import Position, Timex, length_in_days, positions
from ...times.axes import LAST_DAY, calendar_position
from ...times.lengths import Length, read_length, shift
from ...times.timex import BIRTH, CALENDAR, NOTE
from .own_times import OwnTime
from .reach import How

Axes = dict[str, Position]
_MORE = frozenset({"more", "least"})
_LESS = frozenset({"less"})
# Without the note's time of day, a complaint of a few hours is taken to have begun that day.
_SAME_DAY = 6 / 24
# "A year" is nearer than "18 months" and farther than "8 months".
_SLACK = {"month": 7.5, "year": 91.0}


class Start(NamedTuple):
    """axes: Where the event starts. time: The mention that says so.
    is_at: It starts at that time, rather than before or after it.
    is_vague: The positions order the event, but are too rough to be given as dates.
    """

    axes: Axes
    time: Mention | None = None
    is_at: bool = False
    is_vague: bool = False


def on_axes(found: Iterable[Position]) -> Axes:
    return {position.axis: position for position in found}


def note_day(note_date: date | None) -> Axes:
    return on_axes(positions(Timex("DATE", None, offset="P0D", anchor=NOTE), note_date))


def start_by(own: OwnTime, times: Mapping[Mention, Timex], note_date: date | None) -> Start:
    timex = times[own.time]
    if timex.type == "DURATION":
        return _start_of_stretch(own, times, note_date)
    axes = on_axes(positions(timex, note_date))
    first = calendar_position(timex.value)
    is_span = own.lead.isdisjoint({"between", "in", "around", "about"}) and not timex.anchor
    if own.how is How.AT and timex.end_value and first and is_span:
        axes = on_axes(positions(Timex(timex.type, timex.value), note_date))
    width = axes[CALENDAR].latest - axes[CALENDAR].earliest if CALENDAR in axes else 0
    is_vague = timex.value is None and timex.offset is None and timex.age is None and width > 7
    return Start(_opened(axes, own.how), own.time, own.how is How.AT, is_vague)


def _opened(axes: Axes, how: How) -> Axes:
    return on_axes(
        {
            How.BEFORE: Position(axis, -math.inf, earliest),
            How.BY: Position(axis, -math.inf, latest),
            How.FROM: Position(axis, earliest, math.inf),
            How.AFTER: Position(axis, latest, math.inf),
        }.get(how, Position(axis, earliest, latest))
        for axis, earliest, latest in axes.values()
    )


def _start_of_stretch(
    own: OwnTime, times: Mapping[Mention, Timex], note_date: date | None
) -> Start:
    timex = times[own.time]
    end = on_axes(positions(times[own.ends_at], note_date)) if own.ends_at else note_day(note_date)
    days = length_in_days(timex)
    if days is None:
        return Start({}, own.time, own.how is How.FOR)
    least, most = read_length(timex.value), read_length(timex.end_value or timex.value)
    now = note_date if isinstance(note_date, datetime) and not own.ends_at else None
    if least and most:
        late, early = (moved(end, length.times(-1), now) for length in (least, most))
        axes = on_axes(
            Position(axis, early[axis].earliest, late[axis].latest)
            for axis in early.keys() & late.keys()
        )
    else:
        axes = on_axes(Position(a, low - days[1], high - days[0]) for a, low, high in end.values())
    how = own.how
    if how is How.WITHIN or own.lead & _LESS:
        axes = on_axes(position._replace(latest=end[a].latest) for a, position in axes.items())
        how = How.WITHIN if how is How.FOR else how
    elif own.lead & _MORE or {"for", "over"} <= own.lead:
        how = How.BY
    return Start(_opened(axes, how), own.time, how is How.FOR, is_vague=least is None)


def moved(origin: Axes, length: Length, now: datetime | None = None) -> Axes:
    """The origin moved by a signed length, at the precision that the length's unit gives."""
    axes, days, slack = {}, length.days(), _SLACK.get(length.unit, 0.0)
    for axis, earliest, latest in origin.values():
        if latest - earliest > max(1, abs(days)):
            # A few days from some point of a month or a year are still that month or year.
            axes[axis] = origin[axis]
        elif axis == CALENDAR and latest - earliest <= 1 and (at := _dated(earliest, length, now)):
            axes[axis] = at
        elif abs(days) <= _SAME_DAY and latest - earliest == 1:
            axes[axis] = origin[axis]
        else:
            axes[axis] = Position(axis, earliest + days - slack, latest + days + slack)
    return axes


def _dated(day: float, length: Length, now: datetime | None) -> Position | None:
    return calendar_position(shift(date.fromordinal(int(day)), length, now))


def with_age(axes: Axes, present_age: Position | None) -> Axes:
    """Also the age at which it happened, so that "5 years ago" is ordered with "at age 12"."""
    if present_age is None or BIRTH in axes or NOTE not in axes:
        return axes
    _, earliest, latest = axes[NOTE]
    age = Position(BIRTH, present_age.earliest + earliest, present_age.latest + latest)
    return axes | {BIRTH: age}


def days_of(position: Position | None) -> tuple[date | None, date | None]:
    """The first and last day of a stretch of the calendar. None where it is open."""
    if position is None:
        return None, None
    _, earliest, latest = position
    return (
        date.fromordinal(math.floor(earliest)) if 1 <= earliest <= LAST_DAY else None,
        date.fromordinal(math.ceil(latest) - 1) if 1 < latest <= LAST_DAY + 1 else None,
    )
