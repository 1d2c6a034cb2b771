"""One metric's counts for each document, from which every figure is pooled."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from ..reasoning.scheme import Scheme
from .averages import COLUMNS, GOLD, GOLD_RIGHT, PREDICTED, PREDICTED_RIGHT, Floats, Scores
from .catalogue import Metric
from .note import EVENT_EVENT, ScoredNote
from .verdicts import BLANK, Verdict


class CountTable:
    def __init__(self, metric: Metric, scheme: Scheme, notes: Sequence[Counter[Verdict]]) -> None:
        self.metric = metric
        self._kinds = sorted({verdict.kind for note in notes for verdict in note})
        self._labels = sorted({verdict.label for note in notes for verdict in note})
        # The kind of pair that the headline figure is limited to, if any.
        self.headline_kind = EVENT_EVENT if scheme.name in metric.event_pairs_only else None
        self._counts = np.zeros((len(notes), len(self._kinds), len(self._labels), len(COLUMNS)))
        for row, note in zip(self._counts, notes, strict=True):
            for (kind, label, is_gold, is_right), number in note.items():
                cell = row[self._kinds.index(kind), self._labels.index(label)]
                cell[GOLD if is_gold else PREDICTED] += number
                cell[GOLD_RIGHT if is_gold else PREDICTED_RIGHT] += number * is_right

    @classmethod
    def of(cls, metric: Metric, scheme: Scheme, notes: Iterable[ScoredNote]) -> "CountTable":
        return cls(metric, scheme, [Counter(metric.judge(note)) for note in notes])

    @property
    def kinds(self) -> list[str]:
        return [kind for kind in self._kinds if kind != BLANK]

    @property
    def labels(self) -> list[str]:
        """The labels that occur in the headline figure."""
        return [name for name in self._labels if name != BLANK and self.select(label=name).any()]

    def select(self, *, kind: str | None = None, label: str | None = None) -> Floats:
        """Counts by document, label and column: the headline's, or those of one kind or label."""
        kind = kind or self.headline_kind
        counts = self._counts[:, [i for i, k in enumerate(self._kinds) if kind in (None, k)]]
        rows = [i for i, name in enumerate(self._labels) if label in (None, name)]
        return counts.sum(axis=1)[:, rows]

    def score(self, counts: Floats, draws: Floats | None = None) -> Scores:
        """Pool the documents, each once, or as often as each row of `draws` says."""
        weights = np.ones(len(counts)) if draws is None else draws
        # Per document, which leaves ratios as they are and makes a plain count a mean.
        return self.metric.average(np.tensordot(weights, counts, axes=1) / max(len(counts), 1))

    def value(self, *, label: str | None = None) -> float | None:
        """The pooled figure, an F1 as a fraction. None if there was nothing to count."""
        counts = self.select(label=label)
        return float(self.score(counts).value) if counts.any() else None
