"""The percentile bootstrap over documents (Efron and Tibshirani 1993)."""

import numpy as np

from .averages import Floats

CONFIDENCE = 0.95


def draw_documents(documents: int, samples: int, seed: int) -> Floats:
    """How often each sample, drawn with replacement, holds each document."""
    if samples < 1:
        raise ValueError(f"The bootstrap cannot draw {samples} samples. Ask for at least one.")
    chances = np.full(documents, 1 / documents)
    return np.random.default_rng(seed).multinomial(documents, chances, samples).astype(np.float64)


def interval(values: Floats) -> list[float]:
    tail = (1 - CONFIDENCE) / 2
    return [float(end) for end in np.quantile(values, [tail, 1 - tail])]


def p_value(differences: Floats) -> float:
    """Two-sided: twice the share of samples on the rarer side of zero, and never 0."""
    rarer = min(int((differences <= 0).sum()), int((differences >= 0).sum()))
    return min(1.0, 2 * (rarer + 1) / (len(differences) + 1))
