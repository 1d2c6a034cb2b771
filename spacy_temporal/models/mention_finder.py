"""The head that finds a history's mentions: a class for each word, by its place too."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d
from torch.nn.functional import gelu

from ..text.layout import Place, layout_of
from ..text.sections import SECTIONS
from .doc_text import text_of
from .encoding import Indices, as_ranges, pool, pool_through
from .heads import encoder_with_note_head
from .torch_layer import torch_layer

# Not the Doc's tokens: a tokenizer may leave "-Headache" or "HTN,DM2" whole.
_WORD = re.compile(r"[^\W_]+|([^\w\s]|_)\1*")
_COLUMNS = 4
_SECTION_NUMBERS = {name: number for number, name in enumerate((None, *SECTIONS))}
PLACE_SIZES = (len(_SECTION_NUMBERS), _COLUMNS, 3)
_SHAPES = 5
_WORDS_AT_ONCE = 8192


def place_features(places: Sequence[Place], at: Indices, spans: Indices) -> Indices:
    """The section and column of each span at `places[at]`, and whether it heads or opens a line."""
    rows = [(_SECTION_NUMBERS[p.section], p.column, p.heading[1], p.opening[0]) for p in places]
    section, column, heading_end, opening = np.array(rows, dtype=np.int64).reshape(-1, 4)[at].T
    role = np.where(spans[:, 0] < heading_end, 2, spans[:, 0] <= opening)
    return np.column_stack([section, column.clip(max=_COLUMNS - 1), role])


def shape_of(word: str) -> int:
    return (
        0
        if word.islower()
        else 1
        if word.istitle()
        else 2
        if word.isupper()
        else 3 + word.isalnum()
    )


class PlacedWords(NamedTuple):
    """`headings` are the distinct ones, and `marks` has each word's heading and features."""

    doc: Doc
    words: Indices
    sentences: list[int]
    headings: Indices
    marks: Indices

    @classmethod
    def of(cls, doc: Doc) -> "PlacedWords":
        layout = layout_of(text_of(doc))
        found = list(_WORD.finditer(layout.text))
        words, edges = as_ranges([word.span() for word in found]), layout.edges()
        places = list(map(layout.place, edges))
        at = np.searchsorted(edges, words[:, 0], side="right") - 1
        headings, numbers = np.unique([p.heading for p in places], axis=0, return_inverse=True)
        shapes = np.array([shape_of(word[0]) for word in found], dtype=np.int64)
        marks = np.column_stack([numbers.ravel()[at], place_features(places, at, words), shapes])
        sentences = np.array([place.sentence for place in places])[at].tolist()
        return cls(doc, words, sentences, headings, marks)

    @classmethod
    def none(cls, doc: Doc) -> "PlacedWords":
        return cls(doc, as_ranges([]), [], as_ranges([]), as_ranges([]))

    @property
    def rows(self) -> int:
        return len(self.words)

    @property
    def ranges(self) -> Indices:
        return np.concatenate([self.words, self.headings])

    @property
    def features(self) -> tuple[Indices]:
        return (self.marks,)


class Features(torch.nn.Module):
    """The sum of an embedding for each column of small numbers."""

    starts: torch.Tensor

    def __init__(self, sizes: tuple[int, ...], width: int) -> None:
        super().__init__()
        self.table = torch.nn.EmbeddingBag(sum(sizes), width, mode="sum")
        self.register_buffer("starts", torch.tensor((0, *sizes[:-1])).cumsum(0), persistent=False)
        torch.nn.init.normal_(self.table.weight, std=0.1)

    def forward(self, numbers: torch.Tensor) -> torch.Tensor:
        summed: torch.Tensor = self.table(numbers + self.starts)
        return summed


class PlacedWordClassifier(torch.nn.Module):
    def __init__(self, *, input_width: int, hidden_width: int, classes: int) -> None:
        super().__init__()
        self.dropout = torch.nn.Dropout()
        self.word = torch.nn.Linear(input_width, hidden_width)
        self.heading = torch.nn.Linear(input_width, hidden_width, bias=False)
        self.features = Features((*PLACE_SIZES, _SHAPES), hidden_width)
        self.neighbours = torch.nn.Linear(3 * hidden_width, hidden_width)
        self.output = torch.nn.Linear(hidden_width, classes)

    def forward(
        self, vectors: torch.Tensor, ranges: torch.Tensor, marks: torch.Tensor
    ) -> torch.Tensor:
        words, headings = ranges.tensor_split([len(marks)])
        hidden = pool_through(lambda pooled: self.word(self.dropout(pooled)), vectors, words)
        hidden += self.heading(self.dropout(pool(vectors, headings)))[marks[:, 0]]
        hidden += self.features(marks[:, 1:])
        hidden = torch.nn.functional.pad(gelu(hidden), (0, 0, 1, 1))
        thirds = (rows.split(_WORDS_AT_ONCE) for rows in (hidden[:-2], hidden[1:-1], hidden[2:]))
        return torch.cat(
            [
                self.output(own + gelu(self.neighbours(torch.cat([before, own, after], dim=1))))
                for before, own, after in zip(*thirds, strict=True)
            ]
        )


@registry.architectures("spacy-temporal.MentionFinder.v1")
def build_mention_finder(
    encoder: Model, *, hidden_width: int = 160
) -> Model[list[PlacedWords], list[Floats2d]]:
    head = torch_layer(PlacedWordClassifier, hidden_width=hidden_width)
    return encoder_with_note_head(encoder, head)
