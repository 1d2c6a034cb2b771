"""A saved transformer whose PyTorch model is built only when something asks for it.

Building it imports most of Transformers, which takes seconds. The fast path needs only the parts.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import safetensors.torch
import srsly
import torch
from spacy_transformers.layers.hf_shim import HFShim

_BUILT, _TOKENIZER = ("_model", "_hfmodel"), "tokenizer.json"


class EncoderParts(NamedTuple):
    config: Mapping[str, Any]
    weights: Mapping[str, torch.Tensor]
    tokenizer_json: str


class DeferredShim(HFShim):
    # Replaced whenever weights are loaded.
    last_load: object = None
    _saved: dict[str, Any] | None = None

    def from_bytes(self, bytes_data: bytes) -> "DeferredShim":
        self.last_load, self._saved = object(), None
        saved = srsly.msgpack_loads(bytes_data)
        if not saved["config"] or _TOKENIZER not in saved["tokenizer"]:
            super().from_bytes(bytes_data)
            return self
        safetensors.torch.load(saved["state"])  # so that a damaged file fails here
        self._saved = saved
        for name in _BUILT:
            vars(self).pop(name, None)
        return self

    def __getattr__(self, name: str) -> Any:
        if name not in _BUILT or self._saved is None:
            raise AttributeError(name)
        super().from_bytes(srsly.msgpack_dumps(self._saved))
        self._saved = None
        return getattr(self, name)

    def parts(self) -> EncoderParts:
        if saved := self._saved:
            weights = safetensors.torch.load(saved["state"])
            return EncoderParts(saved["config"], weights, saved["tokenizer"][_TOKENIZER].decode())
        tokenizer = self._hfmodel.tokenizer.backend_tokenizer.to_str()
        return EncoderParts(self._model.config.to_dict(), self._model.state_dict(), tokenizer)
