"""The fast path on a CPU: 8-bit weights in ONNX Runtime, with whole windows to each core."""

import os
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.util import minibatch
from thinc.api import Model
from tokenizers import Tokenizer

from .cross_entropy import Floats
from .encoding import Indices, as_ranges
from .transformer import around_text, shim_of, use_one_thread_in_workers

# The LSTM reads a long note in overlapping stretches of wordpieces: it needs 12 kB for each.
_STRETCH, _MARGIN = 8192, 512
_WINDOWS_PER_ROUND = 128
_FAMILIES = ("bert", "roberta", "xlm-roberta")


class Int8Transformer:
    def __init__(
        self, config: Mapping[str, Any], weights: Mapping[str, torch.Tensor], tokenizer_json: str
    ) -> None:
        # Imported late: training, and pipelines in float32, don't need ONNX.
        from .onnx_graphs import INPUT, bert_session

        if not is_supported(config):
            raise ValueError(
                "int8 works with standard BERT and RoBERTa encoders, and this one is of another "
                "design. Set int8 to false."
            )
        self._session, self._input = bert_session(config, weights), INPUT
        self.started: WeakKeyDictionary[Doc, StartedNote] = WeakKeyDictionary()
        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in a note is text
        sample = self._tokenizer.encode("a")
        self._opening, self._closing = around_text(sample.ids, sample.special_tokens_mask)
        words, positions, kinds = (
            weights[f"embeddings.{table}_embeddings.weight"].float().numpy()
            for table in ("word", "position", "token_type")
        )
        # RoBERTa counts positions from after its padding index.
        first = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
        self._words, self._positions = words, positions[first:] + kinds[0]

    def split_wordpieces(self, text: str) -> tuple[list[int], Indices]:
        pieces = self._tokenizer.encode(text, add_special_tokens=False)
        return pieces.ids, as_ranges(pieces.offsets)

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


class StartedNote:
    """A note's windows, begun in rounds so that a long note's don't all wait in memory."""

    def __init__(
        self, by: Int8Transformer, offsets: Indices, windows: list[list[int]], per_job: int
    ) -> None:
        self.offsets, self._by, self._per_job = offsets, by, per_job
        self._rounds = iter(minibatch(windows, _WINDOWS_PER_ROUND))
        self._jobs = self._start_round()

    def _start_round(self) -> list[Callable[[], list[Floats]]]:
        windows: list[list[int]] = next(self._rounds, [])
        # The last ones go singly, so that the threads finish together.
        jobs = [*minibatch(windows[:-2], self._per_job), *minibatch(windows[-2:], 1)]
        return list(map(self._by.start, jobs))

    def vectors(self) -> Iterator[Floats]:
        while self._jobs:
            # From the back, while the other threads work from the front.
            done = [wait() for wait in reversed(self._jobs)]
            self._jobs = self._start_round()
            yield from (window for job in reversed(done) for window in job)


class Int8Context:
    def __init__(self, lstm: torch.nn.LSTM) -> None:
        from .onnx_graphs import INPUT, lstm_session

        self.source, self._session, self._input = lstm, lstm_session(lstm), INPUT

    def __call__(self, vectors: Any) -> Any:
        """One note's vectors, each with the LSTM's two states after it."""
        width = vectors.shape[1]
        joined = np.empty((len(vectors), width + 2 * self.source.hidden_size), dtype=np.float32)
        joined[:, :width] = vectors
        for start in range(0, len(vectors), _STRETCH):
            first = max(start - _MARGIN, 0)
            seen = vectors[first : start + _STRETCH + _MARGIN, np.newaxis]
            [[states]] = self._session.run(None, {self._input: [seen]})
            own = states.reshape(len(seen), -1)[start - first :][:_STRETCH]
            joined[start : start + _STRETCH, width:] = own
        return joined


@cache
def _pool(process: int, threads: int) -> ThreadPoolExecutor:
    """One for each process, because threads don't survive a fork."""
    return ThreadPoolExecutor(threads, "spacy-temporal")


def is_supported(config: Mapping[str, Any]) -> bool:
    design = config.get("hidden_act"), config.get("position_embedding_type", "absolute")
    return config["model_type"] in _FAMILIES and design == ("gelu", "absolute")


class FastPath:
    """An encoder's 8-bit form, made on first use. It is never saved."""

    def __init__(self) -> None:
        self._source: object = self  # the load that `_derived` is of; none so far
        self._derived: Int8Transformer | None = None
        self._context: Int8Context | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return FastPath, ()

    def of(self, layer: Model, is_train: bool) -> Int8Transformer | None:
        """None on a GPU, and from the first update until the weights are loaded again."""
        shim = shim_of(layer)
        if is_train or layer.ops.device_type != "cpu":
            self._source, self._derived = shim.last_load, None
        elif self._source is not shim.last_load:
            self._derived = Int8Transformer(*shim.parts())
            self._source = shim.last_load
        return self._derived

    def context(self, lstm: torch.nn.LSTM) -> Int8Context:
        if self._context is None or self._context.source is not lstm:
            self._context = Int8Context(lstm)
        return self._context
