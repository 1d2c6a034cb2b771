from collections.abc import Generator
from typing import Any

import torch
from spacy.util import registry
from thinc.api import Optimizer, xp2torch

from ..models.torch_layer import HEAD


class AdamW(Optimizer):
    """PyTorch's fused AdamW behind Thinc's interface, with a lower rate for pretrained weights.

    On a CPU its step is several times faster than Thinc's own. Biases and norms don't decay.
    """

    def __init__(self, learn_rate: Any, pretrained_scale: float, L2: float, clip: float) -> None:
        super().__init__(learn_rate, L2=L2, grad_clip=clip, use_averages=False)
        self.pretrained_scale = pretrained_scale
        self._steppers: dict[tuple[int, str], torch.optim.AdamW] = {}

    def __call__(
        self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0
    ) -> tuple[Any, Any]:
        # Both tensors share their arrays' memory, so the step changes `weights` in place.
        tensor, tensor_gradient = xp2torch(weights), xp2torch(gradient)
        if key not in self._steppers:
            decay = self.L2 if weights.ndim > 1 else 0.0
            self._steppers[key] = torch.optim.AdamW([tensor], weight_decay=decay, fused=True)
        group = self._steppers[key].param_groups[0]
        parameter = group["params"][0]
        parameter.data, parameter.grad = tensor, tensor_gradient
        if self.grad_clip and (norm := float(tensor_gradient.norm())) > self.grad_clip:
            tensor_gradient *= self.grad_clip / norm
        # Thinc's own parameters have plain names, PyTorch's dotted ones.
        is_pretrained = "." in key[1] and not key[1].startswith(f"{HEAD}.")
        group["lr"] = self.learn_rate * lr_scale * (self.pretrained_scale if is_pretrained else 1)
        self._steppers[key].step()
        tensor_gradient.zero_()
        return weights, gradient


@registry.optimizers("spacy-temporal.AdamW.v1")
def build_adamw(
    learn_rate: float | list[float] | Generator,
    *,
    pretrained_scale: float = 0.1,
    L2: float = 0.01,
    grad_clip: float = 1.0,
) -> AdamW:
    """The transformer learns at `pretrained_scale` times the rate of the layers on top of it."""
    return AdamW(learn_rate, pretrained_scale, L2, grad_clip)
