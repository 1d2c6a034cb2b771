"""A note's mentions as `timeline` writes them: its steps, and then the events that have none."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from spacy.tokens import Doc, Span

from ..doc.mentions import EVENTS, TIMES, mention_of, read_group
from ..doc.timegraph import graph_of, linked_spans
from ..doc.timeline import TimelineStep
from ..doc.when import When, get_when, grounds_of
from ..history.event import OCCURRED
from ..reasoning.link import Mention
from ..text.sentences import sentence_numbers
from .order import StepPlace, arrange

Bounds = tuple[date | None, date | None]
UNPLACED = "unplaced"
_GROUPS = (UNPLACED, "planned", "negated", "hypothetical", "family")


class TimelineRow(NamedTuple):
    """A step, which has a `place`, or the events of a group that have the same dates."""

    events: tuple[Span, ...]
    times: tuple[Span, ...]
    earliest: date | None
    latest: date | None
    place: StepPlace | None = None


class MentionTable:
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

    @property
    def note_day(self) -> date | None:
        return self.document_time and date.fromordinal(self.document_time.toordinal())

    @property
    def rows(self) -> list[TimelineRow]:
        return [*self.steps, *self._unplaced_rows()]

    def labels_before(self, place: StepPlace) -> list[str]:
        return [before.label for i in place.previous if (before := self.steps[i].place)]

    def _step_rows(self, steps: list[TimelineStep]) -> list[TimelineRow]:
        graph = graph_of(self.doc)
        starts = [graph.starts.get(mention_of(step.events[0])) for step in steps]
        doubted = [any(grounds_of(event).conflict for event in step.events) for step in steps]

        def precedes(i: int, j: int) -> bool:
            first, second = starts[i], starts[j]
            if first is not None and second is not None and graph.order.reaches(first, second):
                return True
            if doubted[i] or doubted[j]:
                return False
            latest, earliest = steps[i].latest, steps[j].earliest
            return latest is not None and earliest is not None and latest < earliest

        weights = [len(step.events) + bool(step.earliest and step.latest) for step in steps]
        return [
            TimelineRow(step.events, step.times, *self._telling(step.earliest, step.latest), place)
            for step, place in zip(steps, arrange(weights, precedes), strict=True)
        ]

    def _telling(self, earliest: date | None, latest: date | None) -> Bounds:
        """All that happened did so by the note's date, and all plans are for later."""
        says_nothing = {earliest, latest} == {None, self.note_day}
        return (None, None) if says_nothing else (earliest, latest)

    def _unplaced_rows(self) -> Iterator[TimelineRow]:
        placed = {mention_of(event) for row in self.steps for event in row.events}
        own_times = self._own_times([mention for mention in self.events if mention not in placed])
        members: dict[str, dict[tuple[Bounds, tuple[Mention, ...]], list[Span]]] = {}
        for mention, times in own_times.items():
            when = self.whens[mention]
            kind = UNPLACED if when.status == OCCURRED else when.status
            bounds = self._telling(when.earliest, when.latest)
            # A limit on one side says little about what never happened to the patient.
            if kind not in (UNPLACED, "planned") and None in bounds:
                bounds = None, None
            alike = members.setdefault(kind, {}).setdefault((bounds, times), [])
            alike.append(self.events[mention])
        for kind in _GROUPS:
            rows = [
                TimelineRow(tuple(events), tuple(self.times[time] for time in times), *bounds)
                for (bounds, times), events in members.get(kind, {}).items()
            ]
            yield from sorted(rows, key=lambda r: (r.earliest or r.latest or date.max, not r.times))

    def _own_times(self, events: list[Mention]) -> dict[Mention, tuple[Mention, ...]]:
        """For each event, the times of its sentence that start with it."""
        graph, mentions = graph_of(self.doc), [*self.times, *events]
        numbers = sentence_numbers(self.text, (start for start, _ in mentions))
        points = {
            mention: (number, graph.order.instant_of(graph.starts[mention]))
            for mention, number in zip(mentions, numbers, strict=True)
            if mention in graph.starts
        }
        times_at: dict[object, tuple[Mention, ...]] = {}
        for time, span in self.times.items():
            if time in points and not (span._.timex and span._.timex.type == "SET"):
                times_at[points[time]] = (*times_at.get(points[time], ()), time)
        return {event: times_at.get(points.get(event), ()) for event in events}


def _number(mentions: Iterable[Mention], prefix: str) -> dict[Mention, str]:
    return {mention: f"{prefix}{n}" for n, mention in enumerate(sorted(mentions), start=1)}
