"""From counts to scores.

Counts have a row for each label and the four columns below. Any axes before those are kept, so
one call scores every bootstrap sample.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
COLUMNS = GOLD, GOLD_RIGHT, PREDICTED, PREDICTED_RIGHT = range(4)


class Scores(NamedTuple):
    value: Floats
    precision: Floats | None = None
    recall: Floats | None = None


def _ratio(part: Floats, whole: Floats) -> Floats:
    return np.asarray(part / np.where(whole > 0, whole, 1))


def _harmonic_mean(precision: Floats, recall: Floats) -> Floats:
    return _ratio(2 * precision * recall, precision + recall)


def _precision_and_recall(counts: Floats) -> tuple[Floats, Floats]:
    return (
        _ratio(counts[..., PREDICTED_RIGHT], counts[..., PREDICTED]),
        _ratio(counts[..., GOLD_RIGHT], counts[..., GOLD]),
    )


def _mean_over_labels(scores: Floats, counts: Floats) -> Floats:
    """A label that neither side uses is left out."""
    return _ratio(scores.sum(axis=-1), counts.any(axis=-1).sum(axis=-1))


def micro(counts: Floats) -> Scores:
    precision, recall = _precision_and_recall(counts.sum(axis=-2))
    return Scores(_harmonic_mean(precision, recall), precision, recall)


def harmonic_of_macros(counts: Floats) -> Scores:
    """The harmonic mean of macro precision and macro recall."""
    precision, recall = (_mean_over_labels(s, counts) for s in _precision_and_recall(counts))
    return Scores(_harmonic_mean(precision, recall), precision, recall)


def mean_of_f1s(counts: Floats) -> Scores:
    f1 = _mean_over_labels(_harmonic_mean(*_precision_and_recall(counts)), counts)
    return harmonic_of_macros(counts)._replace(value=f1)


def number_predicted(counts: Floats) -> Scores:
    return Scores(counts[..., PREDICTED].sum(axis=-1))
