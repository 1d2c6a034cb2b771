"""One line of a timeline."""

from dataclasses import dataclass
from datetime import date, timedelta

from spacy.tokens import Span

from ..pipeline.mentions import span_at
from ..pipeline.timex import period_of
from ..pipeline.when import grounds_of
from .order import Place
from .wording import describe_bounds, distinct, printable


@dataclass(frozen=True)
class Row:
    """A step, which has a `place`, or the events of a group that have the same dates."""

    events: tuple[Span, ...]
    times: tuple[Span, ...]
    earliest: date | None
    latest: date | None
    place: Place | None = None

    @property
    def dates(self) -> str:
        return describe_bounds(self.earliest, self.latest)

    @property
    def alike(self) -> list[list[Span]]:
        """Its events, with those that would read the same in one list."""
        lists: dict[tuple[str, bool], list[Span]] = {}
        for event in self.events:
            look = printable(event.text).casefold(), bool(grounds_of(event).conflict)
            lists.setdefault(look, []).append(event)
        return list(lists.values())

    @property
    def phrases(self) -> list[str]:
        """Its times as the note words them, where the dates don't say just the same."""
        telling = (t for t in self.times if not self._respells(t) and not is_frequency(t))
        return distinct(printable(time.text) for time in telling)

    def _respells(self, time: Span) -> bool:
        period = period_of(time)
        if period is None or str(period[0].year) not in time.text:
            return False
        first, last = period[0].date(), (period[1] - timedelta.resolution).date()
        shown = (first, last), (None, last), (first, None)
        return time._.timex.type == "DATE" and (self.earliest, self.latest) in shown

    @property
    def conflicts(self) -> list[str]:
        times = (span_at(e.doc, m) for e in self.events if (m := grounds_of(e).conflict))
        return distinct(printable(time.text) for time in times if time is not None)


def is_frequency(time: Span) -> bool:
    return time._.timex is not None and time._.timex.type == "SET"
