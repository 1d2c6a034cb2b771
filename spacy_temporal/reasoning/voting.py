import numpy as np
from numpy.typing import NDArray

VOTINGS = ("majority", "soft")


def vote(
    probabilities: NDArray[np.floating], voting: str
) -> tuple[NDArray[np.int64], NDArray[np.floating]]:
    """Section 3.3 of Wang et al. (2022): each pair's label, and the mean probabilities.

    `probabilities` is indexed by member, pair and label. The mean breaks a tie between majorities.
    """
    mean = probabilities.mean(axis=0)
    if voting == "soft":
        return mean.argmax(axis=1), mean
    votes = np.eye(mean.shape[1])[probabilities.argmax(axis=2)].sum(axis=0)
    leads = votes == votes.max(axis=1, keepdims=True)
    return np.where(leads, mean, -1).argmax(axis=1), mean
