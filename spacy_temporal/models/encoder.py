"""The encoder: a transformer on windows, then a BiLSTM that carries context across them."""

import uuid
from collections.abc import Callable
from typing import Any

import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from .encoding import Encoding
from .torch_layer import build_module, torch_layer
from .transformer import transformer_layer
from .windows import encode_notes


class NoteContext(torch.nn.Module):
    def __init__(self, *, input_width: int, width: int) -> None:
        super().__init__()
        self.dropout = torch.nn.Dropout()
        self.lstm = torch.nn.LSTM(input_width, width, bidirectional=True)

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        context, _ = self.lstm(self.dropout(vectors))
        return torch.cat([vectors, context], dim=1)


@registry.architectures("spacy-temporal.Encoder.v1")
def build_encoder(
    name: str,
    *,
    window: int = 190,
    context_width: int = 128,
    freeze_embeddings: bool = True,
    mask_rate: float = 0.0,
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
            ),
            torch_layer(NoteContext, width=context_width),
        ],
        dims={"nO": None},
        attrs={"context_width": context_width, "encoder_id": ""},
    )


def _init(model: Model, X: object = None, Y: object = None) -> None:
    transformer, context = model.layers
    width = transformer.initialize().get_dim("nO")
    build_module(context, input_width=width)
    model.set_dim("nO", width + 2 * model.attrs["context_width"])
    model.attrs["encoder_id"] = uuid.uuid4().hex


def _forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Encoding], Callable]:
    transformer, context = model.layers
    texts = [doc.text for doc in docs]
    if is_train:
        notes, backprop_transformer = transformer(texts, is_train)
    else:
        # Each note on its own, so that its result never depends on its batch.
        notes = [transformer.predict([text])[0] for text in texts]
    encodings, callbacks = [], {}
    for index, (vectors, offsets) in enumerate(notes):
        if len(vectors):
            vectors, callbacks[index] = context((vectors,), is_train)
        else:
            vectors = model.ops.alloc2f(0, model.get_dim("nO"))
        encodings.append(Encoding(vectors, offsets))

    def backprop(d_vectors: list[Floats2d]) -> list[Doc]:
        if callbacks:
            backprop_transformer([callback(d_vectors[i]) for i, callback in callbacks.items()])
        return docs

    return encodings, backprop
