"""Logistic regression, for the few weights that lie outside the model."""

from collections.abc import Sequence

import numpy as np

_NEWTON_STEPS = 25


def fit_logistic(inputs: np.ndarray, truths: Sequence[bool]) -> np.ndarray:
    """With a standard normal prior on each weight."""
    weights = np.zeros(inputs.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T * (chances * (1 - chances)) @ inputs + np.eye(len(weights))
        weights += np.linalg.solve(curvature, inputs.T @ (np.array(truths) - chances) - weights)
    return weights
