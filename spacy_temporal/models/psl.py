"""Cross-entropy with probabilistic soft logic. Equations are those of Zhou et al. (2021)."""

from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from spacy.util import registry
from thinc.loss import Loss

from ..reasoning.scheme import Scheme
from .cross_entropy import Floats, cross_entropy, one_hot, softmax
from .encoding import Indices

_NO_RULE = -1
Truths = TypeVar("Truths", Floats, torch.Tensor)


class LinkTargets(NamedTuple):
    """The truth for one note's pairs: indices into the scheme's labels, or MASKED.

    `distributions`, where a corpus has them, take the labels' place in the cross-entropy.
    """

    scheme: Scheme
    pairs: Indices
    labels: Indices
    sentence_distances: Indices
    distributions: Floats | None = None


def conjunction(first: Truths, second: Truths) -> Truths:
    """Equation 2: the Łukasiewicz t-norm."""
    return (first + second - 1).clip(min=0)


def distance_to_satisfaction(body: Truths, head: Truths) -> Truths:
    """Equation 5."""
    return (body - head).clip(min=0)


def find_triangles(pairs: Indices) -> Indices:
    """The rows (AB, BC, AC) of every three mentions whose pairs are all among the sorted pairs."""
    size = pairs.max(initial=0) + 1
    keys = pairs[:, 0] * size + pairs[:, 1]
    first = np.searchsorted(pairs[:, 0], pairs[:, 1], side="left")
    counts = np.searchsorted(pairs[:, 0], pairs[:, 1], side="right") - first
    ab = np.repeat(np.arange(len(pairs)), counts)
    bc = np.arange(len(ab)) + np.repeat(first - (counts.cumsum() - counts), counts)
    wanted = pairs[ab, 0] * size + pairs[bc, 1]
    ac = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    triangles: Indices = np.stack([ab, bc, ac], axis=1)[keys[ac] == wanted]
    return triangles


def ground_rules(answers: Indices, triangles: Indices, scheme: Scheme) -> tuple[Indices, Indices]:
    """Algorithm 1's matching: the rows and labels of the three atoms of each ground rule.

    Two labels match one rule at most, so the algorithm's minimum over rules has one term.
    """
    index = scheme.labels.index
    # The last row and column are those of MASKED.
    heads = np.full((len(scheme.labels) + 1,) * 2, _NO_RULE)
    for (first, second), head in scheme.transitivity.items():
        heads[index(first), index(second)] = index(head)
    ab, bc = answers[triangles[:, 0]], answers[triangles[:, 1]]
    labels = np.stack([ab, bc, heads[ab, bc]], axis=1)
    grounded = labels[:, 2] != _NO_RULE
    return triangles[grounded], labels[grounded]


def psl_term(probabilities: Floats, rows: Indices, labels: Indices) -> tuple[Floats, float]:
    """Equation 9, summed over the ground rules: (gradient on the logits, loss)."""
    ab, bc, ac = probabilities[rows, labels].T
    distances = distance_to_satisfaction(conjunction(ab, bc), ac)
    violated = distances > 0
    d_probabilities = np.zeros_like(probabilities)
    np.add.at(d_probabilities, (rows[violated], labels[violated]), [1, 1, -1])
    mean = (d_probabilities * probabilities).sum(axis=1, keepdims=True)
    return probabilities * (d_probabilities - mean), float(distances.sum())


@dataclass(frozen=True)
class PSLLoss(Loss):
    """Equation 10, from one example's logits: cross-entropy + λ · distance to satisfaction."""

    psl_weight: float
    grounding: str
    normalize: bool
    label_weights: dict[str, float]
    distant_weight: float
    full_size: int

    def __call__(self, guesses: Floats, truths: LinkTargets) -> tuple[Floats, float]:
        probabilities = softmax(guesses)
        wanted = truths.distributions
        if wanted is None:
            wanted = one_hot(truths.labels, len(truths.scheme.labels))
        weights = self._weights(truths, wanted)
        gradient, loss = cross_entropy(
            probabilities, wanted, weights, normalize=self.normalize, full_size=self.full_size
        )
        if not self.psl_weight:
            return gradient, loss
        answers = truths.labels if self.grounding == "gold" else probabilities.argmax(axis=1)
        triangles = find_triangles(truths.pairs)
        d_psl, psl = psl_term(probabilities, *ground_rules(answers, triangles, truths.scheme))
        weight = self.psl_weight / (max(len(triangles), self.full_size, 1) if self.normalize else 1)
        return gradient + weight * d_psl, loss + weight * psl

    def get_grad(self, guesses: Floats, truths: LinkTargets) -> Floats:
        return self(guesses, truths)[0]

    def get_loss(self, guesses: Floats, truths: LinkTargets) -> float:
        return self(guesses, truths)[1]

    def _weights(self, truths: LinkTargets, wanted: Floats) -> Floats:
        for label in self.label_weights:
            truths.scheme.check_label(label)
        by_label = np.array([self.label_weights.get(label, 1.0) for label in truths.scheme.labels])
        by_distance = np.where(truths.sentence_distances > 1, self.distant_weight, 1.0)
        weights: Floats = (wanted @ by_label) * by_distance
        return weights


@registry.losses("spacy-temporal.PSLLoss.v1")
def build_psl_loss(
    *,
    psl_weight: float = 0.5,
    grounding: str = "predictions",
    normalize: bool = True,
    label_weights: dict[str, float] | None = None,
    distant_weight: float = 1.0,
    full_size: int = 0,
) -> PSLLoss:
    """`psl_weight` is λ. `distant_weight` scales pairs beyond the same or the next sentence.

    Rules are grounded on "predictions", as in Algorithm 1, or on "gold" labels, as in the authors'
    code. `normalize` takes means over an example's pairs and triangles, where the paper sums;
    an example with fewer than `full_size` pairs then counts for less.
    """
    if grounding not in ("predictions", "gold"):
        raise ValueError(f'"{grounding}" is not a grounding. Use "predictions" or "gold".')
    if min(psl_weight, distant_weight, *(label_weights or {}).values()) < 0:
        raise ValueError("A weight of the PSL loss is negative. Give 0 or more.")
    return PSLLoss(psl_weight, grounding, normalize, label_weights or {}, distant_weight, full_size)
