"""The charts of patients with several notes, and their histories."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from chart_labels import expected_history
from chart_splits import CHARTS
from charts import Chart, read_charts
from spacy.language import Language

from spacy_temporal import History
from spacy_temporal.doc.corpus_rows import set_note_id
from spacy_temporal.evaluation.histories import ExpectedHistory
from spacy_temporal.history import Event

_HEADING = re.compile(r"\n=== note [^|]*\|([^|]*)\|.*\n")


class ChartNote(NamedTuple):
    """Its id is where it starts in the chart's text."""

    id: str
    day: date
    text: str


class Patient(NamedTuple):
    """`chart` has all the notes as one text, with their headings between them."""

    chart: Chart
    notes: list[ChartNote]

    @property
    def expected(self) -> ExpectedHistory:
        return expected_history(replace(self.chart, day=max(note.day for note in self.notes)))

    def read(self, nlp: Language) -> Iterator[History]:
        for note in self.notes:
            doc = nlp.make_doc(note.text)
            doc._.document_time = note.day
            set_note_id(doc, note.id)
            yield nlp(doc)._.history


def patients_of(split: str) -> Iterator[Patient]:
    for chart in read_charts(sorted((CHARTS / "patients" / split).glob("*.chart"))):
        headings = list(_HEADING.finditer(chart.text))
        starts = [0, *(heading.end() for heading in headings)]
        ends = [*(heading.start() for heading in headings), len(chart.text)]
        days = [chart.day, *(date.fromisoformat(heading[1].strip()) for heading in headings)]
        notes = zip(starts, ends, days, strict=True)
        yield Patient(chart, [ChartNote(str(a), day, chart.text[a:b]) for a, b, day in notes])


def in_chart(event: Event) -> Event:
    """With its mentions placed in the chart's text."""
    moved = (
        each._replace(start=each.start + int(each.note_id), end=each.end + int(each.note_id))
        for each in event.mentions
    )
    return replace(event, mentions=tuple(moved))
