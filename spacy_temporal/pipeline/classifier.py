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

from ..models.cross_entropy import MASKED, softmax
from ..models.encoding import as_ranges
from ..models.one_pass import NotePairs
from ..models.psl import LinkTargets
from ..reasoning.link import ARITHMETIC, Link
from ..reasoning.resolver import Resolution
from ..reasoning.scheme import Scheme
from ..reasoning.schemes import DEFAULT_SCHEME
from ..sentences import sentence_numbers
from .candidates import CandidateGenerator
from .encoder import DEFAULT_ENCODER
from .link_rows import read_links, read_scheme, write_links
from .mentions import EVENTS, TIMES, read_group
from .timegraph import graph_of
from .trainable import TemporalPipe

_Scored = tuple[NotePairs, Floats2d]


@Language.factory(
    "tlink_classifier",
    requires=["doc.spans"],
    assigns=["doc._.tlinks"],
    default_config={
        "model": {
            "@architectures": "spacy-temporal.OnePassClassifier.v1",
            "encoder": DEFAULT_ENCODER,
        },
        "candidates": {"@misc": "spacy-temporal.NearbyPairs.v1"},
        "loss": {"@losses": "spacy-temporal.PSLLoss.v1"},
        "scorer": {"@scorers": "spacy-temporal.LinkScorer.v1"},
    },
    default_score_weights={"tlinks_near_f": 0.5, "tlinks_all_f": 0.5, "tlinks_per_label": None},
)
def make_classifier(
    nlp: Language,
    name: str,
    model: Model,
    candidates: Callable,
    loss: Callable,
    scorer: Callable | None,
) -> "TLinkClassifier":
    return TLinkClassifier(nlp.vocab, model, name, candidates=candidates, loss=loss, scorer=scorer)


class TLinkClassifier(TemporalPipe):
    """Label each candidate pair of mentions. Gold and rule links on the Doc stay."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str = "tlink_classifier",
        *,
        candidates: CandidateGenerator,
        loss: Callable,
        scorer: Callable | None = None,
    ) -> None:
        super().__init__(vocab, model, name, scheme=DEFAULT_SCHEME.to_dict())
        self.candidates = candidates
        self.loss = loss
        self.scorer = scorer

    @property
    def scheme(self) -> Scheme:
        return Scheme.from_dict(self.cfg["scheme"])

    @property
    def labels(self) -> tuple[str, ...]:
        return self.scheme.labels

    def _pairs(self, doc: Doc, annotated: Doc) -> NotePairs:
        """The candidates among the mentions of `annotated`, which has the same text as `doc`."""
        times = read_group(annotated, TIMES)
        spans = read_group(annotated, EVENTS) | times
        mentions = sorted(spans)
        pairs = np.sort(as_ranges(self.candidates(annotated, [spans[m] for m in mentions])), axis=1)
        if len(pairs) and not 0 <= pairs.min() <= pairs.max() < len(mentions):
            raise ValueError(
                f"The candidate generator gave an index outside the {len(mentions)} mentions. "
                "It must return pairs of indices into the mentions that it is given."
            )
        pairs = pairs[pairs[:, 0] != pairs[:, 1]]
        distinct = np.unique(pairs[:, 0] * len(mentions) + pairs[:, 1], return_index=True)[1]
        return NotePairs(
            doc,
            offsets=as_ranges(mentions),
            is_time=np.array([mention in times for mention in mentions], dtype=np.int64),
            sentences=np.array(
                sentence_numbers(doc.text, (m[0] for m in mentions)), dtype=np.int64
            ),
            pairs=pairs[distinct],
        )

    def predict(self, docs: Iterable[Doc]) -> list[_Scored]:
        self.require_trained()
        notes = [self._pairs(doc, doc) for doc in docs]
        return list(zip(notes, self.model.predict(notes), strict=True))

    def set_annotations(self, docs: Iterable[Doc], scores: list[_Scored]) -> None:
        scheme = self.scheme
        for note, logits in scores:
            stored = read_links(note.doc)
            links = [
                link for link in stored.all_links() if link.origin not in ("model", ARITHMETIC)
            ]
            if links:
                self._require_scheme(stored.scheme)
            mentions = [(start, end) for start, end in note.offsets.tolist()]
            # In 32 bits, confident scores would all round to 1 and lose their order.
            probabilities = softmax(to_numpy(logits).astype(np.float64))
            links += [
                Link(mentions[a], mentions[b], scheme.labels[label], score)
                for (a, b), label, score in zip(
                    note.pairs.tolist(),
                    probabilities.argmax(axis=1).tolist(),
                    probabilities.max(axis=1).tolist(),
                    strict=True,
                )
            ]
            spans = stored.spans | read_group(note.doc, EVENTS) | read_group(note.doc, TIMES)
            write_links(note.doc, scheme, Resolution(links, [], []), spans)

    def training_input(self, example: Example) -> NotePairs:
        return self._pairs(example.predicted, example.reference)

    def get_loss(self, examples: Iterable[Example], scores: list[_Scored]) -> tuple[float, Any]:
        total, gradients = 0.0, []
        for example, (note, logits) in zip(examples, scores, strict=True):
            gradient, loss = self.loss(to_numpy(logits), self._targets(example.reference, note))
            gradients.append(self.model.ops.asarray2f(gradient))
            total += loss
        return total, gradients

    def _targets(self, reference: Doc, note: NotePairs) -> LinkTargets:
        """The closure of the gold links. A pair that it leaves open is masked."""
        gold, scheme = graph_of(reference), self.scheme
        if gold.accepted:
            self._require_scheme(gold.scheme)
        classes = {None: MASKED} | {label: index for index, label in enumerate(scheme.labels)}
        mentions = [(start, end) for start, end in note.offsets.tolist()]
        labels = [classes[gold.relation(mentions[a], mentions[b])] for a, b in note.pairs.tolist()]
        return LinkTargets(
            scheme, note.pairs, np.array(labels, dtype=np.int64), note.sentence_distances
        )

    def _require_scheme(self, scheme: Scheme) -> None:
        if scheme != self.scheme:
            raise ValueError(
                f'A Doc has links of the scheme "{scheme.name}", and the component "{self.name}" '
                f'uses "{self.scheme.name}". Use one scheme for both.'
            )

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        validate_get_examples(get_examples, "TLinkClassifier.initialize")
        self.cfg["scheme"] = read_scheme(next(iter(get_examples())).reference).to_dict()
        self.model.set_dim("nO", len(self.labels))
        self.model.initialize()
