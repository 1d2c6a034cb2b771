"""Training runs on a `spacy train` config, counted in epochs and kept once they are finished."""

import hashlib
import json
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from spacy.language import DEFAULT_CONFIG, Language
from spacy.tokens import DocBin
from spacy.training import loop
from spacy.training.initialize import init_nlp
from spacy.util import load_config, registry, resolve_dot_names
from thinc.api import Config

from ..doc.link_rows import read_links
from ..pipeline.trainable import TemporalPipe
from .corpus import read_docs
from .export import save_without_words
from .resplit import draw_validation

_SCORES, _PROGRESS = "scores.json", "progress.json"


@dataclass(frozen=True)
class Run:
    """What sets one run apart. With `cycle`, the schedule restarts; each cycle's best is kept."""

    seed: int
    epochs: int
    shape: str = "linear"
    cycle: int = 0
    encoder: str | None = None
    resplit: bool = False


class Snapshot(NamedTuple):
    path: Path
    score: float


@dataclass
class Trainer:
    """With `keep_dev`, a re-drawn split comes from the train notes alone.

    `start` is a trained pipeline of the same architecture, whose weights each run begins with.
    With `keep_best`, a run without cycles gives its best epoch on dev, and not its last.
    """

    config_path: Path
    overrides: dict[str, Any]
    folder: Path
    keep_dev: bool = False
    gpu: int = -1
    start: Path | None = None
    keep_best: bool = False

    def config(self, **overrides: Any) -> Config:
        if not self.config_path.is_file():
            raise ValueError(f"There is no config at {self.config_path}. Check the name.")
        config = load_config(self.config_path, self.overrides | overrides)
        return DEFAULT_CONFIG.merge(config).interpolate()

    def train(self, run: Run) -> list[Snapshot]:
        """Train from the last whole epoch of this very run, unless it has been finished."""
        folder = self.folder / f"seed{run.seed}-{run.shape}-{run.epochs}ep-{self._digest(run)}"
        # The scores are written last, so that a folder without them is an interrupted run.
        if (folder / _SCORES).is_file():
            print(f"{folder.name}: finished before", file=sys.stderr)
        else:
            folder.mkdir(parents=True, exist_ok=True)
            _write_whole(folder / _SCORES, self._train(run, folder))
            (folder / _PROGRESS).unlink()
        scores = json.loads((folder / _SCORES).read_text())
        return [Snapshot(folder / name, score) for name, score in scores.items()]

    def _train(self, run: Run, folder: Path) -> dict[str, float]:
        overrides: dict[str, Any] = {"system.seed": run.seed, "training.seed": run.seed}
        if run.encoder is not None:
            overrides["paths.encoder"] = run.encoder
        if run.resplit:
            overrides |= self._resplit(run.seed, folder)
        config = self.config(**overrides)
        steps = _count_steps(config)
        _set_schedule(config, run, steps)
        nlp = init_nlp(config, use_gpu=self.gpu)
        progress = folder / _PROGRESS
        scores: dict[str, float] = {}
        done, scores = json.loads(progress.read_text()) if progress.is_file() else (0, scores)
        start = folder / f"epoch-{done}" if done else self.start
        # One by one, because nlp.from_disk would bring the other run's config along.
        for name, component in nlp.pipeline:
            if start and isinstance(component, TemporalPipe):
                component.from_disk(start / name)
        for epoch, score in _epochs(nlp, done) if done < run.epochs else ():
            print(f"{folder.name}: epoch {epoch} of {run.epochs}, {score:.3f}", file=sys.stderr)
            name = f"cycle-{(epoch - 1) // run.cycle + 1}" if run.cycle else "model"
            is_best = score > scores.get(name, -1)
            if is_best if run.cycle or self.keep_best else epoch == run.epochs:
                scores[name] = score
                save_without_words(nlp, folder / name)
            if epoch < run.epochs:
                save_without_words(nlp, folder / f"epoch-{epoch}")
            _write_whole(progress, [epoch, scores])
            shutil.rmtree(folder / f"epoch-{epoch - 1}", ignore_errors=True)
        for copy in folder.glob("*.spacy"):
            copy.unlink()
        return scores

    def _resplit(self, seed: int, folder: Path) -> dict[str, str]:
        vocab = spacy.blank("en").vocab
        train, dev = (list(read_docs(path, vocab)) for path in self._corpora)
        pool = train if self.keep_dev else train + dev
        counts = [Counter(link.label for link in read_links(doc).all_links()) for doc in pool]
        chosen = draw_validation(counts, len(dev), seed)
        for name in ("train", "dev"):
            docs = [doc for i, doc in enumerate(pool) if (i in chosen) == (name == "dev")]
            DocBin(docs=docs, store_user_data=True).to_disk(folder / f"{name}.spacy")
        return {f"paths.{name}": str(folder / f"{name}.spacy") for name in ("train", "dev")}

    @cached_property
    def _corpora(self) -> list[Path]:
        paths = [self.config()["paths"].get(name) for name in ("train", "dev")]
        if not all(path and Path(path).exists() for path in paths):
            raise ValueError(
                "A corpus is missing. Set --paths.train and --paths.dev to .spacy files."
            )
        return list(map(Path, paths))

    def _digest(self, run: Run) -> str:
        settings = [self.config().to_str(), asdict(run), run.resplit and self.keep_dev]
        settings += [str(self.start)] if self.start else []
        settings += ["best"] * self.keep_best
        digest = hashlib.sha256(json.dumps(settings).encode())
        for path in self._corpora:
            for file in sorted(path.rglob("*.spacy")) if path.is_dir() else [path]:
                digest.update(file.read_bytes())
        return digest.hexdigest()[:8]


def _write_whole(path: Path, value: Any) -> None:
    path.with_suffix(".tmp").write_text(json.dumps(value, indent=2))
    path.with_suffix(".tmp").replace(path)


def _count_steps(config: Config) -> int:
    """The number of batches in an epoch."""
    training = config["training"]
    [corpus] = resolve_dot_names(config, [training["train_corpus"]])
    batcher = registry.resolve({"batcher": training["batcher"]})["batcher"]
    steps = sum(1 for _ in batcher(corpus(spacy.blank(config["nlp"]["lang"]))))
    if not steps:
        raise ValueError("The train corpus gives nothing to learn from. Check --paths.train.")
    return steps


def _set_schedule(config: Config, run: Run, steps: int) -> None:
    training = config["training"]
    training |= {"max_epochs": 0, "max_steps": run.epochs * steps, "eval_frequency": steps}
    rate = training["optimizer"]["learn_rate"]
    given = rate if isinstance(rate, dict) else {"initial_rate": rate}
    if "initial_rate" not in given:
        raise ValueError("The config's learn_rate must be a number, or have an initial_rate.")
    training["optimizer"]["learn_rate"] = {
        "@schedules": "spacy-temporal.Decay.v1",
        "initial_rate": given["initial_rate"],
        "warmup_steps": given.get("warmup_steps", 0),
        "total_steps": run.epochs * steps,
        "shape": run.shape,
        "restart_every": run.cycle * steps,
    }


def _epochs(nlp: Language, done: int) -> Iterator[tuple[int, float]]:
    """spaCy's own loop, pausing at the end of each epoch with its validation score.

    After `done` epochs the schedule goes on, and the optimizer's moments start anew.
    """
    config = nlp.config.interpolate()
    settings = registry.resolve(config["training"])
    train, dev = resolve_dot_names(config, [settings["train_corpus"], settings["dev_corpus"]])
    skipped = done * settings["eval_frequency"]
    for _ in range(skipped):
        settings["optimizer"].step_schedules()
    for _, info, is_best in loop.train_while_improving(
        nlp,
        settings["optimizer"],
        loop.create_train_batches(nlp, train, settings["batcher"], max_epochs=0),
        loop.create_evaluation_callback(nlp, dev, settings["score_weights"]),
        dropout=settings["dropout"],
        eval_frequency=settings["eval_frequency"],
        accumulate_gradient=settings["accumulate_gradient"],
        patience=0,
        max_steps=settings["max_steps"] - skipped,
        exclude=settings["frozen_components"],
        annotating_components=settings["annotating_components"],
        before_update=settings["before_update"],
    ):
        if is_best is not None and info["step"]:
            yield done + info["step"] // settings["eval_frequency"], info["score"]
