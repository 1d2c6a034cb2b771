"""An encoder followed by a PyTorch head that gives rows of logits for each note."""

from collections.abc import Callable
from typing import Any

from thinc.api import Model
from thinc.types import Floats2d

from .encoding import Encoding, Indices
from .torch_layer import build_module


def encoder_with_head(
    encoder: Model, head: Model, head_inputs: Callable[[Any, Encoding], tuple[Indices, ...]]
) -> Model:
    """Each input has a `.doc` and a number of `.rows`; `head_inputs` gives the head's indices."""
    return Model(
        f"{encoder.name}>>{head.name}",
        _forward,
        init=_init,
        layers=[encoder, head],
        dims={"nO": None},
        attrs={"head_inputs": head_inputs},
    )


def _init(model: Model, X: object = None, Y: object = None) -> None:
    encoder, head = model.layers
    build_module(head, input_width=encoder.initialize().get_dim("nO"), classes=model.get_dim("nO"))


def _forward(model: Model, notes: list[Any], is_train: bool) -> tuple[list[Floats2d], Callable]:
    encoder, head = model.layers
    encodings, backprop_encoder = encoder([note.doc for note in notes], is_train)
    logits, callbacks = [], {}
    for index, (note, encoding) in enumerate(zip(notes, encodings, strict=True)):
        if note.rows and len(encoding.vectors):
            inputs = (encoding.vectors, *model.attrs["head_inputs"](note, encoding))
            scores, callbacks[index] = head(inputs, is_train)
        else:
            scores = model.ops.alloc2f(note.rows, model.get_dim("nO"))
        logits.append(scores)

    def backprop(d_logits: list[Floats2d]) -> list[Any]:
        backprop_encoder(
            [
                callbacks[index](d_logits[index])
                if index in callbacks
                else model.ops.alloc2f(*encoding.vectors.shape)
                for index, encoding in enumerate(encodings)
            ]
        )
        return notes

    return logits, backprop
