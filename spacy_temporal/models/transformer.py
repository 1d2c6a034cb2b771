"""A spacy-transformers model, run on wordpieces that the caller has arranged."""

import multiprocessing
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from thinc.api import Model, torch2xp, xp2torch
from thinc.types import Floats2d

from .encoding import Indices, as_ranges

TRANSFORMER_LAYER = "temporal_transformer"


def transformer_layer(
    forward: Callable, name: str, config: dict[str, Any] | None, **attrs: Any
) -> Model:
    """A layer around the encoder `name`, with window, freeze_embeddings and bfloat16 in `attrs`."""
    # Imported late: it takes seconds, and spaCy loads this package in every program.
    from spacy_transformers.layers import TransformerModel
    from spacy_transformers.span_getters import get_doc_spans

    from .deferred import DeferredShim

    if attrs["window"] < 1:
        raise ValueError(f"The encoder's window is {attrs['window']}. Give at least 1 wordpiece.")
    wrapped = TransformerModel(name, get_doc_spans, {}, dict(config or {}))
    shims: list[Any] = wrapped.layers[0].shims
    shims[0] = DeferredShim(shims[0]._hfmodel)
    return Model(
        TRANSFORMER_LAYER,
        forward,
        init=_init,
        layers=[wrapped],
        dims={"nO": None},
        attrs=attrs,
    )


def restore_after_copy(layer: Model) -> None:
    """Thinc copies a nested layer as a plain Model, which lacks the tokenizer and the weights."""
    from spacy_transformers.layers import TransformerModel

    plain = layer.layers[0]
    wrapped = TransformerModel(plain.attrs["name"], plain.attrs["get_spans"])
    wrapped.layers[0] = plain.layers[0]
    wrapped.attrs.update(plain.attrs)
    if plain.has_dim("nO"):
        wrapped.set_dim("nO", plain.get_dim("nO"))
    layer.layers[0] = wrapped


def use_one_thread_in_workers() -> None:
    """Torch's thread pool hangs in a forked process, and workers would compete for cores."""
    if multiprocessing.parent_process() is not None:
        torch.set_num_threads(1)


def cpu_has_bfloat16() -> bool:
    """Where it is only emulated, bfloat16 is slower than float32."""
    return bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())


def _init(layer: Model, X: object = None, Y: object = None) -> None:
    wrapped: Any = layer.layers[0]
    name, window = wrapped.attrs["name"], layer.attrs["window"]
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
    layer.set_dim("nO", wrapped.get_dim("nO"))


def shim_of(layer: Model) -> Any:
    return layer.layers[0].layers[0].shims[0]


def tokenizer_of(layer: Model) -> Any:
    wrapped: Any = layer.layers[0]
    return wrapped.tokenizer


def split_wordpieces(layer: Model, text: str) -> tuple[list[int], Indices]:
    """The id, and the start and end character, of each wordpiece."""
    pieces = tokenizer_of(layer)(
        text,
        add_special_tokens=False,
        split_special_tokens=True,  # "[SEP]" in a note is text
        return_offsets_mapping=True,
        verbose=False,
    )
    return pieces["input_ids"], as_ranges(pieces["offset_mapping"])


def encode_windows(
    layer: Model, windows: list[list[int]], is_train: bool, *, cls_only: bool = False
) -> tuple[Any, Callable]:
    """A vector for each wordpiece of the windows or, with `cls_only`, for each window."""
    from spacy_transformers.data_classes import WordpieceBatch

    use_one_thread_in_workers()
    wrapped: Any = layer.layers[0]
    if is_train:
        embeddings = wrapped.transformer.get_input_embeddings()
        embeddings.requires_grad_(not layer.attrs["freeze_embeddings"])
    opening, closing = special_tokens(wrapped.tokenizer)
    lengths = [len(opening) + len(window) + len(closing) for window in windows]
    ids = np.full((len(windows), max(lengths)), wrapped.tokenizer.pad_token_id or 0)
    attended, wanted = np.zeros_like(ids), np.zeros(ids.shape, dtype=bool)
    for row, (window, length) in enumerate(zip(windows, lengths, strict=True)):
        ids[row, :length] = opening + window + closing
        attended[row, :length] = 1
        wanted[row, 0 if cls_only else slice(len(opening), length - len(closing))] = True
    ops = wrapped.ops
    batch = WordpieceBatch([], ops.asarray(ids), ops.asarray(attended), lengths, None)
    with torch.autocast("cpu", torch.bfloat16, layer.attrs["bfloat16"] and cpu_has_bfloat16()):
        output, backprop_transformer = wrapped.layers[0](batch, is_train)
    states = output.last_hidden_state
    mask = torch.as_tensor(wanted, device=states.device)

    def backprop(d_vectors: Floats2d) -> None:
        d_states = torch.zeros_like(states)
        d_states[mask] = xp2torch(d_vectors, device=states.device).to(states.dtype)
        backprop_transformer({"last_hidden_state": d_states})

    return torch2xp(states.detach()[mask].float(), ops=ops), backprop


def special_tokens(tokenizer: Any) -> tuple[list[int], list[int]]:
    """The ids that this tokenizer puts before and after a text."""
    sample = tokenizer("a", return_special_tokens_mask=True)
    return around_text(sample["input_ids"], sample["special_tokens_mask"])


def around_text(ids: list[int], is_special: list[int]) -> tuple[list[int], list[int]]:
    text = [index for index, special in enumerate(is_special) if not special]
    return ids[: text[0]], ids[text[-1] + 1 :]
