"""A pipeline's results on a corpus, and the paired comparison of two."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any
from zlib import crc32

from ..reasoning.scheme import Scheme
from .averages import GOLD, PREDICTED, Floats
from .bootstrap import draw_documents, interval, p_value
from .catalogue import Metric
from .note import ScoredNote
from .table import CountTable
from .verdicts import Verdict

SAMPLES = 1000
SEED = 0


class Evaluation:
    """Counts for each metric and document. The notes themselves are not kept."""

    def __init__(
        self, scheme: Scheme, metrics: Sequence[Metric], notes: Iterable[ScoredNote]
    ) -> None:
        self.scheme = scheme
        self.checksums: list[int] = []
        verdicts: dict[str, list[Counter[Verdict]]] = {metric.name: [] for metric in metrics}
        for note in notes:
            self.checksums.append(crc32(note.text.encode("utf-8", "replace")))
            for metric in metrics:
                verdicts[metric.name].append(Counter(metric.judge(note)))
        self.tables = {m.name: CountTable(m, scheme, verdicts[m.name]) for m in metrics}

    def to_dict(self, *, samples: int = SAMPLES, seed: int = SEED) -> dict[str, Any]:
        """Each metric's figure by name, F1 in percent, and the rest under "details"."""
        draws = draw_documents(len(self.checksums), samples, seed)
        details = {name: _details(table, draws) for name, table in self.tables.items()}
        return {name: figures["value"] for name, figures in details.items()} | {"details": details}

    def compare(
        self, other: "Evaluation", *, samples: int = SAMPLES, seed: int = SEED
    ) -> dict[str, dict[str, Any]]:
        """The paired bootstrap: this one's figures minus the other's, on the same samples."""
        if self.checksums != other.checksums:
            raise ValueError(
                "The two evaluations are of different documents, so they cannot be paired. "
                "Evaluate both pipelines on the same documents, in the same order."
            )
        draws = draw_documents(len(self.checksums), samples, seed)
        return {
            name: _difference(table, other.tables[name], draws)
            for name, table in self.tables.items()
            if name in other.tables
        }


def _values(table: CountTable, counts: Floats, draws: Floats | None = None) -> Floats:
    return table.score(counts, draws).value * (100 if table.metric.is_percentage else 1)


def _details(table: CountTable, draws: Floats) -> dict[str, Any]:
    return _figures(table, table.select(), draws) | {
        "only_kind": table.headline_kind,
        "per_label": {x: _figures(table, table.select(label=x), draws) for x in table.labels},
        "per_kind": {x: _figures(table, table.select(kind=x), draws) for x in table.kinds},
    }


def _figures(table: CountTable, counts: Floats, draws: Floats) -> dict[str, Any]:
    _, precision, recall = table.score(counts)
    return {
        "value": float(_values(table, counts)),
        "interval": interval(_values(table, counts, _informative(draws, table, counts))),
        "precision": None if precision is None else 100 * float(precision),
        "recall": None if recall is None else 100 * float(recall),
        "gold": None if recall is None else int(counts[..., GOLD].sum()),
        "predicted": int(counts[..., PREDICTED].sum()),
    }


def _informative(draws: Floats, table: CountTable, counts: Floats) -> Floats:
    """A sample with nothing to count has no F1. As a 0, it would widen a rare label's interval."""
    has_counts = draws @ counts.sum(axis=(1, 2)) > 0
    return draws[has_counts] if table.metric.is_percentage and has_counts.any() else draws


def _difference(first: CountTable, second: CountTable, draws: Floats) -> dict[str, Any]:
    def difference(draws: Floats | None) -> Floats:
        return _values(first, first.select(), draws) - _values(second, second.select(), draws)

    sampled = difference(draws)
    # With one document every sample is the same, and any difference would look certain.
    p = p_value(sampled) if draws.shape[1] > 1 else None
    return {"difference": float(difference(None)), "interval": interval(sampled), "p": p}
