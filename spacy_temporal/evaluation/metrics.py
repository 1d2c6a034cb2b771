from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from ..reasoning.link import Mention


def f_score(hits: int, gold: int, predicted: int) -> float:
    return 2 * hits / (gold + predicted) if hits else 0.0


@dataclass
class LabelCounts:
    """Answers on gold pairs. No answer counts against recall."""

    hits: Counter[str] = field(default_factory=Counter)
    gold: Counter[str] = field(default_factory=Counter)
    predicted: Counter[str | None] = field(default_factory=Counter)

    def add(self, gold: str, predicted: str | None) -> None:
        self.gold[gold] += 1
        self.predicted[predicted] += 1
        self.hits[gold] += gold == predicted

    def f_per_label(self) -> dict[str, float]:
        labels = sorted(label for label in {*self.gold, *self.predicted} if label is not None)
        return {
            label: f_score(self.hits[label], self.gold[label], self.predicted[label])
            for label in labels
        }

    def macro_f(self) -> float | None:
        scores = self.f_per_label().values()
        return sum(scores) / len(scores) if scores else None


def match_mentions(
    gold: Iterable[Mention], predicted: Collection[Mention]
) -> dict[Mention, Mention]:
    """Pair gold and predicted mentions one to one, those that overlap most fully first."""
    overlaps = [
        ((min(g[1], p[1]) - max(g[0], p[0])) / (max(g[1], p[1]) - min(g[0], p[0])), g, p)
        for g in gold
        for p in predicted
        if p[0] < g[1] and g[0] < p[1]
    ]
    matches: dict[Mention, Mention] = {}
    free = set(predicted)
    for _, gold_mention, found in sorted(overlaps, reverse=True):
        if gold_mention not in matches and found in free:
            matches[gold_mention] = found
            free.remove(found)
    return matches
