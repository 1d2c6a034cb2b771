from collections.abc import Generator
from typing import Any

import torch
from spacy.util import registry
from thinc.api import Optimizer

from ..models.torch_layer import HEAD


class AdamW(Optimizer):
    """PyTorch's fused AdamW behind Thinc's interface, with a lower rate for pretrained weights.

    Our components hand it whole modules, which is several times faster than Thinc's one array at
    a time. Other components get Thinc's own Adam.
    """

    def __init__(self, learn_rate: Any, pretrained_scale: float, L2: float, clip: float) -> None:
        super().__init__(learn_rate, L2=L2, grad_clip=clip, use_averages=False)
        self.pretrained_scale = pretrained_scale
        self._steppers: dict[torch.nn.Module, torch.optim.AdamW] = {}

    def __call__(
        self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0
    ) -> tuple[Any, Any]:
        return super().__call__(key, weights, gradient, lr_scale=lr_scale * self._scale(key[1]))

    def step_module(self, module: torch.nn.Module) -> None:
        """Apply the module's gradients, and clear them."""
        if module not in self._steppers:
            self._steppers[module] = torch.optim.AdamW(self._groups(module), fused=True)
        stepper = self._steppers[module]
        for group in stepper.param_groups:
            group["lr"] = self.learn_rate * group["scale"]
        if self.grad_clip:
            torch.nn.utils.clip_grad_norm_(module.parameters(), self.grad_clip)
        stepper.step()
        stepper.zero_grad()

    def _groups(self, module: torch.nn.Module) -> list[dict[str, Any]]:
        groups: dict[tuple[float, float], list[torch.nn.Parameter]] = {}
        for name, parameter in module.named_parameters():
            # Biases and norms don't decay.
            decay = self.L2 if parameter.ndim > 1 else 0.0
            groups.setdefault((self._scale(name), decay), []).append(parameter)
        return [
            {"params": parameters, "scale": scale, "weight_decay": decay}
            for (scale, decay), parameters in groups.items()
        ]

    def _scale(self, name: str) -> float:
        # Thinc's own parameters have plain names, PyTorch's dotted ones.
        return self.pretrained_scale if "." in name and not name.startswith(f"{HEAD}.") else 1.0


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
