"""One encoder pass for several components.

Listeners ask the encoder for a note's vectors, and it remembers its last answer. So nothing is
stored on the Doc, and a listener can never run on vectors that are missing or someone else's.
"""

import weakref
from collections.abc import Callable
from typing import Any, NamedTuple

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from .encoding import Encoding


class _TrainingPass(NamedTuple):
    encodings: list[Encoding]
    gradients: list[Floats2d]
    backprop: Callable


class SharedEncoder:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._last: tuple[weakref.ref[Doc], Encoding] | None = None
        self._batch: list[Doc] = []
        self._pass: _TrainingPass | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return SharedEncoder, (self.model,)

    def encode(self, doc: Doc) -> Encoding:
        last = self._last
        if last is None or last[0]() is not doc:
            last = self._last = (weakref.ref(doc), self.model.predict([doc])[0])
        return last[1]

    def begin_batch(self, docs: list[Doc]) -> None:
        """Announce the notes to learn from. They are encoded when a listener first asks."""
        self.backprop()
        self._batch = docs

    def begin_update(self, docs: list[Doc]) -> tuple[list[Encoding], Callable]:
        if list(map(id, docs)) != list(map(id, self._batch)):  # the encoder is frozen
            return [self.encode(doc) for doc in docs], lambda d_vectors: docs
        if self._pass is None:
            encodings, backprop = self.model.begin_update(docs)
            zeros = [self.model.ops.alloc2f(*encoding.vectors.shape) for encoding in encodings]
            self._pass = _TrainingPass(encodings, zeros, backprop)
        current = self._pass

        def accumulate(d_vectors: list[Floats2d]) -> list[Doc]:
            for total, gradient in zip(current.gradients, d_vectors, strict=True):
                total += gradient
            return docs

        return current.encodings, accumulate

    def backprop(self) -> None:
        """Pass on the gradients that listeners have sent, before the weights change."""
        self.forget()
        if self._pass is not None:
            self._pass.backprop(self._pass.gradients)
            self._pass, self._batch = None, []

    def forget(self) -> None:
        self._last = None


class EncoderListener(Model):
    source: SharedEncoder | None

    def __init__(self) -> None:
        super().__init__(
            "temporal_listener", _forward, init=_init, dims={"nO": None}, attrs={"encoder_id": ""}
        )
        self.source = None

    def require_source(self) -> SharedEncoder:
        if self.source is None:
            raise ValueError(
                "This component listens to a temporal_encoder, and the pipeline has none before "
                'it. Add the one that it was trained with, or use the "temporal" component.'
            )
        return self.source


@registry.architectures("spacy-temporal.EncoderListener.v1")
def build_listener() -> Model[list[Doc], list[Encoding]]:
    """Stand in for an encoder, using the pipeline's `temporal_encoder`."""
    return EncoderListener()


def _init(model: EncoderListener, X: object = None, Y: object = None) -> None:
    encoder = model.require_source().model
    model.set_dim("nO", encoder.get_dim("nO"))
    model.attrs["encoder_id"] = encoder.attrs["encoder_id"]


def _forward(model: EncoderListener, docs: list[Doc], is_train: bool) -> tuple[Any, Callable]:
    source = model.require_source()
    if source.model.attrs["encoder_id"] != model.attrs["encoder_id"]:
        raise ValueError(
            "This component was trained with another temporal_encoder than the one in this "
            'pipeline. Take both from the same pipeline, or use the "temporal" component.'
        )
    if is_train:
        return source.begin_update(docs)
    return [source.encode(doc) for doc in docs], lambda d_vectors: docs
