"""A transformer run over a whole note, in windows of wordpieces."""

import random
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from ..text.lines import with_own_lines
from ..text.sentences import sentence_starts
from .doc_text import text_of
from .encoding import Indices
from .int8 import FastPath, Int8Transformer, StartedNote
from .transformer import encode_windows, split_wordpieces, tokenizer_of

FAST_PATH = "fast_path"
_WINDOWS_ON_CPU = 16
_WINDOWS_ON_GPU = 128
_WINDOWS_PER_EARLY_JOB = 4
_MOST_PADDING = 64
_GAP = re.compile(r"\s{2,}|[\r\n]")
_RULER = re.compile(r"([-=_*.~#])\1{3,}")
Window = tuple[int, int]


def sentence_breaks(text: str, offsets: Indices) -> list[int]:
    """The first wordpiece of each sentence."""
    return list(np.searchsorted(offsets[:, 1], sentence_starts(text), side="right").tolist())


def split_windows(length: int, breaks: Sequence[int], size: int) -> list[Window]:
    """Cover `length` wordpieces with windows of at most `size`, ending at breaks if possible."""
    windows = []
    start = 0
    while start < length:
        end = min(start + size, length)
        last_break = bisect_right(breaks, end) - 1
        # An early break would leave the window mostly padding.
        if end < length and last_break >= 0 and breaks[last_break] > start + size // 2:
            end = breaks[last_break]
        windows.append((start, end))
        start = end
    return windows


def _with_line_marks(text: str) -> str:
    """Tokenizers drop line breaks, and with them the edges of a list's items. Offsets stay."""

    def mark(gap: re.Match[str]) -> str:
        breaks = gap[0].count("\n") or gap[0].count("\r")
        return gap[0] if not breaks else ("¶" if breaks == 1 else "§").ljust(len(gap[0]))

    # A ruler would fill a window with its dashes.
    lines = _RULER.sub(
        lambda ruler: ruler[0][:2].ljust(len(ruler[0])), with_own_lines(text).rstrip()
    )
    return _GAP.sub(mark, lines)


def _split_note(
    layer: Model, text: str, int8: Int8Transformer | None = None
) -> tuple[list[int], Indices, list[Window]]:
    marked = _with_line_marks(text) if layer.attrs["line_marks"] else text
    ids, offsets = int8.split_wordpieces(marked) if int8 else split_wordpieces(layer, marked)
    breaks = sentence_breaks(text, offsets)
    return ids, offsets, split_windows(len(ids), breaks, layer.attrs["window"])


def _int8_of(layer: Model, is_train: bool = False) -> Int8Transformer | None:
    fast_path: FastPath | None = layer.attrs.get(FAST_PATH)
    return fast_path.of(layer, is_train) if fast_path else None


def start_early(layer: Model, doc: Doc) -> None:
    """Let spare cores encode a note while the pipeline is busy with the one before."""
    if int8 := _int8_of(layer):
        # Between jobs, a thread waits for the busy interpreter.
        int8.started[doc] = _start(layer, int8, doc, per_job=_WINDOWS_PER_EARLY_JOB)


def _start(layer: Model, int8: Int8Transformer, doc: Doc, *, per_job: int = 1) -> StartedNote:
    ids, offsets, windows = _split_note(layer, text_of(doc), int8)
    return StartedNote(int8, offsets, [ids[start:end] for start, end in windows], per_job)


def encode_notes(
    layer: Model, docs: list[Doc], is_train: bool
) -> tuple[tuple[Floats2d, list[Indices]], Callable]:
    """The vectors of all the notes' wordpieces in one array, and each note's offsets."""
    int8 = _int8_of(layer, is_train)
    if int8 is None:
        return _encode_in_torch(layer, list(map(text_of, docs)), is_train)
    notes = [int8.started.pop(d) if d in int8.started else _start(layer, int8, d) for d in docs]
    vectors: Any = layer.ops.alloc2f(sum(len(note.offsets) for note in notes), layer.get_dim("nO"))
    done = 0
    for window in (window for note in notes for window in note.vectors()):
        vectors[done : done + len(window)] = window
        done += len(window)
    return (vectors, [note.offsets for note in notes]), lambda d_vectors: None


def _encode_in_torch(
    layer: Model, texts: list[str], is_train: bool
) -> tuple[tuple[Floats2d, list[Indices]], Callable]:
    ids: list[int] = []
    windows: list[Window] = []
    notes: list[Indices] = []
    for text in texts:
        pieces, offsets, own = _split_note(layer, text)
        windows += [(len(ids) + start, len(ids) + end) for start, end in own]
        notes.append(offsets)
        ids += pieces
    if is_train:
        ids = _mask_some(ids, tokenizer_of(layer).mask_token_id, layer.attrs["mask_rate"])
    vectors = layer.ops.alloc2f(len(ids), layer.get_dim("nO"))
    callbacks = []
    for batch in _batches(windows, on_gpu=layer.ops.device_type == "gpu"):
        rows = layer.ops.asarray1i([row for window in batch for row in range(*window)])
        vectors[rows], callback = encode_windows(layer, [ids[a:b] for a, b in batch], is_train)
        if is_train:
            callbacks.append((rows, callback))

    def backprop(d_vectors: Floats2d) -> None:
        for rows, callback in callbacks:
            callback(d_vectors[rows])

    return (vectors, notes), backprop


def _batches(windows: list[Window], *, on_gpu: bool) -> Iterator[list[Window]]:
    """Longest first. On a CPU, a new batch starts where padding would cost more than it."""
    batch: list[Window] = []
    longest = 0
    for start, end in sorted(windows, key=lambda window: window[0] - window[1]):
        is_full = len(batch) >= (_WINDOWS_ON_GPU if on_gpu else _WINDOWS_ON_CPU)
        is_short = not on_gpu and longest - (end - start) > _MOST_PADDING
        if is_full or is_short:
            yield batch
            batch = []
        if not batch:
            longest = end - start
        batch.append((start, end))
    if batch:
        yield batch


def _mask_some(ids: list[int], mask: int | None, rate: float) -> list[int]:
    """Hide wordpieces at random, so that a small corpus is harder to learn by heart."""
    if mask is None:
        return ids
    return [mask if random.random() < rate else piece for piece in ids]
