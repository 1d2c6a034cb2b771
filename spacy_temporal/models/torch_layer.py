"""PyTorch modules as Thinc layers that are sized at initialisation and saved as safetensors."""

from collections.abc import Callable
from typing import Any

import safetensors.torch
import srsly
import torch
from thinc.api import ArgsKwargs, Model, PyTorchShim, get_torch_default_device, torch2xp, xp2torch
from thinc.types import Floats2d

# Starts the name of each parameter that is trained from scratch, for the optimizer to tell.
HEAD = "head"


class _SizedShim(PyTorchShim):
    def __init__(self, build: Callable[..., torch.nn.Module], settings: dict[str, Any]) -> None:
        super().__init__(None, settings)
        self._build = build

    def build(self, **sizes: int) -> None:
        self.cfg.update(sizes)
        self._model = _Named(self._build(**self.cfg)).to(get_torch_default_device())

    def set_dropout(self, rate: float) -> None:
        for module in self._model.modules():
            if isinstance(module, torch.nn.Dropout):
                module.p = rate

    def predict(self, inputs: ArgsKwargs) -> Any:
        """On one thread: these layers are small, and would wait for cores that the encoder has."""
        threads = torch.get_num_threads()
        torch.set_num_threads(1)
        try:
            return super().predict(inputs)
        finally:
            torch.set_num_threads(threads)

    def to_bytes(self) -> bytes:
        state = b""
        if self._model is not None:
            # Copies, because on a GPU an LSTM's tensors share one buffer.
            tensors = {name: t.cpu().clone() for name, t in self._model.state_dict().items()}
            state = safetensors.torch.save(tensors)
        return bytes(srsly.msgpack_dumps({"config": self.cfg, "state": state}))

    def from_bytes(self, bytes_data: bytes) -> "_SizedShim":
        message = srsly.msgpack_loads(bytes_data)
        self.cfg = message["config"]
        if message["state"]:
            self.build()
            self._model.load_state_dict(safetensors.torch.load(message["state"]))
        return self


class _Named(torch.nn.Module):
    def __init__(self, module: torch.nn.Module) -> None:
        super().__init__()
        self.add_module(HEAD, module)

    def forward(self, *inputs: torch.Tensor) -> Any:
        return self.get_submodule(HEAD)(*inputs)


def torch_layer(build: Callable[..., torch.nn.Module], **settings: Any) -> Model:
    """A layer from (vectors, *index arrays) to one array. Only the vectors get a gradient."""
    return Model(
        build.__name__, _forward, shims=[_SizedShim(build, settings)], attrs={"dropout_rate": 0.0}
    )


def build_module(layer: Model, **sizes: int) -> None:
    _shim(layer).build(**sizes)


def module_of(layer: Model) -> Any:
    return _shim(layer)._model.get_submodule(HEAD)


def _shim(layer: Model) -> _SizedShim:
    shim = layer.shims[0]
    assert isinstance(shim, _SizedShim)
    return shim


def _forward(layer: Model, inputs: tuple[Any, ...], is_train: bool) -> tuple[Any, Callable]:
    shim = _shim(layer)
    # Not left to the module's mode, which a prediction in another thread switches back to training.
    shim.set_dropout(layer.attrs["dropout_rate"] if is_train else 0.0)
    vectors = xp2torch(inputs[0], requires_grad=is_train, device=shim.device)
    indices = [torch.as_tensor(array, device=shim.device) for array in inputs[1:]]
    output, backprop_module = shim(ArgsKwargs((vectors, *indices), {}), is_train)

    def backprop(d_output: Floats2d) -> Any:
        gradient = xp2torch(d_output, device=shim.device)
        backprop_module(ArgsKwargs((output,), {"grad_tensors": gradient}))
        assert vectors.grad is not None
        return torch2xp(vectors.grad, ops=layer.ops)

    return torch2xp(output, ops=layer.ops), backprop
