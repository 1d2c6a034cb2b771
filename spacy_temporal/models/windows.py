"""A transformer run over a whole note, in windows of wordpieces."""

import random
from bisect import bisect_right
from collections.abc import Callable, Sequence

import numpy as np
from spacy.util import minibatch
from thinc.api import Model
from thinc.types import Floats2d

from ..sentences import sentence_starts
from .encoding import Encoding, Indices
from .transformer import encode_windows, split_wordpieces, tokenizer_of

_WINDOWS_PER_BATCH = 16


def sentence_breaks(text: str, offsets: Indices) -> list[int]:
    """The first wordpiece of each sentence."""
    return list(np.searchsorted(offsets[:, 1], sentence_starts(text), side="right").tolist())


def split_windows(length: int, breaks: Sequence[int], size: int) -> list[tuple[int, int]]:
    """Cover `length` wordpieces with windows of at most `size`, ending at breaks if possible."""
    windows = []
    start = 0
    while start < length:
        end = min(start + size, length)
        last_break = bisect_right(breaks, end) - 1
        # An early break would leave the window mostly padding.
        if end < length and last_break >= 0 and breaks[last_break] > start + size // 2:
            end = breaks[last_break]
        windows.append((start, end))
        start = end
    return windows


def encode_note(layer: Model, text: str, is_train: bool) -> tuple[Encoding, Callable]:
    ids, offsets = split_wordpieces(layer, text)
    if is_train:
        ids = _mask_some(ids, tokenizer_of(layer).mask_token_id, layer.attrs["mask_rate"])
    windows = split_windows(len(ids), sentence_breaks(text, offsets), layer.attrs["window"])
    vectors = layer.ops.alloc2f(len(ids), layer.get_dim("nO"))
    callbacks = []
    for batch in minibatch(sorted(windows, key=lambda w: w[0] - w[1]), _WINDOWS_PER_BATCH):
        rows = layer.ops.asarray1i([row for window in batch for row in range(*window)])
        vectors[rows], callback = encode_windows(layer, [ids[a:b] for a, b in batch], is_train)
        if is_train:
            callbacks.append((rows, callback))

    def backprop(d_vectors: Floats2d) -> None:
        for rows, callback in callbacks:
            callback(d_vectors[rows])

    return Encoding(vectors, offsets), backprop


def _mask_some(ids: list[int], mask: int | None, rate: float) -> list[int]:
    """Hide wordpieces at random, so that a small corpus is harder to learn by heart."""
    if mask is None:
        return ids
    return [mask if random.random() < rate else piece for piece in ids]
