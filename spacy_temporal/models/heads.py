"""An encoder followed by a PyTorch head that gives rows of logits for each note."""

from collections.abc import Callable
from itertools import accumulate
from typing import Any, Protocol

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from .encoding import Indices, piece_ranges, split_rows
from .torch_layer import build_module


def encoder_with_head(
    encoder: Model, head: Model, head_inputs: Callable[[list[Any], Indices], tuple[Indices, ...]]
) -> Model:
    """Each input has a `.doc`, the `.offsets` of its spans, and a number of `.rows`.

    The head sees the notes as one. From them and their spans' wordpieces, `head_inputs` gives its
    indices.
    """
    return Model(
        f"{encoder.name}>>{head.name}",
        _forward,
        init=_init,
        layers=[encoder, head],
        dims={"nO": None},
        attrs={"head_inputs": head_inputs},
    )


class HeadInput(Protocol):
    """`ranges` are stretches of characters. The head gets their wordpieces, then `features`."""

    @property
    def doc(self) -> Doc: ...
    @property
    def rows(self) -> int: ...
    @property
    def ranges(self) -> Indices: ...
    @property
    def features(self) -> tuple[Any, ...]: ...


def encoder_with_note_head(encoder: Model, head: Model) -> Model[list[Any], list[Floats2d]]:
    """The same for a head that sees one `HeadInput` at a time."""
    name = f"{encoder.name}>>{head.name}"
    return Model(name, _forward_by_note, init=_init, layers=[encoder, head], dims={"nO": None})


def _forward_by_note(
    model: Model, notes: list[HeadInput], is_train: bool
) -> tuple[list[Floats2d], Callable]:
    encoder, head = model.layers
    encodings, backprop_encoder = encoder([note.doc for note in notes], is_train)
    logits, callbacks = [], []
    for note, (vectors, offsets) in zip(notes, encodings, strict=True):
        rows, callback = model.ops.alloc2f(note.rows, model.get_dim("nO")), None
        if note.rows and len(vectors):
            inputs = vectors, piece_ranges(offsets, note.ranges), *note.features
            rows, callback = head(inputs, is_train)
        logits.append(rows)
        callbacks.append(callback)

    def backprop(d_logits: list[Floats2d]) -> list[HeadInput]:
        backprop_encoder(
            [
                callback(d_rows) if callback else model.ops.alloc2f(*encoding.vectors.shape)
                for callback, d_rows, encoding in zip(callbacks, d_logits, encodings, strict=True)
            ]
        )
        return notes

    return logits, backprop


def _init(model: Model, X: object = None, Y: object = None) -> None:
    encoder, head = model.layers
    build_module(head, input_width=encoder.initialize().get_dim("nO"), classes=model.get_dim("nO"))


def _forward(model: Model, notes: list[Any], is_train: bool) -> tuple[list[Floats2d], Callable]:
    encoder, head = model.layers
    encodings, backprop_encoder = encoder([note.doc for note in notes], is_train)
    ops = model.ops
    logits = [ops.alloc2f(note.rows, model.get_dim("nO")) for note in notes]
    used = [i for i, note in enumerate(notes) if note.rows and len(encodings[i].vectors)]
    lengths = [len(encodings[i].vectors) for i in used]
    if used:
        pieces = [
            piece_ranges(encodings[i].offsets, notes[i].offsets) + shift
            for i, shift in zip(used, accumulate(lengths, initial=0), strict=False)
        ]
        indices = model.attrs["head_inputs"]([notes[i] for i in used], np.concatenate(pieces))
        each = [encodings[i].vectors for i in used]
        vectors = ops.xp.concatenate(each) if len(each) > 1 else each[0]
        scores, backprop_head = head((vectors, *indices), is_train)
        for i, rows in zip(used, split_rows(scores, [notes[i].rows for i in used]), strict=True):
            logits[i] = rows

    def backprop(d_logits: list[Floats2d]) -> list[Any]:
        d_notes = {}
        if used:
            d_vectors = backprop_head(ops.xp.concatenate([d_logits[i] for i in used]))
            d_notes = dict(zip(used, split_rows(d_vectors, lengths), strict=True))
        backprop_encoder(
            [
                d_notes[i] if i in d_notes else ops.alloc2f(*encoding.vectors.shape)
                for i, encoding in enumerate(encodings)
            ]
        )
        return notes

    return logits, backprop
