"""The `temporal_encoder` component."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from ..models.int8 import FastPath
from ..models.listener import EncoderListener, SharedEncoder
from ..models.transformer import TRANSFORMER_LAYER
from ..models.windows import FAST_PATH, start_early
from .trainable import TemporalPipe


class TemporalEncoder(TemporalPipe):
    """Own the weights that later components share. It runs when one of them asks for vectors.

    With `int8`, it predicts on a CPU with 8-bit weights that it derives from its own.
    """

    def __init__(
        self, vocab: Vocab, model: Model, name: str = "temporal_encoder", *, int8: bool = False
    ) -> None:
        super().__init__(vocab, model, name)
        self._fast_layers = [n for n in model.walk() if int8 and n.name == TRANSFORMER_LAYER]
        for layer in self._fast_layers:
            layer.attrs[FAST_PATH] = FastPath()
        self.shared = SharedEncoder(model)
        self.listener_map: dict[str, list[EncoderListener]] = {}

    @property
    def listeners(self) -> list[EncoderListener]:
        return [listener for group in self.listener_map.values() for listener in group]

    @property
    def listening_components(self) -> list[str]:
        return list(self.listener_map)

    def add_listener(self, listener: EncoderListener, component_name: str) -> None:
        listener.source = self.shared
        self.listener_map.setdefault(component_name, []).append(listener)

    def remove_listener(self, listener: EncoderListener, component_name: str) -> bool:
        listeners = self.listener_map.pop(component_name, [])
        if others := [other for other in listeners if other is not listener]:
            self.listener_map[component_name] = others
        return len(others) < len(listeners)

    def find_listeners(self, component: Any) -> None:
        model = getattr(component, "model", None)
        for node in model.walk() if isinstance(model, Model) else ():
            # A sourced component stays with the encoder that it was trained with.
            if isinstance(node, EncoderListener) and node.source in (None, self.shared):
                self.add_listener(node, component.name)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Stay one note ahead, so that spare cores encode it while the later components work."""
        waiting: list[Doc] = []
        for doc in super().pipe(stream):
            try:
                for layer in self._fast_layers:
                    start_early(layer, doc)
            except Exception as error:
                yield from waiting
                waiting = []
                self.get_error_handler()(self.name, self, [doc], error)
                continue
            yield from waiting
            waiting = [doc]
        yield from waiting

    def predict(self, docs: Iterable[Doc]) -> None:
        self.require_trained()

    def set_annotations(self, docs: Iterable[Doc], scores: None) -> None:
        """Nothing stays on the Doc."""

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        self.model.initialize()
        self.shared.forget()

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        if sgd not in (None, False):
            self.finish_update(sgd)
        set_dropout_rate(self.model, drop)
        self.shared.begin_batch([example.predicted for example in examples])
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        self.shared.backprop()
        super().finish_update(sgd)

    def _from_files(self, files: Mapping[str, bytes], exclude: Iterable[str]) -> None:
        super()._from_files(files, exclude)
        self.shared.forget()
