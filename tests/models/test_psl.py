from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.util import registry
from thinc.loss import Loss

from spacy_temporal.models.cross_entropy import MASKED
from spacy_temporal.models.psl import LinkTargets, find_triangles
from spacy_temporal.reasoning.schemes import DEFAULT_SCHEME

build_loss = registry.losses.get("spacy-temporal.PSLLoss.v1")


def triangle_loss(ab, bc, ac, labels=(MASKED,) * 3, **settings):
    """Probabilities are in the order BEFORE, AFTER, OVERLAP."""
    pairs = np.array([(0, 1), (0, 2), (1, 2)])
    targets = LinkTargets(DEFAULT_SCHEME, pairs, np.array(labels), np.zeros(3))
    return build_loss(**{"psl_weight": 1.0} | settings).get_loss(np.log([ab, ac, bc]), targets)


def test_it_is_a_thinc_loss():
    assert isinstance(build_loss(), Loss)


def test_example_3_of_the_paper():
    assert triangle_loss([0.2, 0.1, 0.7], [0.1, 0.1, 0.8], [0.6, 0.1, 0.3]) == pytest.approx(0.2)


def test_a_satisfied_rule_costs_nothing():
    assert triangle_loss([0.2, 0.1, 0.7], [0.1, 0.1, 0.8], [0.3, 0.1, 0.6]) == 0


def test_predictions_that_ground_no_rule_cost_nothing():
    assert triangle_loss([0.98, 0.01, 0.01], [0.01, 0.98, 0.01], [0.01, 0.01, 0.98]) == 0


def test_the_loss_is_cross_entropy_plus_lambda_times_the_distance():
    loss = triangle_loss([0.2, 0.1, 0.7], [0.1, 0.1, 0.8], [0.6, 0.1, 0.3], [2, 2, 2], psl_weight=5)
    assert loss == pytest.approx(-np.log([0.7, 0.8, 0.3]).mean() + 5 * 0.2)


def test_the_papers_sum_and_grounding_on_gold():
    atoms, overlaps = ([0.2, 0.1, 0.7], [0.1, 0.1, 0.8], [0.6, 0.1, 0.3]), [2, 2, 2]
    summed = triangle_loss(*atoms, overlaps, normalize=False, grounding="gold")
    assert summed == pytest.approx(-np.log([0.7, 0.8, 0.3]).sum() + 0.2)
    assert triangle_loss(*atoms, grounding="gold") == 0


@pytest.mark.parametrize("normalize", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_the_gradient_matches_finite_differences(seed, normalize):
    random = np.random.default_rng(seed)
    pairs = np.array(list(combinations(range(6), 2)))
    labels, distances = random.integers(-1, 3, len(pairs)), random.integers(0, 4, len(pairs))
    targets = LinkTargets(DEFAULT_SCHEME, pairs, labels, distances)
    logits = 3 * random.standard_normal((len(pairs), 3))
    settings = {"label_weights": {"AFTER": 2.5}, "distant_weight": 0.25, "normalize": normalize}
    loss = build_loss(psl_weight=2.0, **settings)
    without_psl = build_loss(psl_weight=0.0, **settings)
    assert loss.get_loss(logits, targets) > without_psl.get_loss(logits, targets)
    numeric = [
        (loss.get_loss(logits + step, targets) - loss.get_loss(logits - step, targets)) / 2e-6
        for step in 1e-6 * np.eye(logits.size).reshape(-1, *logits.shape)
    ]
    np.testing.assert_allclose(loss.get_grad(logits, targets).ravel(), numeric, atol=1e-7)


@given(st.sets(st.sampled_from(list(combinations(range(7), 2)))))
def test_every_triangle_is_found(chosen):
    pairs = sorted(chosen)
    expected = [
        [pairs.index(pair) for pair in ((a, b), (b, c), (a, c))]
        for a, b, c in combinations(range(7), 3)
        if {(a, b), (b, c), (a, c)} <= chosen
    ]
    assert find_triangles(np.array(pairs, dtype=int).reshape(-1, 2)).tolist() == expected


def test_a_weight_for_an_unknown_label_is_refused():
    with pytest.raises(ValueError, match='"LATER" is not a label'):
        triangle_loss([1, 1, 1], [1, 1, 1], [1, 1, 1], label_weights={"LATER": 2.0})
