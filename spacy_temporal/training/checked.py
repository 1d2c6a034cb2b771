"""Corrected notes, and how a pipeline's histories compare with them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..doc.corpus_rows import set_note_id
from ..evaluation.histories import (
    Demand,
    ExpectedDate,
    ExpectedEvent,
    ExpectedHistory,
    HistoryScores,
)
from ..history import Event
from ..history.across_notes import merge_histories
from ..history.corrections import PatientCorrections
from ..history.event import OBSERVATION
from ..times.period import Period


class CorrectedNote(NamedTuple):
    id: str
    text: str
    day: date | None


class CorrectedPatient(NamedTuple):
    """The corrections hold for these notes as they stand."""

    notes: Sequence[CorrectedNote]
    corrections: PatientCorrections

    @property
    def checked(self) -> list[CorrectedNote]:
        return [note for note in self.notes if self.corrections.notes[note.id].is_checked]


def as_doc(nlp: Language, note: CorrectedNote) -> Doc:
    doc = nlp.make_doc(note.text)
    doc._.document_time = note.day
    set_note_id(doc, note.id)
    return doc


def score_patients(nlp: Language, patients: Iterable[CorrectedPatient]) -> HistoryScores:
    """All their notes are read, and what the checked ones mention is scored."""
    scores = HistoryScores()
    for patient in (each for each in patients if each.checked):
        docs = list(nlp.pipe(as_doc(nlp, note) for note in patient.notes))
        history, checked = merge_histories([doc._.history for doc in docs]), patient.checked
        days = (note.date.toordinal() for note in history.notes if note.date)
        today = date.fromordinal(max(days, default=1))
        wanted = _in_one_text(patient.corrections.events, checked)
        minor = (event for event in wanted if event.kind == OBSERVATION)
        expected = ExpectedHistory(
            "".join(note.text for note in checked),
            today,
            [_expected(event) for event in wanted if event.is_major],
            [(mention.start, mention.end) for event in minor for mention in event.mentions],
        )
        scores.add(expected, _in_one_text(history, checked))
    return scores


def _in_one_text(events: Iterable[Event], notes: Sequence[CorrectedNote]) -> list[Event]:
    lengths = accumulate((len(note.text) for note in notes), initial=0)
    starts = dict(zip((note.id for note in notes), lengths, strict=False))
    moved = (
        replace(
            event,
            mentions=tuple(
                m._replace(start=m.start + starts[m.note_id], end=m.end + starts[m.note_id])
                for m in event.mentions
                if m.note_id in starts
            ),
        )
        for event in events
    )
    return [event for event in moved if event.mentions]


def _expected(event: Event) -> ExpectedEvent:
    def dated(period: Period) -> ExpectedDate:
        return ExpectedDate(Demand.EXACT if period.is_closed else Demand.AGREE, period)

    end = dated(event.end)
    if not event.end.is_closed and event.ongoing is not None:
        end = ExpectedDate(Demand.ONGOING if event.ongoing else Demand.OVER)
    places = [(mention.start, mention.end) for mention in event.mentions]
    return ExpectedEvent(event.name, event.kind, event.status, dated(event.start), end, places)
