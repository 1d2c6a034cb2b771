"""Mentions as one class per word: outside, then a beginning and an inside for each label."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..reasoning.link import Mention
from .cross_entropy import MASKED, Floats, one_hot
from .encoding import Indices

_OUTSIDE = 0


def count_classes(labels: int) -> int:
    return 1 + 2 * labels


def encode_mentions(labels: Mapping[Mention, int] | None, words: Indices) -> Indices:
    """Align by characters. Of overlapping mentions the longest wins; None masks the whole note."""
    classes = np.full(len(words), MASKED if labels is None else _OUTSIDE)
    for (start, end), label in sorted((labels or {}).items(), key=lambda m: m[0][0] - m[0][1]):
        first = np.searchsorted(words[:, 1], start, side="right")
        last = np.searchsorted(words[:, 0], end, side="left")
        if first == last or (classes[first:last] != _OUTSIDE).any():
            continue
        if words[first, 0] < start or words[last - 1, 1] > end:
            classes[first:last] = MASKED
        else:
            classes[first:last] = 2 + 2 * label
            classes[first] = 1 + 2 * label
    return classes


def tag_distributions(classes: Indices, probabilities: Floats) -> Floats:
    """The classes as rows. One past the last label stands for any label, as the model sees fit."""
    width = probabilities.shape[1]
    rows = one_hot(classes, width)
    for unlabelled, columns in ((width, slice(1, None, 2)), (width + 1, slice(2, None, 2))):
        guesses = probabilities[classes == unlabelled, columns] + 1e-12
        rows[classes == unlabelled, columns] = guesses / guesses.sum(axis=1, keepdims=True)
    return rows


def decode_mentions(
    probabilities: Floats, words: Indices, sentences: Sequence[int]
) -> list[tuple[Mention, int]]:
    """Choose the extent first, summed over labels, so that doubt between labels loses nothing."""
    begins, continues = probabilities[:, 1::2], probabilities[:, 2::2]
    prefers_to_continue = continues.sum(axis=1) > begins.sum(axis=1)
    runs: list[list[int]] = []
    for word in np.flatnonzero(probabilities[:, _OUTSIDE] < 0.5).tolist():
        follows = runs and runs[-1][-1] == word - 1 and sentences[word - 1] == sentences[word]
        if follows and prefers_to_continue[word]:
            runs[-1].append(word)
        else:
            runs.append([word])
    by_label = begins + continues
    return [
        ((int(words[run[0], 0]), int(words[run[-1], 1])), int(by_label[run].sum(axis=0).argmax()))
        for run in runs
    ]
