"""The event tagger: a class for each word."""

from typing import NamedTuple

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from .encoding import Indices, as_ranges, pool_through
from .heads import encoder_with_head
from .torch_layer import torch_layer


class NoteWords(NamedTuple):
    """A note's tokens without white space, so that an event can run across a wrapped line."""

    doc: Doc
    offsets: Indices

    @classmethod
    def of(cls, doc: Doc) -> "NoteWords":
        starts, lengths, is_space = doc.to_array(["IDX", "LENGTH", "IS_SPACE"]).reshape(-1, 3).T
        return cls(doc, as_ranges(np.stack([starts, starts + lengths], axis=1)[is_space == 0]))

    @property
    def rows(self) -> int:
        return len(self.offsets)


class WordClassifier(torch.nn.Module):
    def __init__(self, *, input_width: int, hidden_width: int, classes: int) -> None:
        super().__init__()
        self.layers = torch.nn.Sequential(
            torch.nn.Dropout(),
            torch.nn.Linear(input_width, hidden_width),
            torch.nn.GELU(),
            torch.nn.Linear(hidden_width, classes),
        )

    def forward(self, vectors: torch.Tensor, words: torch.Tensor) -> torch.Tensor:
        return pool_through(self.layers, vectors, words)


@registry.architectures("spacy-temporal.EventTagger.v1")
def build_tagger(
    encoder: Model, *, hidden_width: int = 256
) -> Model[list[NoteWords], list[Floats2d]]:
    head = torch_layer(WordClassifier, hidden_width=hidden_width)
    return encoder_with_head(encoder, head, _head_inputs)


def _head_inputs(notes: list[NoteWords], pieces: Indices) -> tuple[Indices]:
    return (pieces,)
