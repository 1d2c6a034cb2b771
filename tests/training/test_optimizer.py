import numpy as np
import pytest

from spacy_temporal.training.optimizer import build_adamw


@pytest.mark.parametrize(
    ("name", "step"), [("head.lstm.bias", 0.1), ("b", 0.1), ("encoder.layer.0.bias", 0.01)]
)
def test_pretrained_weights_learn_more_slowly_and_biases_do_not_decay(name, step):
    optimizer = build_adamw(0.1, pretrained_scale=0.1, L2=0.5)
    weights, gradient = optimizer((0, name), np.ones(3, dtype="f"), np.ones(3, dtype="f"))
    np.testing.assert_allclose(weights, 1 - step, rtol=1e-5)
    assert not gradient.any()
