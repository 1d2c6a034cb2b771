import numpy as np
import pytest
import torch

from spacy_temporal.training.optimizer import build_adamw


@pytest.mark.parametrize(
    ("name", "step"), [("head.lstm.bias", 0.1), ("b", 0.1), ("encoder.layer.0.bias", 0.01)]
)
def test_pretrained_weights_learn_more_slowly(name, step):
    optimizer = build_adamw(0.1, pretrained_scale=0.1, L2=0.0)
    weights, gradient = optimizer((0, name), np.ones(3, dtype="f"), np.ones(3, dtype="f"))
    np.testing.assert_allclose(weights, 1 - step, rtol=1e-5)
    assert not gradient.any()


def test_a_module_is_stepped_whole_and_only_its_matrices_decay():
    module = torch.nn.ModuleDict({name: torch.nn.Linear(1, 1) for name in ("head", "encoder")})
    for parameter in module.parameters():
        parameter.data.fill_(1)
        parameter.grad = torch.ones_like(parameter)
    build_adamw(0.1, pretrained_scale=0.1, L2=0.5).step_module(module)
    assert {name: p.item() for name, p in module.named_parameters()} == pytest.approx(
        {"head.weight": 0.85, "head.bias": 0.9, "encoder.weight": 0.985, "encoder.bias": 0.99}
    )
    assert all(parameter.grad is None for parameter in module.parameters())
