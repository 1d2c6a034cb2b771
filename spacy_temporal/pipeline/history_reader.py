"""The `history_reader` component."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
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

from ..cues.status import find_statuses
from ..doc_text import text_of
from ..history.assembly import UNCALIBRATED, assemble
from ..history.event import ALLERGY, MEDICATION, OCCURRED, PLANNED
from ..history.reading import RELATIONS, NoteReading, Reading, Target, TimeLink, certain
from ..history.site import Term
from ..models.history_choices import COLUMNS, Chances
from ..models.history_loss import HistoryTargets
from ..models.note_items import BASE, NoteItems, note_items
from ..reasoning.link import Mention
from ..text.lines import with_own_lines
from .history_labels import get_history_labels
from .history_rows import MentionRow, read_mentions, write_events, write_mentions
from .limits import check_mention_count
from .mentions import EVENTS, is_callers, read_group
from .site import site_terms
from .status import flagged_status
from .times import phrases_of
from .trainable import TemporalPipe
from .whose import settle_whose

_LEAST_CHANCE = 0.03
# So that the head also learns to do without the rules, which fail on some layouts.
_WITHOUT_RULES = 0.2
_NAMESAKES = 0.9


class Prediction(NamedTuple):
    """`given` are the caller's or the host's events, if they have any say."""

    reading: NoteReading
    given: Mapping[Mention, Span] | None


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
        return [self._read(doc) for doc in docs]

    def _read(self, doc: Doc) -> Prediction:
        given = read_group(doc, EVENTS) if is_callers(doc, EVENTS) else None
        found = read_mentions(doc)
        # The other mentions stay in view, because they show what a date belongs to.
        mentions = sorted([*(given or ()), *_apart_from(found, given or ())])
        note = _items(doc, mentions, with_rules=True)
        [numbers] = self.model.predict([note])
        reading = _as_reading(note, torch.as_tensor(to_numpy(numbers)))
        settle_whose(reading)
        for mention, each in zip(mentions, reading.mentions, strict=True):
            if given and mention in given:
                each.is_given = True
                _follow_host(each, given[mention])
            else:
                each.score = found[mention].score
        _follow_site(reading, site_terms(doc))
        return Prediction(reading, given)

    def set_annotations(self, docs: Iterable[Doc], scores: list[Prediction]) -> None:
        for doc, (reading, given) in zip(docs, scores, strict=True):
            assembled, birth = assemble(reading)
            events = [
                replace(each.event, score=each.score(self.cfg["score_weights"]))
                for each in assembled
                if given is None or any(mention.is_given for mention in each.mentions)
            ]
            write_events(doc, events, birth)
            rows = {
                (m.start, m.end): MentionRow(m.score, m.answer("status")) for m in reading.mentions
            }
            write_mentions(doc, rows)

    def training_input(self, example: Example) -> NoteItems:
        mentions = [(each.start, each.end) for each in get_history_labels(example.reference) or ()]
        return _items(example.predicted, mentions, with_rules=random.random() > _WITHOUT_RULES)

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


def _apart_from(mentions: Iterable[Mention], others: Iterable[Mention]) -> list[Mention]:
    taken = {position for other in others for position in range(*other)}
    return [mention for mention in mentions if taken.isdisjoint(range(*mention))]


def _items(doc: Doc, mentions: Sequence[Mention], *, with_rules: bool) -> NoteItems:
    text, times = with_own_lines(text_of(doc)), phrases_of(doc)
    check_mention_count(len(mentions))
    statuses: list[str | None] = [None] * len(mentions)
    if with_rules:
        statuses = [status.name for status in find_statuses(text, mentions)]
    return note_items(doc, text_of(doc), times, mentions, statuses)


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
            mentions[source].links.append(TimeLink(RELATIONS[column], note.target(target), chance))
        elif source >= len(mentions) and column == BASE and chance > no_base[source]:
            bases[source - len(mentions)], no_base[source] = note.target(target), chance
    pair_chances = chances.pair_logits.sigmoid().numpy()
    rows = np.flatnonzero(pair_chances > _LEAST_CHANCE)
    pairs = map(tuple, note.pairs[rows, :2].tolist())
    same: Any = dict(zip(pairs, pair_chances[rows].tolist(), strict=True))
    return NoteReading(text, note.times, mentions, bases, same)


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
