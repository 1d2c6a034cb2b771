"""The `tlink_classifier` component."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model, to_numpy
from thinc.types import Floats2d

from ..doc.candidates import CandidateGenerator
from ..doc.link_rows import read_scheme
from ..doc.pairs import choose_pairs, require_scheme, write_answers
from ..doc.soft_labels import get_soft_labels
from ..doc.timegraph import graph_of
from ..models.cross_entropy import MASKED, Floats, softmax
from ..models.note_pairs import NotePairs
from ..models.psl import LinkTargets
from ..reasoning.scheme import Scheme
from ..reasoning.schemes import DEFAULT_SCHEME
from .trainable import TemporalPipe


class TLinkClassifier(TemporalPipe):
    """Label each candidate pair of mentions.

    It learns from the gold links and, with `closure`, from what they entail. Any other pair is an
    example of the label `unannotated` or, if that is None, is masked. An answer that scores under
    `min_score` gives no link.
    """

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str = "tlink_classifier",
        *,
        candidates: CandidateGenerator,
        loss: Callable,
        closure: bool = True,
        unannotated: str | None = None,
        min_score: float = 0.0,
        scorer: Callable | None = None,
    ) -> None:
        if not 0 <= min_score <= 1:
            raise ValueError(f"min_score is {min_score}. Give a number from 0 to 1.")
        super().__init__(vocab, model, name, scheme=DEFAULT_SCHEME.to_dict(), temperature=1.0)
        self.min_score = min_score
        self.candidates = candidates
        self.loss = loss
        self.closure = closure
        self.unannotated = unannotated
        self.scorer = scorer

    @property
    def scheme(self) -> Scheme:
        return Scheme.from_dict(self.cfg["scheme"])

    @property
    def labels(self) -> tuple[str, ...]:
        return self.scheme.labels

    @property
    def label_data(self) -> dict[str, Any]:
        return self.scheme.to_dict()

    def probabilities(self, notes: list[NotePairs]) -> list[Floats]:
        self.require_trained()
        # In 32 bits, confident scores would all round to 1 and lose their order.
        logits = (to_numpy(rows).astype(np.float64) for rows in self.model.predict(notes))
        return [softmax(rows / self.cfg["temperature"]) for rows in logits]

    def predict(self, docs: Iterable[Doc]) -> list[tuple[NotePairs, Floats]]:
        notes = [choose_pairs(doc, doc, self.candidates) for doc in docs]
        return list(zip(notes, self.probabilities(notes), strict=True))

    def set_annotations(self, docs: Iterable[Doc], scores: list[tuple[NotePairs, Floats]]) -> None:
        for note, probabilities in scores:
            is_sure = probabilities.max(axis=1) >= self.min_score
            answered, sure = note._replace(pairs=note.pairs[is_sure]), probabilities[is_sure]
            write_answers(answered, self.scheme, sure.argmax(axis=1), sure)

    def training_input(self, example: Example) -> NotePairs:
        if soft := get_soft_labels(example.reference):
            return soft.note._replace(doc=example.predicted)
        directed = self.model.attrs.get("directed", False)
        return choose_pairs(
            example.predicted, example.reference, self.candidates, directed=directed
        )

    def get_loss(
        self, examples: Iterable[Example], scores: list[tuple[NotePairs, Floats2d]]
    ) -> tuple[float, Any]:
        total, gradients = 0.0, []
        for example, (note, logits) in zip(examples, scores, strict=True):
            gradient, loss = self.loss(to_numpy(logits), self._targets(example.reference, note))
            gradients.append(self.model.ops.asarray2f(gradient))
            total += loss
        return total, gradients

    def _targets(self, reference: Doc, note: NotePairs) -> LinkTargets:
        if soft := get_soft_labels(reference):
            rows = soft.distributions
            likely = np.where(rows.max(axis=1) > 0.5, rows.argmax(axis=1), MASKED)
            return LinkTargets(self.scheme, note.pairs, likely, note.sentence_distances, rows)
        gold, scheme = graph_of(reference), self.scheme
        if gold.accepted:
            require_scheme(gold.scheme, scheme)
        answer = gold.relation if self.closure else gold.as_given
        classes = {None: MASKED} | {label: index for index, label in enumerate(scheme.labels)}
        labels = [classes[answer(a, b) or self.unannotated] for a, b in note.mention_pairs()]
        return LinkTargets(
            scheme, note.pairs, np.array(labels, dtype=np.int64), note.sentence_distances
        )

    def add_label(self, label: str) -> int:
        """The labels are those of the scheme, so this only checks that it has the label."""
        self.scheme.check_label(label)
        return 0

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: dict[str, Any] | None = None,
    ) -> None:
        """`labels` is a scheme's table, as `label_data` gives it."""
        validate_get_examples(get_examples, "TLinkClassifier.initialize")
        scheme = (
            Scheme.from_dict(labels)
            if labels
            else read_scheme(next(iter(get_examples())).reference)
        )
        if self.unannotated is not None:
            scheme.check_label(self.unannotated)
        self.initialize_model(len(scheme.labels))
        self.cfg |= {"scheme": scheme.to_dict(), "temperature": 1.0}


def classifier_of(nlp: Language) -> TLinkClassifier:
    found = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, TLinkClassifier)]
    if len(found) != 1:
        raise ValueError(
            f"A member of an ensemble has {len(found)} tlink_classifier components. "
            "Give pipelines that have exactly one."
        )
    return found[0]
