"""`doc._.timeline`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import overload

from spacy.tokens import Doc, Span

from ..reasoning.timeline import order_steps
from .mentions import EVENTS, TIMES, read_group
from .timegraph import graph_of, linked_spans


@dataclass(frozen=True)
class Step:
    """Mentions that start at the same point of the timeline, in text order."""

    events: tuple[Span, ...]
    times: tuple[Span, ...]


@dataclass(frozen=True)
class Timeline(Sequence[Step]):
    """Steps in time order. `unplaced` has the events that no link orders."""

    _steps: tuple[Step, ...]
    unplaced: tuple[Span, ...]

    @overload
    def __getitem__(self, index: int) -> Step: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Step, ...]: ...

    def __getitem__(self, index: int | slice) -> Step | tuple[Step, ...]:
        return self._steps[index]

    def __len__(self) -> int:
        return len(self._steps)


def get_timeline(doc: Doc) -> Timeline:
    events, times = read_group(doc, EVENTS), read_group(doc, TIMES)
    spans = linked_spans(doc) | events
    groups = order_steps(graph_of(doc))
    steps = tuple(
        Step(
            events=tuple(spans[m] for m in group if m in events or m not in times),
            times=tuple(times[m] for m in group if m in times),
        )
        for group in groups
    )
    placed = {mention for group in groups for mention in group}
    return Timeline(steps, tuple(span for m, span in events.items() if m not in placed))
