"""A spacy-transformers model run over a whole note, in windows of wordpieces."""

import multiprocessing
import random
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from spacy.util import minibatch
from thinc.api import Model, torch2xp, xp2torch
from thinc.types import Floats2d

from ..sentences import sentence_starts
from .encoding import Encoding, as_ranges
from .windows import split_windows

_WINDOWS_PER_BATCH = 8


def windowed_transformer(
    name: str, *, window: int, freeze_embeddings: bool, mask_rate: float, config: dict[str, Any]
) -> Model:
    """A layer from a text to its Encoding."""
    # Imported late: it takes seconds, and spaCy loads this package in every program.
    from spacy_transformers.layers import TransformerModel
    from spacy_transformers.span_getters import get_doc_spans

    if window < 1:
        raise ValueError(f"The encoder's window is {window}. Give at least 1 wordpiece.")
    return Model(
        "windowed_transformer",
        _forward,
        init=_init,
        layers=[TransformerModel(name, get_doc_spans, {}, dict(config))],
        dims={"nO": None},
        attrs={"window": window, "freeze_embeddings": freeze_embeddings, "mask_rate": mask_rate},
    )


def use_one_thread_in_workers() -> None:
    """Torch's thread pool hangs in a forked process, and workers would compete for cores."""
    if multiprocessing.parent_process() is not None:
        torch.set_num_threads(1)


def _init(model: Model, X: object = None, Y: object = None) -> None:
    wrapped: Any = model.layers[0]
    name, window = wrapped.attrs["name"], model.attrs["window"]
    try:
        wrapped.initialize()
    except OSError as error:
        raise ValueError(
            f'Cannot load the encoder "{name}": it is not a folder with a model, and could not be '
            "downloaded from Hugging Face. Without internet, give the path of a copy."
        ) from error
    tokenizer = wrapped.tokenizer
    if not tokenizer.is_fast:
        raise ValueError(f'The encoder "{name}" has no fast tokenizer. Choose one that has.')
    positions = getattr(wrapped.transformer.config, "max_position_embeddings", np.inf)
    room = min(positions, tokenizer.model_max_length) - tokenizer.num_special_tokens_to_add()
    if window > room:
        raise ValueError(
            f'A window of {window} wordpieces does not fit the encoder "{name}". '
            f"Set window to {room} or less."
        )
    model.set_dim("nO", wrapped.get_dim("nO"))


def _forward(model: Model, text: str, is_train: bool) -> tuple[Encoding, Callable]:
    use_one_thread_in_workers()
    wrapped: Any = model.layers[0]
    if is_train:
        embeddings = wrapped.transformer.get_input_embeddings()
        embeddings.requires_grad_(not model.attrs["freeze_embeddings"])
    pieces = wrapped.tokenizer(
        text,
        add_special_tokens=False,
        split_special_tokens=True,  # "[SEP]" in a note is text
        return_offsets_mapping=True,
        verbose=False,
    )
    ids, offsets = pieces["input_ids"], as_ranges(pieces["offset_mapping"])
    if is_train:
        ids = _mask_some(ids, wrapped.tokenizer.mask_token_id, model.attrs["mask_rate"])
    breaks = np.searchsorted(offsets[:, 1], sentence_starts(text), side="right").tolist()
    windows = split_windows(len(ids), breaks, model.attrs["window"])
    vectors = model.ops.alloc2f(len(ids), model.get_dim("nO"))
    callbacks = []
    for batch in minibatch(windows, _WINDOWS_PER_BATCH):
        rows = slice(batch[0][0], batch[-1][1])
        vectors[rows], callback = _encode(wrapped, [ids[a:b] for a, b in batch], is_train)
        if is_train:
            callbacks.append((rows, callback))

    def backprop(d_vectors: Floats2d) -> None:
        for rows, callback in callbacks:
            callback(d_vectors[rows])

    return Encoding(vectors, offsets), backprop


def _mask_some(ids: list[int], mask: int | None, rate: float) -> list[int]:
    """Hide wordpieces at random, so that a small corpus is harder to learn by heart."""
    if mask is None:
        return ids
    return [mask if random.random() < rate else piece for piece in ids]


def _encode(wrapped: Any, windows: list[list[int]], is_train: bool) -> tuple[Any, Callable]:
    """Return the vectors of the windows' wordpieces, without special tokens and padding."""
    from spacy_transformers.data_classes import WordpieceBatch

    opening, closing = _special_tokens(wrapped.tokenizer)
    lengths = [len(opening) + len(window) + len(closing) for window in windows]
    ids = np.full((len(windows), max(lengths)), wrapped.tokenizer.pad_token_id or 0)
    attended, is_text = np.zeros_like(ids), np.zeros(ids.shape, dtype=bool)
    for row, (window, length) in enumerate(zip(windows, lengths, strict=True)):
        ids[row, :length] = opening + window + closing
        attended[row, :length] = 1
        is_text[row, len(opening) : length - len(closing)] = True
    ops = wrapped.ops
    batch = WordpieceBatch([], ops.asarray(ids), ops.asarray(attended), lengths, None)
    output, backprop_transformer = wrapped.layers[0](batch, is_train)
    states = output.last_hidden_state
    mask = torch.as_tensor(is_text, device=states.device)

    def backprop(d_vectors: Floats2d) -> None:
        d_states = torch.zeros_like(states)
        d_states[mask] = xp2torch(d_vectors, device=states.device)
        backprop_transformer({"last_hidden_state": d_states})

    return torch2xp(states.detach()[mask], ops=ops), backprop


def _special_tokens(tokenizer: Any) -> tuple[list[int], list[int]]:
    """The ids that this tokenizer puts before and after a text."""
    sample = tokenizer("a", return_special_tokens_mask=True)
    text = [i for i, special in enumerate(sample["special_tokens_mask"]) if not special]
    return sample["input_ids"][: text[0]], sample["input_ids"][text[-1] + 1 :]
