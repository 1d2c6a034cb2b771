"""The fast path on a CPU: 8-bit weights in ONNX Runtime, with whole windows to each core."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any

import numpy as np
import torch
from thinc.api import Model

from .cross_entropy import Floats
from .transformer import special_tokens, use_one_thread_in_workers

_FAMILIES = ("bert", "roberta", "xlm-roberta")


class Int8Transformer:
    def __init__(self, transformer: Any, tokenizer: Any) -> None:
        # Imported late: training, and pipelines in float32, don't need ONNX.
        from .onnx_graphs import INPUT, bert_session

        if not is_supported(transformer):
            raise ValueError(
                "int8 works with standard BERT and RoBERTa encoders, and this one is of another "
                "design. Set int8 to false."
            )
        self._session, self._input = bert_session(transformer), INPUT
        self._opening, self._closing = special_tokens(tokenizer)
        tables = transformer.embeddings
        # RoBERTa counts positions from after its padding index.
        first = getattr(tables, "padding_idx", -1) + 1
        positions = tables.position_embeddings.weight[first:]
        self._positions = (positions + tables.token_type_embeddings.weight[0]).detach().numpy()
        self._words = tables.word_embeddings.weight.detach().numpy()

    def start(self, windows: list[list[int]]) -> Callable[[], list[Floats]]:
        """Begin on another core, if there is one. Calling the result waits for the vectors."""
        use_one_thread_in_workers()
        # Here, because each step in Python would make the other thread wait for the interpreter.
        embeddings = [self._embed(self._opening + window + self._closing) for window in windows]
        run = partial(self._session.run, None, {self._input: embeddings})
        threads = torch.get_num_threads()
        future = _pool(os.getpid(), threads - 1).submit(run) if threads > 1 else None

        def finish() -> list[Floats]:
            # Rather than wait, do windows that no thread has begun.
            [states] = run() if future is None or future.cancel() else future.result()
            return [rows[len(self._opening) : len(rows) - len(self._closing)] for [rows] in states]

        return finish

    def _embed(self, ids: list[int]) -> Floats:
        embeddings: Floats = self._words[ids] + self._positions[: len(ids)]
        return embeddings[np.newaxis]


class Int8Context:
    def __init__(self, lstm: torch.nn.LSTM) -> None:
        from .onnx_graphs import INPUT, lstm_session

        self.source, self._session, self._input = lstm, lstm_session(lstm), INPUT

    def __call__(self, vectors: Any) -> Any:
        """One note's vectors, each with the LSTM's two states after it."""
        [[states]] = self._session.run(None, {self._input: [vectors[:, np.newaxis]]})
        return np.concatenate([vectors, states.reshape(len(vectors), -1)], axis=1)


@cache
def _pool(process: int, threads: int) -> ThreadPoolExecutor:
    """One for each process, because threads don't survive a fork."""
    return ThreadPoolExecutor(threads, "spacy-temporal")


def is_supported(transformer: Any) -> bool:
    config = transformer.config
    positions = getattr(config, "position_embedding_type", "absolute")
    return config.model_type in _FAMILIES and (config.hidden_act, positions) == ("gelu", "absolute")


class FastPath:
    """An encoder's 8-bit form, made on first use. It is never saved."""

    def __init__(self) -> None:
        self._source: torch.nn.Module | None = None
        self._derived: Int8Transformer | None = None
        self._context: Int8Context | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return FastPath, ()

    def of(self, layer: Model, is_train: bool) -> Int8Transformer | None:
        """None on a GPU, and from the first update until the weights are loaded again."""
        wrapped: Any = layer.layers[0]
        if is_train or layer.ops.device_type != "cpu":
            self._source, self._derived = wrapped.transformer, None
        elif self._source is not wrapped.transformer:
            self._derived = Int8Transformer(wrapped.transformer, wrapped.tokenizer)
            self._source = wrapped.transformer
        return self._derived

    def context(self, lstm: torch.nn.LSTM) -> Int8Context:
        if self._context is None or self._context.source is not lstm:
            self._context = Int8Context(lstm)
        return self._context
