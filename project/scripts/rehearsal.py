"""Prepare to train on from release 1's weights, without their forgetting what they know."""

import io
import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import spacy
from labelled import NOTES
from mix import mix
from teacher_labels import teach

from spacy_temporal.cli.errors import run_script

_RELEASE = "c7ffb3f936bd295e54de6b09d35de592d8cf9539"
_PACKAGE = "en_temporal_clinical"
_GOLD = Path("project/corpus/maccrobat/train.spacy")


def unpack_release(folder: Path, *paths: str) -> None:
    command = ["git", "-C", str(Path(__file__).parents[2]), "archive", _RELEASE, *paths]
    archive = subprocess.run(command, capture_output=True, check=False)
    if archive.returncode:
        raise ValueError("Release 1 is not in this clone. Run: git fetch --unshallow")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")


def _save_start(release: Path, output: Path) -> None:
    """The same weights, with the encoder's settings of configs/history.cfg."""
    wanted = spacy.util.load_config("configs/history.cfg")["components"]["temporal_encoder"]
    settings = {
        key: wanted["model"][key] for key in ("line_marks", "mask_rate", "transformer_config")
    }
    encoder = {"int8": False, "model": settings}
    nlp = spacy.load(release, config={"components": {"temporal_encoder": encoder}})
    # Saved weights bring their own settings with them.
    component: Any = nlp.get_pipe("temporal_encoder")
    layer = component.model.layers[0]
    layer.attrs["mask_rate"] = settings["mask_rate"]
    layer.layers[0].transformer.config.update(settings["transformer_config"])
    shutil.rmtree(output, ignore_errors=True)
    output.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)


def prepare(start: Path, corpus: Path) -> None:
    """Write release 1's pipeline to START, and its heads' training notes to the folder CORPUS.

    On case reports, its own answers fill in what the gold links leave open.
    """
    with TemporaryDirectory() as folder:
        unpack_release(Path(folder), _PACKAGE)
        release = Path(folder, _PACKAGE)
        _save_start(release, start)
        teacher = spacy.load(release)
        sources = [_GOLD, *sorted(NOTES.glob("unlabelled/*.txt"))]
        gold, *others = (teach(source, teacher, Path(folder)) for source in sources)
        mix(corpus, [gold, gold, *others], generated=100)


if __name__ == "__main__":
    run_script(prepare)
