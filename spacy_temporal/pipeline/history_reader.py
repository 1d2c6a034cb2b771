"""The `history_reader` component."""

import random
import zlib
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model, to_numpy
from thinc.types import Floats2d

from ..doc.document_time import get_document_time
from ..doc.history_labels import get_history_labels
from ..doc.history_rows import read_mentions, write_events
from ..doc.mention_dates import (
    mark_borrowed,
    read_mention_dates,
    were_read_from,
    write_mention_dates,
)
from ..doc.mentions import EVENTS, TIMES, check_mention_count, is_callers, read_group
from ..doc.site import site_terms
from ..history.assembly import UNCALIBRATED, Assembled, assemble
from ..history.calendar import Calendar
from ..history.event import ALLERGY, FAMILY, MEDICATION, NEGATED, OCCURRED, PLANNED, START, Event
from ..history.mention_dates import MentionDate, date_mention
from ..history.reading import (
    BEFORE,
    CERTAIN,
    RELATIONS,
    STATUSES,
    NoteReading,
    Reading,
    Target,
    TimeLink,
    certain,
)
from ..history.site import Term
from ..history.status_cues import Cued, read_cues
from ..hosts.flags import all_flags, flagged_status, hosts_sections
from ..models.doc_text import text_of
from ..models.history_choices import COLUMNS, Chances
from ..models.history_loss import HistoryTargets
from ..models.note_items import BASE, NoteItems, note_items
from ..reasoning.link import Mention
from ..times.timex import BIRTH
from .embedded import shipped_pipeline
from .times import phrases_of
from .trainable import TemporalPipe

_LEAST_CHANCE = 0.03
# So that the head also learns to do without the cues, which fail on some layouts.
_WITHOUT_CUES = 0.2
_WITHOUT_A_CUE = 1.5  # off the logit
_NAMESAKES = 0.9
_HEADS = ("temporal_encoder", "history_mentions", "history_reader")


class Prediction(NamedTuple):
    """others: The tagger's events that touch none of the history's mentions.

    is_given: The `events` are the caller's or a host's, and not the tagger's.
    """

    reading: NoteReading
    others: list[Reading]
    events: Mapping[Mention, Span]
    is_given: bool


class HistoryReader(TemporalPipe):
    """Read each mention's kind, status, role and times, and merge them into `doc._.history`.

    Where the caller or a host has set the events, the history holds those and no others.
    """

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str = "history_reader",
        *,
        loss: Callable,
        scorer: Callable | None = None,
    ) -> None:
        super().__init__(vocab, model, name, score_weights=list(UNCALIBRATED))
        self.loss = loss
        self.scorer = scorer

    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        self.require_trained()
        return [self._predict(doc) for doc in docs]

    def _predict(self, doc: Doc) -> Prediction:
        events, found = read_group(doc, EVENTS), read_mentions(doc)
        is_given = is_callers(doc, EVENTS)
        # The other mentions stay in view, because they show what a date belongs to.
        named = sorted([*events, *_apart_from(found, events)] if is_given else found)
        unnamed = [] if is_given else _apart_from(events, found)
        check_mention_count(len(named) + len(unnamed))
        reading = self._read(doc, named, events)
        for mention, each in zip(named, reading.mentions, strict=True):
            each.is_given = is_given and mention in events
            each.score = 1.0 if each.is_given else found[mention]
        _follow_site(reading, site_terms(doc))
        # Words such as "resolved" are read apart: the history is less right with them in view.
        others = (
            self._read(doc, sorted(named + unnamed), events, {*unnamed}).mentions if unnamed else []
        )
        others = [each for each in others if (each.start, each.end) not in found]
        return Prediction(reading, others, events, is_given)

    def _read(
        self,
        doc: Doc,
        mentions: Sequence[Mention],
        events: Mapping[Mention, Span],
        only: Container[Mention] | None = None,
    ) -> NoteReading:
        cued = read_cues(text_of(doc), mentions, hosts_sections(events))
        note = note_items(doc, phrases_of(doc), mentions, (cue.status for cue in cued), only)
        [numbers] = self.model.predict([note])
        reading = _as_reading(note, torch.as_tensor(to_numpy(numbers)))
        for mention, each, cue in zip(mentions, reading.mentions, cued, strict=True):
            _follow_cue(each, cue)
            if mention in events:
                _follow_host(each, events[mention])
        return reading

    def set_annotations(self, docs: Iterable[Doc], scores: list[Prediction]) -> None:
        for doc, (reading, others, spans, is_given) in zip(docs, scores, strict=True):
            calendar = Calendar(reading)
            assembled = assemble(reading, calendar)
            events = [
                replace(each.event, score=each.score(self.cfg["score_weights"]))
                for each in assembled
                if not is_given or any(mention.is_given for mention in each.mentions)
            ]
            write_events(doc, events, calendar.anchored(BIRTH))
            dates = _dates(doc, spans, assembled, others, calendar)
            write_mention_dates(doc, dates, _checksum(doc, spans))

    def training_input(self, example: Example) -> NoteItems:
        mentions = [(each.start, each.end) for each in get_history_labels(example.reference) or ()]
        doc, has_cues = example.predicted, random.random() > _WITHOUT_CUES
        cued = (cue.status if has_cues else None for cue in read_cues(text_of(doc), mentions, {}))
        return note_items(doc, phrases_of(doc), mentions, cued)

    def get_loss(
        self, examples: Iterable[Example], scores: list[tuple[NoteItems, Floats2d]]
    ) -> tuple[float, Any]:
        total, gradients = 0.0, []
        for example, (note, numbers) in zip(examples, scores, strict=True):
            truths = HistoryTargets(note, get_history_labels(example.reference) or [])
            gradient, loss = self.loss(to_numpy(numbers), truths)
            gradients.append(self.model.ops.asarray2f(gradient))
            total += loss
        return total, gradients

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        self.cfg["score_weights"] = list(UNCALIBRATED)
        self.model.set_dim("nO", 1)
        self.model.initialize()


def mention_dates(doc: Doc) -> dict[Mention, MentionDate]:
    """What the heads say of the Doc's events. Where none has read them, the shipped ones do."""
    events = read_group(doc, EVENTS)
    if events and not were_read_from(doc, _checksum(doc, events)):
        for name in _HEADS:
            shipped_pipeline().get_pipe(name)(doc)
        mark_borrowed(doc)
    return read_mention_dates(doc) if events else {}


def _checksum(doc: Doc, events: Mapping[Mention, Span]) -> int:
    inputs = list(events), all_flags(events), get_document_time(doc), len(text_of(doc))
    return zlib.crc32(repr(inputs).encode())


def _apart_from(mentions: Iterable[Mention], others: Iterable[Mention]) -> list[Mention]:
    taken = {position for other in others for position in range(*other)}
    return [mention for mention in mentions if taken.isdisjoint(range(*mention))]


def _dates(
    doc: Doc,
    events: Iterable[Mention],
    assembled: Iterable[Assembled],
    others: Iterable[Reading],
    calendar: Calendar,
) -> dict[Mention, MentionDate]:
    """Each event as the mention that has its words was read."""
    read: list[tuple[Reading, Event | None]] = [(each, None) for each in others]
    read += ((mention, each.event) for each in assembled for mention in each.mentions)
    exact = {(pair[0].start, pair[0].end): pair for pair in read}
    touching = {position: pair for place, pair in exact.items() for position in range(*place)}
    times = {position: time for time in read_group(doc, TIMES) for position in range(*time)}
    dates = {}
    for start, end in events:
        last_first = (touching[p] for p in reversed(range(start, end)) if p in touching)
        mention, event = exact.get((start, end)) or next(last_first)
        found = date_mention(mention, event, text_of(doc)[start:end], calendar)
        # A phrase may be a part of a time: one end of a range, or a day without its hour.
        if found.start and (time := found.start.time):
            found = found._replace(start=found.start._replace(time=times.get(time[1] - 1, time)))
        dates[start, end] = found
    return dates


def _as_reading(note: NoteItems, numbers: torch.Tensor) -> NoteReading:
    text = text_of(note.doc)
    if not note.mentions:
        return NoteReading(text, note.times, [], {}, {})
    chances = Chances.of(numbers, note)
    mentions = [
        Reading(*mention, {question: logits[columns] for question, columns in COLUMNS.items()})
        for mention, logits in zip(note.mentions, chances.answers.tolist(), strict=True)
    ]
    links, no_base = chances.links.numpy(), chances.no_link[:, -1].tolist()
    bases: dict[int, Target] = {}
    for row, column in np.argwhere(links > _LEAST_CHANCE).tolist():
        (source, target), chance = note.links[row, :2].tolist(), float(links[row, column])
        if source < len(mentions) and column != BASE:
            relation, time = RELATIONS[column], note.target(target)
            relation = BEFORE if relation == START and note.times.is_upper_bound(time) else relation
            mentions[source].links.append(TimeLink(relation, time, chance))
        elif source >= len(mentions) and column == BASE and chance > no_base[source]:
            bases[source - len(mentions)], no_base[source] = note.target(target), chance
    pair_chances = chances.pair_logits.sigmoid().numpy()
    rows = np.flatnonzero(pair_chances > _LEAST_CHANCE)
    pairs = map(tuple, note.pairs[rows, :2].tolist())
    same: Any = dict(zip(pairs, pair_chances[rows].tolist(), strict=True))
    return NoteReading(text, note.times, mentions, bases, same)


def _follow_cue(reading: Reading, cue: Cued) -> None:
    """In a short note, the model is apt to take an illness for denied, or for a relative's."""
    logits = dict(zip(STATUSES, reading.logits["status"], strict=True))
    for status in {NEGATED, FAMILY} - cue.near:
        logits[status] -= _WITHOUT_A_CUE
    if cue.is_whose_settled:
        logits[FAMILY] = CERTAIN if cue.status == FAMILY else -CERTAIN
    reading.cued_status = cue.status
    reading.logits = {**reading.logits, "status": list(logits.values())}


def _follow_site(reading: NoteReading, terms: Mapping[Mention, Term]) -> None:
    """A site's term has its kind, and is one event under all its names unless the dates differ."""
    same = dict(reading.same)
    last: dict[str, list[int]] = {}
    for index, each in enumerate(reading.mentions):
        if term := terms.get((each.start, each.end)):
            # The model knows better whether a drug is taken or is an allergy.
            if term.kind and (term.kind, each.answer("kind")) != (MEDICATION, ALLERGY):
                given = {"kind": certain("kind", term.kind), "weight": certain("weight", "major")}
                each.logits, each.score = {**each.logits, **given}, 1.0
            same |= {(other, index): _NAMESAKES for other in last.get(term.name, [])[-20:]}
            last.setdefault(term.name, []).append(index)
    reading.same = same


def _follow_host(reading: Reading, span: Span) -> None:
    ours = reading.answer("status")
    theirs = flagged_status(ours, span)
    # A host can only call an allergy negated or hypothetical.
    if theirs != ours and reading.answer("kind") != ALLERGY:
        outcome = {"outcome": certain("outcome", theirs)} if theirs in (OCCURRED, PLANNED) else {}
        reading.logits = {**reading.logits, "status": certain("status", theirs), **outcome}
