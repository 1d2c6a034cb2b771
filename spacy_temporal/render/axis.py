"""A date axis on which a history of decades and a stay of days both have room.

It has a few zones. Each is linear, at a scale of its own.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import accumulate, count, pairwise
from math import log, sqrt
from typing import NamedTuple

from .wording import MONTHS

_MOST_ZONES = 3
# How much better the dates must fit two scales than one, in nats.
_LEAST_GAIN = 2.5
# The finest zone is most often the present illness.
_FINEST_ZONE_BONUS = 1.8
# Lengths along the axis are percentages of it.
_MARGIN = 4.0
_TICK_GAP = 11.0
_NARROWEST_RANGE = 2.6
_DAYS_IN = {"days": 1.0, "months": 30.4, "years": 365.25}
_TICK_STEPS = [
    *(("days", step) for step in (1, 2, 3, 5, 7, 14)),
    *(("months", step) for step in (1, 2, 3, 6)),
    *(("years", step) for step in (1, 2, 5, 10, 20, 50, 100, 500, 2000)),
]


class Tick(NamedTuple):
    x: float
    label: str
    # What the label leaves out, where that has changed: "Mar 2024" under "8".
    context: str


class Zone(NamedTuple):
    """The days from `start` up to `stop`, as ordinals, drawn from `left` to `right`."""

    start: int
    stop: int
    left: float
    right: float

    def x(self, day: float) -> float:
        return self.left + (self.right - self.left) * (day - self.start) / (self.stop - self.start)

    @property
    def days_per_tick(self) -> float:
        return _TICK_GAP * (self.stop - self.start) / (self.right - self.left)

    @property
    def tick_step(self) -> tuple[str, int]:
        fewest_days = self.days_per_tick
        fitting = ((unit, n) for unit, n in _TICK_STEPS if _DAYS_IN[unit] * n >= fewest_days)
        return next(fitting, _TICK_STEPS[-1])


class Axis:
    def __init__(self, days: Iterable[date]) -> None:
        ordinals = sorted({day.toordinal() for day in days})
        runs = _split(ordinals)
        runs[-1].append(ordinals[-1] + 1)  # the end of the last day
        shares = [sqrt(len(run)) for run in runs]
        shares[min(range(len(runs)), key=lambda i: _spacing(runs[i]))] *= _FINEST_ZONE_BONUS
        edges = [0.0, *accumulate(shares)]
        places = [_MARGIN + (100 - 2 * _MARGIN) * edge / edges[-1] for edge in edges]
        self.zones = [
            Zone(run[0], run[-1], *sides) for run, sides in zip(runs, pairwise(places), strict=True)
        ]

    def x(self, day: date, through: float = 0.5) -> float:
        """Where a day lies: its start, middle or end as `through` is 0, 0.5 or 1."""
        index = bisect_right(self.zones, day.toordinal(), key=lambda zone: zone.start) - 1
        return round(self.zones[max(index, 0)].x(day.toordinal() + through), 2)

    def extent(self, first: date, last: date) -> tuple[float, float]:
        """The sides of a range of days, wide enough to be seen."""
        left, right = self.x(first, 0), self.x(last, 1)
        missing = max(0.0, _NARROWEST_RANGE - (right - left)) / 2
        return round(left - missing, 2), round(right + missing, 2)

    def ticks(self) -> list[Tick]:
        ticks: list[Tick] = []
        # Where two zones meet there is room for one label, and the finer zone gets it.
        for zone in sorted(self.zones, key=lambda zone: zone.days_per_tick):
            unit, step = zone.tick_step
            for day in list(_tick_days(zone, unit, step)) or [date.fromordinal(zone.start)]:
                x = self.x(day, 0.5 if unit == "days" else 0)
                if all(abs(x - tick.x) >= 0.9 * _TICK_GAP for tick in ticks):
                    ticks.append(Tick(x, *_tick_words(day, unit)))
        return list(_without_repeats(sorted(ticks)))


def _tick_words(day: date, unit: str) -> tuple[str, str]:
    month, year = MONTHS[day.month - 1], str(day.year)
    words = {"days": (str(day.day), f"{month} {year}"), "months": (month, year)}
    return words.get(unit, (year, ""))


def _without_repeats(ticks: list[Tick]) -> Iterator[Tick]:
    said: list[str] = []
    for tick in ticks:
        words = tick.context.split()
        news = "" if words == said else " ".join(word for word in words if word not in said)
        yield tick._replace(context=tick.context if news.isdigit() else news)
        said = words


def _spacing(run: list[int]) -> float:
    return (run[-1] - run[0]) / (len(run) - 1)


def _misfit(run: list[int], first: int, last: int) -> float:
    """Minus the log likelihood of the dates, if they fell evenly between these two of them."""
    return (last - first) * log((run[last] - run[first]) / (last - first))


def _split(days: list[int]) -> list[list[int]]:
    """Cut where the density of dates changes most. Neighbouring runs share a day."""
    runs = [days.copy()]
    while len(runs) < _MOST_ZONES:
        cuts = [
            (_gain(run, cut), index, cut)
            for index, run in enumerate(runs)
            for cut in range(1, len(run) - 1)
        ]
        gain, index, cut = max(cuts, default=(0.0, 0, 0))
        if gain < _LEAST_GAIN:
            break
        runs[index : index + 1] = runs[index][: cut + 1], runs[index][cut:]
    return runs


def _gain(run: list[int], cut: int) -> float:
    last = len(run) - 1
    return _misfit(run, 0, last) - _misfit(run, 0, cut) - _misfit(run, cut, last)


def _tick_days(zone: Zone, unit: str, step: int) -> Iterator[date]:
    if unit == "days":
        yield from map(date.fromordinal, range(zone.start, zone.stop, step))
        return
    first, months = date.fromordinal(zone.start), step * (12 if unit == "years" else 1)
    for index in count((first.year * 12 + first.month - 1) // months * months, months):
        year, month = divmod(index, 12)
        if year > date.max.year or (year and date(year, month + 1, 1).toordinal() >= zone.stop):
            return
        if year and date(year, month + 1, 1) >= first:
            yield date(year, month + 1, 1)
