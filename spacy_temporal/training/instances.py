"""Batches of pairs rather than of notes, for the papers' architecture."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import permutations

from spacy.training import Example
from spacy.util import minibatch, registry

from ..doc.candidates import CandidateGenerator, build_nearby_pairs
from ..doc.corpus_rows import Pair, set_given_pairs
from ..doc.pairs import choose_pairs
from ..doc.timegraph import graph_of
from ..models.psl import find_triangles
from ..reasoning.graph import TimeGraph
from ..reasoning.link import Mention

_TRIANGLES = ("all", "disjoint", "none")
Instance = list[Pair]


def _ground_rule(mentions: Iterable[Mention], gold: TimeGraph) -> Instance | None:
    for a, b, c in permutations(mentions):
        if (gold.as_given(a, b), gold.as_given(b, c)) in gold.scheme.transitivity:
            return [(a, b), (b, c), (a, c)]
    return None


@dataclass(frozen=True)
class PairBatcher:
    size: int
    triangles: str
    flip: bool
    candidates: CandidateGenerator

    def __call__(self, examples: Iterable[Example]) -> Iterator[list[Example]]:
        instances = [(example, pairs) for example in examples for pairs in self.instances(example)]
        random.shuffle(instances)
        for batch in minibatch(instances, self.size):
            yield [_asking_for(example, pairs) for example, pairs in batch]

    def instances(self, example: Example) -> list[Instance]:
        """Zhou et al. (2021), appendix: a ground rule each, then the other pairs in threes."""
        note = choose_pairs(example.predicted, example.reference, self.candidates)
        pairs, gold = note.mention_pairs(), graph_of(example.reference)
        instances: list[Instance] = []
        used: set[int] = set()
        for rows in [] if self.triangles == "none" else find_triangles(note.pairs).tolist():
            rule = _ground_rule([*pairs[rows[0]], pairs[rows[1]][1]], gold)
            if rule and (self.triangles == "all" or used.isdisjoint(rows)):
                instances.append(rule)
                used.update(rows)
        others = (pair for row, pair in enumerate(pairs) if row not in used)
        instances += minibatch(others, 1 if self.triangles == "none" else 3)
        flipped = [[(b, a) for a, b in instance] for instance in instances] if self.flip else []
        return instances + flipped


def _asking_for(example: Example, pairs: Instance) -> Example:
    doc = example.predicted.copy()
    set_given_pairs(doc, pairs)
    return Example(doc, example.reference)


@registry.batchers("spacy-temporal.PairBatcher.v1")
def build_pair_batcher(
    size: int, *, triangles: str = "all", flip: bool = True, candidates: Callable | None = None
) -> PairBatcher:
    """Batch `size` instances, drawn from all the notes.

    `triangles` makes an instance of "all" the ground rules, of "disjoint" ones, or of "none", in
    which case an instance is one pair. `flip` adds each instance with its pairs turned round.
    """
    if triangles not in _TRIANGLES:
        raise ValueError(f'triangles is "{triangles}". Use one of: {", ".join(_TRIANGLES)}.')
    return PairBatcher(size, triangles, flip, candidates or build_nearby_pairs())
