"""The head that finds a history's mentions: a class for each word, by its place too."""

import re
from typing import NamedTuple

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from ..doc_text import text_of
from ..text.layout import Place, layout_of
from ..text.sections import SECTIONS
from .encoding import Indices, as_ranges, pool
from .heads import encoder_with_note_head
from .torch_layer import torch_layer

# Not the Doc's tokens: a tokenizer may leave "-Headache" or "HTN,DM2" whole.
_WORD = re.compile(r"[^\W_]+|([^\w\s]|_)\1*")
_COLUMNS = 4
_SECTION_NUMBERS = {name: number for number, name in enumerate((None, *SECTIONS))}
PLACE_SIZES = (len(_SECTION_NUMBERS), _COLUMNS, 3)
_SHAPES = 5


def place_features(place: Place, start: int) -> tuple[int, int, int]:
    """Its section, its column, and whether it is in a heading or opens a line."""
    role = 2 if start < place.heading[1] else int(start <= place.opening[0])
    return _SECTION_NUMBERS[place.section], min(place.column, _COLUMNS - 1), role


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
        headings: dict[tuple[int, int], int] = {}
        words, sentences, marks = [], [], []
        for word in _WORD.finditer(layout.text):
            place = layout.place(word.start())
            heading = headings.setdefault(place.heading, len(headings))
            words.append(word.span())
            sentences.append(place.sentence)
            marks.append((heading, *place_features(place, word.start()), shape_of(word[0])))
        return cls(doc, as_ranges(words), sentences, as_ranges([*headings]), np.array(marks))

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
        words, headings = self.dropout(pool(vectors, ranges)).tensor_split([len(marks)])
        hidden = (
            self.word(words) + self.heading(headings)[marks[:, 0]] + self.features(marks[:, 1:])
        )
        hidden = torch.nn.functional.gelu(hidden)
        padded = torch.nn.functional.pad(hidden, (0, 0, 1, 1))
        around = self.neighbours(torch.cat([padded[:-2], hidden, padded[2:]], dim=1))
        logits: torch.Tensor = self.output(hidden + torch.nn.functional.gelu(around))
        return logits


@registry.architectures("spacy-temporal.MentionFinder.v1")
def build_mention_finder(
    encoder: Model, *, hidden_width: int = 160
) -> Model[list[PlacedWords], list[Floats2d]]:
    head = torch_layer(PlacedWordClassifier, hidden_width=hidden_width)
    return encoder_with_note_head(encoder, head)
