"""The `history_mentions` component."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model, to_numpy
from thinc.types import Floats2d

from ..doc.history_labels import get_history_labels, has_partial_labels
from ..doc.history_rows import write_mentions
from ..doc.site import with_site
from ..history.names import whole_names
from ..history.reading import KINDS
from ..models.bio import count_classes, decode_mentions, encode_mentions
from ..models.cross_entropy import MASKED, cross_entropy, one_hot, softmax
from ..models.doc_text import text_of
from ..models.history_loss import DECISIONS
from ..models.mention_finder import PlacedWords
from .trainable import TemporalPipe

_Scored = tuple[PlacedWords, Floats2d]
_CLASSES = {kind: number for number, kind in enumerate(KINDS)}


class MentionFinder(TemporalPipe):
    """Find the whole names of problems, drugs, procedures and the rest, for `history_reader`."""

    def __init__(self, vocab: Vocab, model: Model, name: str = "history_mentions") -> None:
        super().__init__(vocab, model, name)

    def predict(self, docs: Iterable[Doc]) -> list[_Scored]:
        self.require_trained()
        notes = list(map(PlacedWords.of, docs))
        return list(zip(notes, self.model.predict(notes), strict=True))

    def set_annotations(self, docs: Iterable[Doc], scores: list[_Scored]) -> None:
        for note, logits in scores:
            probabilities = softmax(to_numpy(logits))
            rows = {}
            found = decode_mentions(probabilities, note.words, note.sentences)
            for mention in with_site(note.doc, whole_names(text_of(note.doc), found)):
                first, last = np.searchsorted(note.words[:, 0], mention)
                rows[mention] = round(1 - float(probabilities[first:last, 0].min(initial=1)), 4)
            write_mentions(note.doc, rows)

    def training_input(self, example: Example) -> PlacedWords:
        is_labelled = get_history_labels(example.reference) is not None
        return (PlacedWords.of if is_labelled else PlacedWords.none)(example.predicted)

    def get_loss(self, examples: Iterable[Example], scores: list[_Scored]) -> tuple[float, Any]:
        total, gradients = 0.0, []
        for example, (note, logits) in zip(examples, scores, strict=True):
            labels = get_history_labels(example.reference) or []
            # A mention without a kind gets a class past the last, which masks its words.
            kinds = {
                each[:2]: _CLASSES.get(each.answers.get("kind", ""), len(KINDS)) for each in labels
            }
            classes = encode_mentions(kinds, note.words)
            if has_partial_labels(example.reference):
                classes[classes == 0] = MASKED
            truths = one_hot(classes, logits.shape[1])
            probabilities = softmax(to_numpy(logits))
            gradient, loss = cross_entropy(probabilities, truths, 1 / DECISIONS, normalize=False)
            gradients.append(self.model.ops.asarray2f(gradient))
            total += loss
        return total, gradients

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        self.model.set_dim("nO", count_classes(len(KINDS)))
        self.model.initialize()
