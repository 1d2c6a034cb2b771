from typing import Any

import numpy as np
from numpy.typing import NDArray

from .encoding import Indices

Floats = NDArray[np.floating]
# The class of a row that has no gold answer.
MASKED = -1


def softmax(logits: Floats) -> Floats:
    exponentials = np.exp(logits - logits.max(axis=1, keepdims=True))
    probabilities: Floats = exponentials / exponentials.sum(axis=1, keepdims=True)
    return probabilities


def one_hot(classes: Indices, width: int) -> Floats:
    """A masked row is all zeros."""
    rows: Floats = (classes[:, None] == np.arange(width)).astype(np.float32)
    return rows


def cross_entropy(
    probabilities: Floats,
    truths: Floats,
    weights: Floats | float = 1.0,
    *,
    normalize: bool = True,
    full_size: int = 0,
) -> tuple[Floats, float]:
    """Equation 8, weighted, against a distribution for each row: (gradient on the logits, loss).

    Normalised, a note with fewer rows than `full_size` counts as the square root of its share.
    """
    shares: Any = truths.any(axis=1) * weights
    if normalize and (size := shares.sum()):
        shares = shares / np.sqrt(size * max(size, full_size))
    gradient = ((probabilities - truths) * shares[:, None]).astype(probabilities.dtype)
    surprise = -(truths * np.log(probabilities.clip(min=1e-30))).sum(axis=1)
    return gradient, float((shares * surprise).sum())
