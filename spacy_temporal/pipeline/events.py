"""The `temporal_events` component."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model, to_numpy
from thinc.types import Floats2d

from ..doc.mentions import (
    EVENTS,
    TIMES,
    check_mention_count,
    is_callers,
    mention_of,
    read_group,
    set_ours,
    span_at,
)
from ..doc.site import is_ignored
from ..models.bio import count_classes, decode_mentions, encode_mentions, tag_distributions
from ..models.cross_entropy import cross_entropy, softmax
from ..models.doc_text import text_of
from ..models.tagger import NoteWords
from ..text.sentences import sentence_numbers
from .trainable import TemporalPipe

_DETERMINERS = {"the", "his", "their"}
_UNLABELLED = "EVENT"
_WORDS_IN_A_FULL_NOTE = 400
_HUGE, _PART = 110_000, 10_000  # tokens
_Scored = tuple[NoteWords, Floats2d]


def _trimmed(span: Span | None) -> Span | None:
    """A verb can take its object's determiner along, as in "ice the" knee. Blanks are no event."""
    read = text_of(span.doc)[span.start_char : span.end_char] if span else ""
    if span and (not any(map(str.isalnum, read)) or is_ignored(span.doc, mention_of(span))):
        return None
    if span and span[-1].text in _DETERMINERS:
        return Span(span.doc, span.start, span.end - 1, span.label)
    return span


class EventTagger(TemporalPipe):
    """Find events, unless the caller has set them. A gold event with no label may take any."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str = "temporal_events",
        *,
        scorer: Callable | None = None,
    ) -> None:
        super().__init__(vocab, model, name, labels=[])
        self.scorer = scorer

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg["labels"])

    @property
    def label_data(self) -> list[str]:
        return list(self.labels)

    def predict(self, docs: Iterable[Doc]) -> list[_Scored]:
        self.require_trained()
        notes = [NoteWords.of(doc) for doc in docs if not is_callers(doc, EVENTS)]
        for note in notes:
            self._refuse_early(note.doc)
        return list(zip(notes, self.model.predict(notes), strict=True))

    def _refuse_early(self, doc: Doc) -> None:
        """Count a huge note's events part by part, before all its vectors take their memory."""
        count = 0
        for start in range(0, len(doc), _PART) if len(doc) > _HUGE else ():
            part = doc[start : start + _PART]
            spaces = [bool(token.whitespace_) for token in part]
            count += len(self(Doc(doc.vocab, [t.text for t in part], spaces)).spans[EVENTS])
            check_mention_count(count)

    def set_annotations(self, docs: Iterable[Doc], scores: list[_Scored]) -> None:
        for (doc, offsets), logits in scores:
            sentences = sentence_numbers(text_of(doc), offsets[:, 0].tolist())
            found = decode_mentions(softmax(to_numpy(logits)), offsets, sentences)
            times = read_group(doc, TIMES).values()
            in_times = {i for time in times for i in range(time.start, time.end)}
            spans = (_trimmed(span_at(doc, at, [self.labels[label]])) for at, label in found)
            set_ours(
                doc,
                EVENTS,
                (s for s in spans if s and not in_times.issuperset(range(s.start, s.end))),
            )

    def training_input(self, example: Example) -> NoteWords:
        return NoteWords.of(example.predicted)

    def get_loss(self, examples: Iterable[Example], scores: list[_Scored]) -> tuple[float, Any]:
        total, gradients = 0.0, []
        for example, (note, logits) in zip(examples, scores, strict=True):
            classes = encode_mentions(self._gold(example.reference), note.offsets)
            probabilities = softmax(to_numpy(logits))
            truths = tag_distributions(classes, probabilities)
            gradient, loss = cross_entropy(probabilities, truths, full_size=_WORDS_IN_A_FULL_NOTE)
            gradients.append(self.model.ops.asarray2f(gradient))
            total += loss
        return total, gradients

    def _gold(self, reference: Doc) -> dict[tuple[int, int], int] | None:
        if EVENTS not in reference.spans:
            return None
        events = read_group(reference, EVENTS)
        labels = {mention: span.label_ for mention, span in events.items()}
        known = [*self.labels, ""]
        if unknown := sorted(set(labels.values()) - set(known)):
            raise ValueError(
                f'"{unknown[0]}" is not a label of the component "{self.name}". Use one of '
                f"{', '.join(self.labels)}, or initialise the component anew on this corpus."
            )
        return {mention: known.index(label) for mention, label in labels.items()}

    def add_label(self, label: str) -> int:
        if label in self.labels:
            return 0
        if self.model.has_dim("nO"):
            raise ValueError(
                f'"{self.name}" has weights already. Add "{label}" before initialising.'
            )
        self.cfg["labels"] = [*self.labels, label]
        return 1

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
    ) -> None:
        validate_get_examples(get_examples, "EventTagger.initialize")
        if labels is None:
            groups = (read_group(example.reference, EVENTS) for example in get_examples())
            added = () if self.model.has_dim("nO") else self.labels
            found = {span.label_ for group in groups for span in group.values()}
            labels = sorted(found.union(added) - {""}) or [_UNLABELLED]
        self.initialize_model(count_classes(len(labels)))
        self.cfg["labels"] = list(labels)
