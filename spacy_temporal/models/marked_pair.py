"""The papers' link classifier: one pass for each pair, with both mentions marked in the text."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from spacy.util import minibatch, registry
from thinc.api import Model
from thinc.types import Floats2d

from .doc_text import text_of
from .encoding import piece_ranges, split_rows
from .note_pairs import NotePairs
from .torch_layer import build_module, torch_layer
from .transformer import encode_windows, split_wordpieces, tokenizer_of, transformer_layer
from .windows import sentence_breaks

_MARKERS = ["<e1>", "</e1>", "<e2>", "</e2>"]
_PAIRS_PER_BATCH = {"cpu": 12, "gpu": 128}
Range = Sequence[int]


class LinearClassifier(torch.nn.Module):
    """Equation 7 of Zhou et al. (2021), up to the softmax."""

    def __init__(self, *, input_width: int, classes: int) -> None:
        super().__init__()
        self.dropout = torch.nn.Dropout()
        self.linear = torch.nn.Linear(input_width, classes)

    def forward(self, cls_vectors: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = self.linear(self.dropout(cls_vectors))
        return logits


def mark_pair(
    ids: list[int],
    context: Range,
    source: Range,
    target: Range,
    markers: list[list[int]],
    size: int,
) -> list[int]:
    """The context's wordpieces with both mentions marked, less those farthest from a marker."""
    edges = [source[0], source[1], target[0], target[1]]
    room = size - sum(map(len, markers))
    if room < 2:
        raise ValueError(f"A window of {size} wordpieces has no room beside the markers. Widen it.")
    near = {i for edge in edges for i in range(edge - room, edge + room)}
    inside = [i for i in near if context[0] <= i < context[1]]

    def remoteness(i: int) -> tuple[bool, float, int]:
        in_mention = source[0] <= i < source[1] or target[0] <= i < target[1]
        return not in_mention, min(abs(i + 0.5 - edge) for edge in edges), i

    # At one place, a mention closes before the next opens, and that before its first wordpiece.
    parts = [(edge, 1 - n % 2, markers[n]) for n, edge in enumerate(edges)]
    parts += [(i, 2, [ids[i]]) for i in sorted(inside, key=remoteness)[:room]]
    return [piece for _, _, pieces in sorted(parts) for piece in pieces]


@registry.architectures("spacy-temporal.MarkedPairClassifier.v1")
def build_marked_pair_classifier(
    name: str,
    *,
    window: int = 126,
    markers: list[str] | None = None,
    freeze_embeddings: bool = False,
    bfloat16: bool = False,
    transformer_config: dict[str, Any] | None = None,
) -> Model[list[NotePairs], list[Floats2d]]:
    """Classify the [CLS] vector of the sentences that hold a pair."""
    if markers is not None and len(markers) != len(_MARKERS):
        raise ValueError(f"Give four markers, to open and close each mention, as in {_MARKERS}.")
    transformer = transformer_layer(
        _encode_pairs,
        name,
        transformer_config,
        window=window,
        freeze_embeddings=freeze_embeddings,
        bfloat16=bfloat16,
        markers=markers or _MARKERS,
    )
    return Model(
        "marked_pair_classifier",
        _forward,
        init=_init,
        layers=[transformer, torch_layer(LinearClassifier)],
        dims={"nO": None},
        # It tells (a, b) from (b, a), and so has to learn the symmetry rules from flipped pairs.
        attrs={"directed": True},
    )


def _init(model: Model, X: object = None, Y: object = None) -> None:
    transformer, head = model.layers
    width = transformer.initialize().get_dim("nO")
    build_module(head, input_width=width, classes=model.get_dim("nO"))


def _marked_texts(layer: Model, note: NotePairs) -> Iterator[list[int]]:
    text = text_of(note.doc)
    ids, offsets = split_wordpieces(layer, text)
    markers = tokenizer_of(layer)(list(layer.attrs["markers"]), add_special_tokens=False)[
        "input_ids"
    ]
    breaks = [*sentence_breaks(text, offsets), len(ids)]
    pieces = piece_ranges(offsets, note.offsets).tolist()
    for a, b in note.pairs.tolist():
        first, last = min(pieces[a][0], pieces[b][0]), max(pieces[a][1], pieces[b][1])
        context = breaks[bisect_right(breaks, first) - 1], breaks[bisect_left(breaks, last)]
        yield mark_pair(ids, context, pieces[a], pieces[b], markers, layer.attrs["window"])


def _encode_pairs(layer: Model, notes: list[NotePairs], is_train: bool) -> tuple[Any, Callable]:
    texts = [text for note in notes for text in _marked_texts(layer, note)]
    vectors = layer.ops.alloc2f(len(texts), layer.get_dim("nO"))
    callbacks = []
    by_length = sorted(range(len(texts)), key=lambda row: len(texts[row]))
    for rows in minibatch(by_length, _PAIRS_PER_BATCH[layer.ops.device_type]):
        batch = [texts[row] for row in rows]
        vectors[rows], callback = encode_windows(layer, batch, is_train, cls_only=True)
        if is_train:
            callbacks.append((rows, callback))

    def backprop(d_vectors: Floats2d) -> None:
        for rows, callback in callbacks:
            callback(d_vectors[rows])

    return vectors, backprop


def _forward(model: Model, notes: list[NotePairs], is_train: bool) -> tuple[Any, Callable]:
    transformer, head = model.layers
    vectors, backprop_transformer = transformer(notes, is_train)
    logits, backprop_head = head((vectors,), is_train)

    def backprop(d_logits: list[Floats2d]) -> list[NotePairs]:
        backprop_transformer(backprop_head(model.ops.xp.concatenate(d_logits)))
        return notes

    return split_rows(logits, (note.rows for note in notes)), backprop
