"""Train the shipped pipeline: larger teachers first, then a small student on their answers."""

import shutil
from dataclasses import replace
from pathlib import Path

import spacy
from labelled import NOTES
from mix import mix
from spacy.cli._util import setup_gpu
from teach import teach
from thinc.util import gpu_is_available

from spacy_temporal.cli.errors import run_script
from spacy_temporal.training.ensemble import Recipe, train_members
from spacy_temporal.training.runs import Trainer

_GOLD = Path("project/corpus/maccrobat/train.spacy")
_CORPUS = Path("project/corpus/shipped")
_OUTPUT = Path("project/training/shipped")
_TEACHERS = Recipe("seed", epochs=4, members=3)
_STUDENT = Recipe("single", epochs=4)
_FEWER_AFTERS = {"components.tlink_classifier.loss.label_weights": {"AFTER": 1.5}}
_SETTINGS = {
    "teacher": {
        "paths.encoder": "FacebookAI/roberta-base",
        "components.temporal_encoder.model.window": 256,
        "training.batcher.size": 36,
        "training.optimizer.pretrained_scale": 0.04,
    },
    "student": {
        "training.batcher.size": 24,
        "training.dropout": 0.15,
        "training.optimizer.pretrained_scale": 0.15,
    },
}


def _trainer(role: str, corpus: str, start: Path | None = None) -> Trainer:
    gpu = 0 if gpu_is_available() else -1
    setup_gpu(gpu, silent=True)
    paths = {"paths.train": str(_CORPUS / corpus), "paths.dev": str(_GOLD.with_stem("dev"))}
    overrides = paths | _FEWER_AFTERS | _SETTINGS[role]
    return Trainer(Path("configs/one_pass.cfg"), overrides, _OUTPUT / role, gpu=gpu, start=start)


def distil() -> None:
    """Finished runs are kept, so a second call trains only what is missing."""
    mix(_CORPUS / "teacher", [_GOLD] * 4, generated=100)
    runs = train_members(_trainer("teacher", "teacher"), _TEACHERS)
    teachers = [spacy.load(run.path) for run in runs]
    sources = [_GOLD, *sorted(NOTES.glob("unlabelled/*.txt"))]
    gold, *written = (teach(source, teachers, _CORPUS / "taught") for source in sources)
    mix(_CORPUS / "first", [_GOLD], generated=2000)
    [first] = train_members(_trainer("student", "first"), replace(_STUDENT, epochs=3))
    mix(_CORPUS / "second", [gold, gold, *written], generated=1000)
    [student] = train_members(_trainer("student", "second", first.path), _STUDENT)
    shutil.rmtree(_OUTPUT / "model", ignore_errors=True)
    shutil.copytree(student.path, _OUTPUT / "model")


if __name__ == "__main__":
    run_script(distil)
