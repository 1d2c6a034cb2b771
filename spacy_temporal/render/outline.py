"""What every view shows of a note: its steps, and the groups of events beside them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from spacy.tokens import Doc, Span

from ..pipeline.mentions import EVENTS, TIMES, mention_of, read_group, span_at
from ..pipeline.timegraph import graph_of, linked_spans
from ..pipeline.timeline import Step
from ..pipeline.timex import period_of
from ..pipeline.when import OCCURRED, When, get_when, grounds_of
from ..reasoning.link import Mention
from .order import Place, arrange
from .wording import describe_bounds, describe_day, distinct, printable

UNPLACED = "unplaced"
GROUP_TITLES = {
    UNPLACED: "Order unknown",
    "planned": "Planned",
    "negated": "Negated",
    "hypothetical": "Hypothetical",
    "family": "Family history",
}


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
    def phrases(self) -> list[str]:
        """Its times as the note words them, where the dates don't say just the same."""
        return distinct(printable(time.text) for time in self.times if not self._respells(time))

    def _respells(self, time: Span) -> bool:
        period = period_of(time)
        if period is None or str(period[0].year) not in time.text:
            return False
        first, stop = period[0].date(), period[1] - timedelta.resolution
        return time._.timex.type == "DATE" and (first, stop.date()) == (self.earliest, self.latest)

    @property
    def conflicts(self) -> list[str]:
        times = (span_at(e.doc, m) for e in self.events if (m := grounds_of(e).conflict))
        return distinct(printable(time.text) for time in times if time is not None)


class Group(NamedTuple):
    kind: str
    title: str
    rows: list[Row]


class Outline:
    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self.text = doc.text
        self.timeline = doc._.timeline
        self.document_time: date | None = doc._.document_time
        self.times = read_group(doc, TIMES)
        linked = {m: span for m, span in linked_spans(doc).items() if m not in self.times}
        self.events = dict(sorted((linked | read_group(doc, EVENTS)).items()))
        self.event_ids, self.time_ids = _number(self.events, "E"), _number(self.times, "T")
        self.whens = {m: get_when(span) or When() for m, span in self.events.items()}
        self.steps = self._step_rows([step for step in self.timeline if step.events])
        self.groups = list(self._groups())

    @property
    def note_day(self) -> date | None:
        return self.document_time and date.fromordinal(self.document_time.toordinal())

    @property
    def dateline(self) -> str:
        return f"note dated {describe_day(self.note_day)}" if self.note_day else "no note date"

    @property
    def rows(self) -> list[Row]:
        return self.steps + [row for group in self.groups for row in group.rows]

    def labels_before(self, place: Place) -> list[str]:
        return [before.label for i in place.previous if (before := self.steps[i].place)]

    def _step_rows(self, steps: list[Step]) -> list[Row]:
        graph = graph_of(self.doc)
        starts = [graph.starts.get(mention_of(step.events[0])) for step in steps]
        doubted = [any(grounds_of(event).conflict for event in step.events) for step in steps]

        def precedes(i: int, j: int) -> bool:
            first, second = starts[i], starts[j]
            if first is not None and second is not None and graph.order.reach[first] >> second & 1:
                return True
            if doubted[i] or doubted[j]:
                return False
            latest, earliest = steps[i].latest, steps[j].earliest
            return latest is not None and earliest is not None and latest < earliest

        weights = [len(step.events) + bool(step.earliest and step.latest) for step in steps]
        return [
            Row(step.events, step.times, step.earliest, step.latest, place)
            for step, place in zip(steps, arrange(weights, precedes), strict=True)
        ]

    def _groups(self) -> Iterator[Group]:
        placed = {mention_of(event) for row in self.steps for event in row.events}
        members: dict[str, dict[tuple[date | None, date | None], list[Span]]] = {}
        for mention, when in self.whens.items():
            if mention not in placed:
                kind = UNPLACED if when.status == OCCURRED else when.status
                bounds = when.earliest, when.latest
                # "By the note's date" says nothing about what never happened to the patient.
                if kind not in (UNPLACED, "planned") and None in bounds:
                    bounds = None, None
                members.setdefault(kind, {}).setdefault(bounds, []).append(self.events[mention])
        for kind, title in GROUP_TITLES.items():
            if dated := members.get(kind):
                in_order = sorted(dated, key=lambda b: (b[0] or b[1] or date.max, b[1] or date.max))
                yield Group(kind, title, [Row(tuple(dated[b]), (), *b) for b in in_order])


def _number(mentions: Iterable[Mention], prefix: str) -> dict[Mention, str]:
    return {mention: f"{prefix}{n}" for n, mention in enumerate(sorted(mentions), start=1)}
