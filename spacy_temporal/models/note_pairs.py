from typing import NamedTuple

from spacy.tokens import Doc

from ..reasoning.link import Mention
from .encoding import Indices


class NotePairs(NamedTuple):
    """A link classifier's input: a note's mentions in text order, and sorted pairs of indices."""

    doc: Doc
    offsets: Indices
    is_time: Indices
    sentences: Indices
    pairs: Indices

    @property
    def rows(self) -> int:
        return len(self.pairs)

    @property
    def sentence_distances(self) -> Indices:
        return abs(self.sentences[self.pairs[:, 1]] - self.sentences[self.pairs[:, 0]])

    def mention_pairs(self) -> list[tuple[Mention, Mention]]:
        mentions = [(start, end) for start, end in self.offsets.tolist()]
        return [(mentions[a], mentions[b]) for a, b in self.pairs.tolist()]
