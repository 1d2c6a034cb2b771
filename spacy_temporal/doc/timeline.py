"""`doc._.timeline`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, overload

from spacy.tokens import Doc, Span

from ..history.event import OCCURRED
from ..reasoning.link import Mention
from ..reasoning.timeline import order_steps
from .document_time import get_document_time
from .mentions import EVENTS, TIMES, read_group
from .timegraph import graph_of, linked_spans
from .timex import get_timex, moments_of
from .when import When, get_when

Bounds = tuple[date | None, date | None]


@dataclass(frozen=True)
class TimelineStep:
    """Mentions that start at the same point of the timeline, in text order.

    `earliest` and `latest` bound that point, and are None where it is open.
    """

    events: tuple[Span, ...]
    times: tuple[Span, ...]
    earliest: date | None = None
    latest: date | None = None


@dataclass(frozen=True)
class Timeline(Sequence[TimelineStep]):
    """What happened to the patient, as steps in time order.

    `unplaced` has the events that happened and that nothing orders. `apart` has the planned,
    negated, hypothetical and family ones. Both are in text order.
    """

    _steps: tuple[TimelineStep, ...]
    unplaced: tuple[Span, ...]
    apart: tuple[Span, ...] = ()

    @overload
    def __getitem__(self, index: int) -> TimelineStep: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[TimelineStep, ...]: ...

    def __getitem__(self, index: int | slice) -> TimelineStep | tuple[TimelineStep, ...]:
        return self._steps[index]

    def __len__(self) -> int:
        return len(self._steps)


def get_timeline(doc: Doc) -> Timeline:
    listed, times = read_group(doc, EVENTS), read_group(doc, TIMES)
    events = {m: span for m, span in linked_spans(doc).items() if m not in times} | listed
    whens = {mention: get_when(span) or When() for mention, span in events.items()}
    occurred = {mention for mention, when in whens.items() if when.status == OCCURRED}
    note_day = day.toordinal() if (day := get_document_time(doc)) else math.inf

    def bounds(group: list[Mention]) -> Bounds:
        of_events = [(whens[m].earliest, whens[m].latest) for m in group if m in occurred]
        return _cover(of_events or [_days_of(times[m]) for m in group if m in times])

    def key(group: list[Mention]) -> tuple[Any, ...]:
        earliest, latest = bounds(group)
        to_note = {whens[m].to_note for m in group if m in occurred}
        rank = 0 if "BEFORE" in to_note else 2 if "OVERLAP" in to_note else 1
        day = earliest or latest
        return day.toordinal() if day else note_day, rank, group[0]

    dated = (m for m in occurred if whens[m].earliest and whens[m].latest)
    groups = order_steps(graph_of(doc), also=dated, key=key)
    steps = tuple(
        TimelineStep(
            tuple(events[m] for m in group if m in occurred),
            tuple(times[m] for m in group if m in times),
            *bounds(group),
        )
        for group in groups
        # The times of events that are set apart go with them.
        if not occurred.isdisjoint(group)
        or (events.keys().isdisjoint(group) and any(_is_a_point(times[m]) for m in group))
    )
    placed = {mention for group in groups for mention in group}
    return Timeline(
        steps,
        unplaced=tuple(span for m, span in listed.items() if m in occurred and m not in placed),
        apart=tuple(events[m] for m in sorted(events) if m not in occurred),
    )


def _is_a_point(time: Span) -> bool:
    """A duration or a frequency is no step on its own."""
    timex = get_timex(time)
    return timex is None or timex.type not in ("DURATION", "SET")


def _days_of(time: Span) -> Bounds:
    period = moments_of(time)
    return (period[0].date(), (period[1] - timedelta.resolution).date()) if period else (None, None)


def _cover(bounds: list[Bounds]) -> Bounds:
    """The range that holds all the closed ones or, if none is closed, all that are known."""
    bounds = [pair for pair in bounds if all(pair)] or bounds
    return (
        min((earliest for earliest, _ in bounds if earliest), default=None),
        max((latest for _, latest in bounds if latest), default=None),
    )
