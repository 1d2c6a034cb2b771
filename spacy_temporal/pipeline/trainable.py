"""What the trainable components share: streaming, the update step and saving."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import srsly
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from thinc.api import Optimizer, set_dropout_rate

from ..doc.storage import FORMAT_VERSION, require_readable
from ..models.weights import model_from_files, model_to_files

_CFG, _MODEL = "cfg", "model"


class TemporalPipe(TrainablePipe):
    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Go note by note: the next component then finds the note's vectors still there."""
        return super().pipe(stream, batch_size=1)

    def training_input(self, example: Example) -> Any:
        raise NotImplementedError

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        self.require_trained()
        set_dropout_rate(self.model, drop)
        notes = [self.training_input(example) for example in examples]
        logits, backprop = self.model.begin_update(notes)
        loss, d_logits = self.get_loss(examples, list(zip(notes, logits, strict=True)))
        backprop(d_logits)
        if sgd not in (None, False):
            self.finish_update(sgd)
        losses = {} if losses is None else losses
        losses[self.name] = losses.get(self.name, 0.0) + loss
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        if hasattr(sgd, "step_module"):
            for shim in (shim for node in self.model.walk() for shim in node.shims):
                sgd.step_module(shim._model)
        super().finish_update(sgd)

    def require_trained(self) -> None:
        if not self.model.has_dim("nO"):
            raise ValueError(
                f'The component "{self.name}" has no weights. Train it with spacy train, call '
                'nlp.initialize(), or use the trained "temporal" component.'
            )

    def initialize_model(self, outputs: int) -> None:
        if self.model.has_dim("nO") and self.model.get_dim("nO") != outputs:
            raise ValueError(
                f'The component "{self.name}" has been trained with another number of labels. '
                "To train it on, call nlp.resume_training(). For other labels, add a new component."
            )
        self.model.set_dim("nO", outputs)
        self.model.initialize()

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return bytes(srsly.msgpack_dumps(self._to_files(exclude)))

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "TemporalPipe":
        self._from_files(srsly.msgpack_loads(bytes_data), exclude)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        for name, content in self._to_files(exclude).items():
            (Path(path) / name).write_bytes(content)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "TemporalPipe":
        try:
            files = {f.name: f.read_bytes() for f in Path(path).iterdir() if f.is_file()}
            self._from_files(files, exclude)
        except KeyError as error:
            raise ValueError(
                f"{path} lacks {error}. Copy or install the pipeline again."
            ) from error
        return self

    def _to_files(self, exclude: Iterable[str]) -> dict[str, bytes]:
        cfg = srsly.json_dumps({**self.cfg, "format_version": FORMAT_VERSION}, indent=2)
        files = {} if _CFG in exclude else {_CFG: cfg.encode()}
        return files if _MODEL in exclude else files | model_to_files(self.model)

    def _from_files(self, files: Mapping[str, bytes], exclude: Iterable[str]) -> None:
        if _CFG not in exclude:
            cfg = srsly.json_loads(files[_CFG])
            require_readable(cfg.pop("format_version"), f'The component "{self.name}"')
            self.cfg.update(cfg)
        if _MODEL not in exclude:
            model_from_files(self.model, files)
