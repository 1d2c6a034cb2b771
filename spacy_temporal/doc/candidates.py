"""Which pairs of mentions the classifier scores."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span
from spacy.util import registry

from ..models.doc_text import text_of
from ..models.encoding import Indices
from ..text.sentences import sentence_numbers
from .timex import get_timex, moments_of

# From a Doc and its mentions in text order, to pairs of indices into those mentions.
CandidateGenerator = Callable[[Doc, Sequence[Span]], Any]


@dataclass(frozen=True)
class NearbyPairs:
    sentences: int
    neighbours: int
    max_per_mention: int
    local_dates: bool
    stride: int

    def __call__(self, doc: Doc, mentions: Sequence[Span]) -> Indices:
        numbers = np.array(sentence_numbers(text_of(doc), (span.start_char for span in mentions)))
        is_local = np.array([self.local_dates and _is_local(span) for span in mentions], dtype=bool)
        others = np.flatnonzero(~is_local)
        far = others[self._within(numbers[others], self.sentences, self.neighbours)]
        steps, is_near = np.diff(far).ravel(), np.diff(numbers[far]).ravel() <= 1
        far = far[is_near | (steps <= self.neighbours) | (steps % self.stride == 0)]
        close = self._within(numbers, sentences=0, neighbours=0)
        return np.concatenate([far, close[is_local[close].any(axis=1)]])

    def _within(self, numbers: Indices, sentences: int, neighbours: int) -> Indices:
        indices = np.arange(len(numbers))
        in_reach = np.searchsorted(numbers, numbers + sentences, side="right") - indices - 1
        most = np.minimum(self.max_per_mention, indices[::-1])
        counts = np.minimum(np.maximum(in_reach, neighbours), most)
        first, step = np.nonzero(np.arange(counts.max(initial=0)) < counts[:, None])
        return np.stack([first, first + step + 1], axis=1)


def _is_local(span: Span) -> bool:
    """Where a date or a frequency is told says nothing about events in other sentences.

    A model would put a header's date before the whole story. Arithmetic orders the dates instead.
    """
    timex = get_timex(span)
    return timex is not None and (timex.type == "SET" or moments_of(span) is not None)


@registry.misc("spacy-temporal.NearbyPairs.v1")
def build_nearby_pairs(
    *,
    sentences: int = 6,
    neighbours: int = 3,
    max_per_mention: int = 64,
    local_dates: bool = True,
    stride: int = 1,
) -> CandidateGenerator:
    """Pair each mention with those up to `sentences` on, and with the next `neighbours` anyway.

    `max_per_mention` keeps the number of pairs linear where a note is one long list. With
    `local_dates`, calendar dates and frequencies are paired within their own sentence only. Beyond
    the next sentence, only every `stride`th mention is taken: the graph supplies the others.
    """
    if min(sentences, neighbours) < 0 or min(max_per_mention, stride) < 1:
        raise ValueError(
            "NearbyPairs needs sentences and neighbours of 0 or more, "
            "and max_per_mention and stride of 1 or more."
        )
    return NearbyPairs(sentences, neighbours, max_per_mention, local_dates, stride)
