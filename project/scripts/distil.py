"""Train the shipped pipeline: on the labelled notes, and then on a larger teacher's answers too."""

import shutil
from pathlib import Path
from typing import Any

import spacy
from labelled import NOTES
from mix import mix
from spacy.cli._util import setup_gpu
from teach import teach
from thinc.util import gpu_is_available

from spacy_temporal.cli.errors import run_script
from spacy_temporal.training.runs import Run, Trainer

_GOLD = Path("project/corpus/maccrobat/train.spacy")
_CORPUS = Path("project/corpus/shipped")
_OUTPUT = Path("project/training/shipped")
_TEACHER = {
    "paths.encoder": "FacebookAI/roberta-base",
    "components.temporal_encoder.model.window": 256,
    "training.optimizer.pretrained_scale": 0.03,
}
_STUDENT = {
    # The labelled notes are often told out of order, so AFTER needs less help.
    "components.tlink_classifier.loss.label_weights": {"AFTER": 1.5},
    "training.batcher.size": 16,
    "training.dropout": 0.15,
}


def _train(corpus: Path, settings: dict[str, Any], epochs: int, start: Path | None = None) -> Path:
    gpu = 0 if gpu_is_available() else -1
    setup_gpu(gpu, silent=True)
    overrides = settings | {"paths.train": str(corpus), "paths.dev": str(_GOLD.with_stem("dev"))}
    trainer = Trainer(Path("configs/one_pass.cfg"), overrides, _OUTPUT, gpu=gpu, start=start)
    [snapshot] = trainer.train(Run(seed=42, epochs=epochs))
    return snapshot.path


def distil(start: Path) -> None:
    """START has learned from MACCROBAT. Finished runs are kept, so a second call resumes."""
    mix(_CORPUS / "notes", [_GOLD], generated=1200)
    student = _train(_CORPUS / "notes", _STUDENT, epochs=4, start=start)
    large, small = (
        spacy.load(path, config={"components.temporal_encoder.int8": True})
        for path in (_train(_GOLD, _TEACHER, epochs=4), student)
    )
    # The larger model knows case reports better, and counts twice. The student knows flashbacks.
    teachers = [large, large, small]
    sources = [_GOLD, *sorted(NOTES.glob("unlabelled/*.txt"))]
    taught = [teach(source, teachers, _CORPUS / "taught") for source in sources]
    mix(_CORPUS / "all", taught, generated=400)
    student = _train(_CORPUS / "all", _STUDENT, epochs=3, start=student)
    shutil.rmtree(_OUTPUT / "model", ignore_errors=True)
    shutil.copytree(student, _OUTPUT / "model")


if __name__ == "__main__":
    run_script(distil)
