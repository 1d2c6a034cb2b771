"""Which pairs of mentions the classifier scores."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span
from spacy.util import registry

from ..models.encoding import Indices
from ..sentences import sentence_numbers

# From a Doc and its mentions in text order, to pairs of indices into those mentions.
CandidateGenerator = Callable[[Doc, Sequence[Span]], Any]


@registry.misc("spacy-temporal.NearbyPairs.v1")
def build_nearby_pairs(
    *, sentences: int = 6, neighbours: int = 3, max_per_mention: int = 64
) -> CandidateGenerator:
    """Pair each mention with those up to `sentences` on, and with the next `neighbours` anyway.

    `max_per_mention` keeps the number of pairs linear where a note is one long list.
    """
    if min(sentences, neighbours) < 0 or max_per_mention < 1:
        raise ValueError(
            "NearbyPairs needs sentences and neighbours of 0 or more, "
            "and max_per_mention of 1 or more."
        )
    return partial(_nearby_pairs, sentences=sentences, neighbours=neighbours, most=max_per_mention)


def _nearby_pairs(
    doc: Doc, mentions: Sequence[Span], *, sentences: int, neighbours: int, most: int
) -> Indices:
    numbers = np.array(sentence_numbers(doc.text, (span.start_char for span in mentions)))
    indices = np.arange(len(mentions))
    in_reach = np.searchsorted(numbers, numbers + sentences, side="right") - indices - 1
    counts = np.minimum(np.maximum(in_reach, neighbours), np.minimum(most, indices[::-1]))
    first, step = np.nonzero(np.arange(counts.max(initial=0)) < counts[:, None])
    return np.stack([first, first + step + 1], axis=1)
