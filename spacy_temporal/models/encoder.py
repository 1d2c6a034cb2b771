"""The encoder: a transformer on windows, then a BiLSTM that carries context across them."""

import uuid
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d
from torch.nn.utils.rnn import pack_sequence, pad_packed_sequence

from .encoding import Encoding, split_rows
from .torch_layer import build_module, module_of, torch_layer
from .transformer import restore_after_copy, transformer_layer
from .windows import FAST_PATH, encode_notes


class NoteContext(torch.nn.Module):
    def __init__(self, *, input_width: int, width: int) -> None:
        super().__init__()
        self.dropout = torch.nn.Dropout()
        self.lstm = torch.nn.LSTM(input_width, width, bidirectional=True)

    def forward(self, vectors: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        notes = self.dropout(vectors).split(lengths.tolist())
        # Packing is much the faster on a GPU, and much the slower on a CPU.
        if vectors.is_cuda and len(notes) > 1:
            packed, _ = self.lstm(pack_sequence(list(notes), enforce_sorted=False))
            padded, _ = pad_packed_sequence(packed, batch_first=True)
            context = padded[torch.arange(padded.shape[1], device=padded.device) < lengths[:, None]]
        else:
            context = torch.cat([self.lstm(note)[0] for note in notes])
        return torch.cat([vectors, context], dim=1)


@registry.architectures("spacy-temporal.Encoder.v1")
def build_encoder(
    name: str,
    *,
    window: int = 190,
    context_width: int = 128,
    freeze_embeddings: bool = True,
    mask_rate: float = 0.0,
    bfloat16: bool = False,
    line_marks: bool = False,
    transformer_config: dict[str, Any] | None = None,
) -> Model[list[Doc], list[Encoding]]:
    """Encode notes of any length with the Hugging Face model or folder `name`."""
    return Model(
        "temporal_encoder",
        _forward,
        init=_init,
        layers=[
            transformer_layer(
                encode_notes,
                name,
                transformer_config,
                window=window,
                freeze_embeddings=freeze_embeddings,
                mask_rate=mask_rate,
                bfloat16=bfloat16,
                line_marks=line_marks,
            ),
            torch_layer(NoteContext, width=context_width),
        ],
        dims={"nO": None},
        attrs={"context_width": context_width, "encoder_id": "", "replace_listener": _stand_alone},
    )


def _stand_alone(copy: Model) -> Model:
    """Finish the copy that `nlp.replace_listeners` gives a component."""
    restore_after_copy(copy.layers[0])
    # int8 is a setting of temporal_encoder, so the component would lose it when saved.
    copy.layers[0].attrs.pop(FAST_PATH, None)
    return copy


def _init(model: Model, X: object = None, Y: object = None) -> None:
    transformer, context = model.layers
    width = transformer.initialize().get_dim("nO")
    build_module(context, input_width=width)
    model.set_dim("nO", width + 2 * model.attrs["context_width"])
    model.attrs["encoder_id"] = uuid.uuid4().hex


def _forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Encoding], Callable]:
    if not is_train and len(docs) > 1:
        # Each note on its own, so that its result never depends on its batch.
        return [model.predict([doc])[0] for doc in docs], lambda d_vectors: docs
    transformer, context = model.layers
    (vectors, offsets), backprop_transformer = transformer(docs, is_train)
    lengths = [len(pieces) for pieces in offsets]
    if not len(vectors):
        nothing = model.ops.alloc2f(0, model.get_dim("nO"))
        return [Encoding(nothing, pieces) for pieces in offsets], lambda d_vectors: docs
    fast_path = transformer.attrs.get(FAST_PATH)
    if fast_path and fast_path.of(transformer, is_train):
        in_context = fast_path.context(module_of(context).lstm)(vectors)
        return [Encoding(in_context, offsets[0])], lambda d_vectors: docs
    vectors, backprop_context = context((vectors, np.array([n for n in lengths if n])), is_train)

    def backprop(d_vectors: list[Floats2d]) -> list[Doc]:
        backprop_transformer(backprop_context(model.ops.xp.concatenate(d_vectors)))
        return docs

    return list(map(Encoding, split_rows(vectors, lengths), offsets)), backprop
