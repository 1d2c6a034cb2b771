"""What an encoder returns, and how mentions and tokens are read from it."""

from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from thinc.types import Floats2d

Indices = NDArray[np.int64]
_RANGES_AT_ONCE = 8192


class Encoding(NamedTuple):
    """One note's wordpieces: a vector for each, and its start and end character."""

    vectors: Floats2d
    offsets: Indices


def piece_ranges(pieces: Indices, spans: Indices) -> Indices:
    """For each (start, end) of characters, the range of the wordpieces that it touches."""
    first = np.searchsorted(pieces[:, 1], spans[:, 0], side="right")
    last = np.searchsorted(pieces[:, 0], spans[:, 1], side="left")
    return np.stack([first, np.maximum(first, last)], axis=1)


def as_ranges(pairs: object) -> Indices:
    return np.asarray(pairs, dtype=np.int64).reshape(-1, 2)


def split_rows(array: Floats2d, lengths: Iterable[int]) -> list[Floats2d]:
    return [array[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]


def pool_through(
    layer: Callable[[torch.Tensor], torch.Tensor], vectors: torch.Tensor, ranges: torch.Tensor
) -> torch.Tensor:
    """A narrowing layer on each range's mean, in stretches, so that it needs little room."""
    return torch.cat([layer(pool(vectors, part)) for part in ranges.split(_RANGES_AT_ONCE)])


def pool(vectors: torch.Tensor, ranges: torch.Tensor) -> torch.Tensor:
    """The mean of each range of rows. Ranges may overlap, and an empty one gives zeros."""
    lengths = ranges[:, 1] - ranges[:, 0]
    bags = lengths.cumsum(0) - lengths
    shifts = torch.repeat_interleave(ranges[:, 0] - bags, lengths)
    rows = torch.arange(len(shifts), device=vectors.device) + shifts
    return torch.nn.functional.embedding_bag(rows, vectors, bags, mode="mean")
