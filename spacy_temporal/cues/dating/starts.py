"""Where each event starts, on the calendar or on an anchor's axis, by its own time."""

import math
import re
from collections.abc import Iterable
from datetime import date, datetime
from fractions import Fraction
from typing import NamedTuple

from ...episodes import find_times
from ...reasoning.link import Mention
from ...times import Position, Timex, length_in_days, positions
from ...times.axes import calendar_position
from ...times.lengths import Length, read_length, shift
from ...times.timex import BIRTH, CALENDAR, NOTE
from .readings import How, OwnTime

Axes = dict[str, Position]
_MORE = frozenset({"more", "least"})
_LESS = frozenset({"less"})
# Without the note's time of day, a complaint of a few hours is taken to have begun that day.
_SAME_DAY = 6 / 24
_SLACK = {"month": 15.0, "year": 183.0}
_AGO, _FINER = "time ago", "finer calendar"
_PART = re.compile(r"\b(?:early|mid(?:dle)?|late|beginning|start|end)\b")
# Whoever says "as a child" has not been one for some years.
_CHILDHOOD, _LONG_AGO = re.compile(r"child|kid|infan|baby"), (-110 * 365, -3 * 365)
_ANYWHERE = frozenset({"between", "in", "around", "about"})
_COUNTED = re.compile(r"day|week|month|year|hour|ago")
_VAGUE = re.compile(r"few|several|couple|many|some|long|while|recent|\A[a-z]+s\b")


class Start(NamedTuple):
    """axes: Where the event starts. time: The mention that says so.
    is_at: It starts at that time, rather than before or after it.
    is_vague: The positions order the event, but are too rough to be given as dates.
    """

    axes: Axes
    time: Mention | None = None
    is_at: bool = False
    is_vague: bool = False

    @property
    def is_today(self) -> bool:
        return NOTE in self.axes and self.axes[NOTE][1:] == (0, 1)

    @property
    def is_ahead(self) -> bool:
        return NOTE in self.axes and self.axes[NOTE].earliest >= 1


def on_axes(found: Iterable[Position]) -> Axes:
    return {position.axis: position for position in found}


def note_day(note_date: date | None) -> Axes:
    return on_axes(positions(Timex("DATE", None, offset="P0D", anchor=NOTE), note_date))


def start_by(own: OwnTime, timex: Timex, said: str, note_date: date | None) -> Start:
    """`said` is the text of the time."""
    is_at = own.how in (How.AT, How.FOR)
    if own.how is How.SOON:
        days = length_in_days(timex) or (0, math.inf)
        window = (day._replace(latest=day.latest + days[1]) for day in note_day(note_date).values())
        return Start(on_axes(window), own.time)
    if own.direction or timex.type == "DURATION":
        axes, is_vague = _counted(own, timex, said, note_date)
        if is_at:
            axes = on_axes(positions(timex, note_date)) | axes
        return Start(axes, own.time, is_at and own.lead.isdisjoint(_MORE | _LESS), is_vague)
    # Something that went on "from 2010 to 2015" began in 2010.
    if timex.end_value and is_at and not (own.lead & _ANYWHERE or _COUNTED.search(said)):
        timex = Timex(timex.type, timex.value)
    axes = _as_dates(on_axes(positions(timex, note_date)), timex, said)
    if said.endswith(("ago", "back")) and (length := _length_in(said)):
        axes |= _as_said(length, length)
    if NOTE not in axes and BIRTH in axes and _CHILDHOOD.search(said):
        long_ago = Timex("DATE", None, bounds=(Position(NOTE, *_LONG_AGO),))
        axes |= on_axes(positions(long_ago, note_date))
    width = axes[CALENDAR].latest - axes[CALENDAR].earliest if CALENDAR in axes else 0
    is_rough = timex.anchor == BIRTH and width > 366 if timex.age else _VAGUE.search(said)
    is_vague = timex.value is None and bool(is_rough or (timex.anchor == BIRTH and not timex.age))
    return Start(opened(axes, own.how), own.time, is_at, is_vague)


def opened(axes: Axes, how: How) -> Axes:
    return on_axes(
        {
            How.BEFORE: Position(axis, -math.inf, earliest),
            How.BY: Position(axis, -math.inf, latest),
            How.FROM: Position(axis, earliest, math.inf),
            How.AFTER: Position(axis, latest, math.inf),
        }.get(how, Position(axis, earliest, latest))
        for axis, earliest, latest in axes.values()
    )


def _as_dates(axes: Axes, timex: Timex, said: str) -> Axes:
    """The calendar axis as it is reported. The finer reading still gives an order."""
    if CALENDAR not in axes:
        return axes
    _, earliest, latest = axes[CALENDAR]
    # Where "early March" ends is anyone's guess.
    if _PART.search(said) and (whole := calendar_position(timex.value, timex.end_value)):
        return axes | {CALENDAR: whole, _FINER: Position(_FINER, earliest, latest)}
    step = read_length(timex.offset)
    if step and abs(step.days()) <= _SAME_DAY and math.isclose(latest - earliest, 1, abs_tol=1e-6):
        return axes | {CALENDAR: Position(CALENDAR, round(earliest), round(earliest) + 1)}
    return axes


def _counted(own: OwnTime, timex: Timex, said: str, note_date: date | None) -> tuple[Axes, bool]:
    """The point that lies the time's length from its origin, and whether that length is vague."""
    end = on_axes(positions(own.origin, note_date)) if own.origin else note_day(note_date)
    now = note_date if isinstance(note_date, datetime) and not own.origin else None
    least = read_length(timex.value) if timex.type == "DURATION" else _length_in(said)
    if least:
        most = read_length(timex.end_value) or least
        late, early = (
            _moved(end, length.times(own.direction or -1), now) for length in (least, most)
        )
        axes = on_axes(Position(axis, early[axis].earliest, late[axis].latest) for axis in end)
        axes |= {} if own.origin else _as_said(least, most)
    elif days := length_in_days(timex):
        axes = on_axes(Position(a, low - days[1], high - days[0]) for a, low, high in end.values())
    else:
        axes = {}
    if own.how is How.WITHIN or own.lead & _LESS:
        axes = on_axes(axes[a]._replace(latest=end[a].latest) for a in end if a in axes)
    is_longer = own.how is How.BY or own.lead & _MORE or own.lead >= {"for", "over"}
    return opened(axes, How.BY if is_longer else How.AT), least is None


def _length_in(said: str) -> Length | None:
    """The length in "3 days ago" or "POD 3", read without the note around it."""
    found = find_times(said.replace("s/p", "later"))
    length = read_length(found[0].timex.offset) if len(found) == 1 else None
    return length and length._replace(amount=abs(length.amount))


def _as_said(least: Length, most: Length) -> Axes:
    """How long ago, unrounded: "a year" precedes "4 months" although both may fall in 2023."""
    slack = Length(Fraction(1, 4), least.unit).days()
    return {_AGO: Position(_AGO, -most.days() - slack, -least.days() + slack)}


def _moved(origin: Axes, length: Length, now: datetime | None) -> Axes:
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


def is_within(position: Position, axes: Axes) -> bool:
    other = axes.get(position.axis)
    return bool(other and other.earliest <= position.earliest and position.latest <= other.latest)
