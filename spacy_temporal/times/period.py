"""Stretches of whole days, which is how dates are given to users."""

from datetime import date
from math import ceil, floor
from typing import NamedTuple

from .axes import LAST_DAY, calendar_position, positions
from .timex import CALENDAR, Position, Timex


class Period(NamedTuple):
    """The first and last day on which something can have happened. None where that is open."""

    earliest: date | None = None
    latest: date | None = None

    def __str__(self) -> str:
        return str(self.day or f"{self.earliest or ''}..{self.latest or ''}")

    @property
    def day(self) -> date | None:
        return self.earliest if self.earliest == self.latest else None

    @property
    def is_closed(self) -> bool:
        return None not in self

    @property
    def ends(self) -> tuple[date, date]:
        """Those of a closed period."""
        assert self.earliest is not None
        assert self.latest is not None
        return self.earliest, self.latest

    def precedes(self, other: "Period") -> bool:
        return bool(self.latest and other.earliest and self.latest < other.earliest)

    def excludes(self, other: "Period") -> bool:
        return self.precedes(other) or other.precedes(self)

    def within(self, other: "Period") -> "Period":
        """What the two have in common. They must not exclude each other."""
        return Period(
            max(filter(None, (self.earliest, other.earliest)), default=None),
            min(filter(None, (self.latest, other.latest)), default=None),
        )


OPEN = Period()


def days_of(position: Position | None) -> Period:
    if position is None:
        return OPEN
    _, earliest, latest = position
    return Period(
        date.fromordinal(floor(earliest)) if 1 <= earliest <= LAST_DAY else None,
        date.fromordinal(ceil(latest) - 1) if 1 < latest <= LAST_DAY + 1 else None,
    )


def period_of(timex: Timex, note_date: date | None = None) -> Period:
    found = positions(timex, note_date)
    return days_of(found[0]) if found and found[0].axis == CALENDAR else OPEN


def as_origin(period: Period) -> Timex:
    """A closed period as a time to count from."""
    first, last = period.ends
    for size in map(len, ("2024-03-15", "2024-03", "2024")):
        if days_of(calendar_position(value := first.isoformat()[:size])) == period:
            return Timex("DATE", value)
    position = Position(CALENDAR, first.toordinal(), last.toordinal() + 1)
    return Timex("DATE", None, bounds=(position,))
