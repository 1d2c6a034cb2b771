"""Make a trained pipeline fit to hand out: small, fast, and without its training notes' words."""

import shutil
from importlib.metadata import version
from pathlib import Path

import spacy
import srsly

from spacy_temporal.cli.errors import run_script
from spacy_temporal.training.export import round_weights, save_without_words, turn_on_int8

# spaCy would pin the minor version that trained the pipeline.
_TESTED_SPACY = ">=3.7.5,<3.9.0"


def export(trained: Path, output: Path) -> None:
    if output.exists() and not (output / "config.cfg").is_file():
        raise ValueError(f"{output} exists and is not a pipeline. Choose another folder.")
    nlp = spacy.load(trained)
    round_weights(nlp)
    turn_on_int8(nlp)
    shutil.rmtree(output, ignore_errors=True)
    save_without_words(nlp, output)
    # The scores are those of the weights before rounding; the evaluate step measures these.
    meta = {key: value for key, value in nlp.meta.items() if key != "performance"}
    # Every later release opens this pipeline, so its package needs no upper bound.
    library = f"en_temporal_clinical>={version('en_temporal_clinical')}"
    meta |= {"spacy_version": _TESTED_SPACY, "requirements": [library]}
    srsly.write_json(output / "meta.json", meta)
    print(f"Exported {output}")


if __name__ == "__main__":
    run_script(export)
