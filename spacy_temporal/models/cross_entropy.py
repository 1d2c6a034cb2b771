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


def cross_entropy(
    probabilities: Floats,
    classes: Indices,
    weights: Floats | float = 1.0,
    *,
    normalize: bool = True,
) -> tuple[Floats, float]:
    """Equation 8, weighted, over the unmasked rows: (gradient on the logits, loss)."""
    shares = (classes != MASKED) * weights
    if normalize:
        shares = shares / (shares.sum() or 1.0)
    rows = np.arange(len(classes))
    gradient = probabilities.copy()
    gradient[rows, classes] -= 1
    gradient *= shares[:, None]
    likelihoods = probabilities[rows, classes].clip(min=1e-30)
    return gradient, float(-(shares * np.log(likelihoods)).sum())
