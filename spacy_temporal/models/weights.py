"""A Thinc model as files, with PyTorch weights in safetensors files of their own."""

from collections.abc import Mapping

import safetensors.torch
import srsly
import torch
from thinc.api import Model, PyTorchShim

from .transformer import use_one_thread_in_workers

_STRUCTURE = "model.msgpack"


def model_to_files(model: Model) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    message = model.to_dict()
    for node, shims in zip(model.walk(), message["shims"], strict=True):
        for index, shim in enumerate(node.shims):
            if isinstance(shim, PyTorchShim):
                fields = srsly.msgpack_loads(shims[index])
                # Hugging Face notes the temporary folder that it was last loaded from.
                (fields["config"] or {}).pop("_name_or_path", None)
                if fields["state"]:
                    name = f"weights-{len(files)}.safetensors"
                    files[name], fields["state"] = _compact(fields["state"]), name
                    shims[index] = fields
    return files | {_STRUCTURE: srsly.msgpack_dumps(message)}


def model_from_files(model: Model, files: Mapping[str, bytes]) -> None:
    use_one_thread_in_workers()
    message = srsly.msgpack_loads(files[_STRUCTURE])
    for shims in message["shims"]:
        for index, fields in enumerate(shims):
            if isinstance(fields, dict):
                shims[index] = srsly.msgpack_dumps(fields | {"state": files[fields["state"]]})
    model.from_dict(message)


def round_to_half(model: Model) -> None:
    """Round the weights to 16 bits, which halves their size on disk. They still run in 32."""
    for node in model.walk():
        for shim in node.shims:
            if isinstance(shim, PyTorchShim):
                shim._model.half().float()


def _compact(state: bytes) -> bytes:
    """Store a tensor in 16 bits where that loses nothing."""
    tensors = safetensors.torch.load(state)
    for name, tensor in tensors.items():
        if tensor.dtype == torch.float32 and torch.equal(tensor.half().float(), tensor):
            tensors[name] = tensor.half()
    return safetensors.torch.save(tensors)
