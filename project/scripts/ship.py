"""Make an exported pipeline the one that `spacy.load("en_temporal_clinical")` gives."""

import shutil
from importlib.metadata import version
from pathlib import Path

import srsly

from spacy_temporal.cli.errors import run_script

_PACKAGE = Path("en_temporal_clinical")
_NOT_GENERATED = {"__init__.py", "README.md"}
_META = {
    "name": "temporal_clinical",
    "description": "Events, times and their order in English clinical notes. "
    "Not for clinical decisions.",
    "license": "MIT (code), CC BY 4.0 (weights)",
    "requirements": [],
    "sources": [
        {"name": "MACCROBAT2020", "author": "Caufield et al.", "license": "CC BY 4.0"},
        {"name": "PriMock57", "author": "Papadopoulos Korfiatis et al.", "license": "CC BY 4.0"},
        {"name": "ACI-Bench", "author": "Yim et al.", "license": "CC BY 4.0"},
        {"name": "MTS-Dialog", "author": "Ben Abacha et al.", "license": "CC BY 4.0"},
        {"name": "sentence-transformers/all-MiniLM-L6-v2", "license": "Apache-2.0"},
    ],
}


def ship(pipeline: Path) -> None:
    meta = srsly.read_json(pipeline / "meta.json")
    for old in _PACKAGE.iterdir():
        if old.is_dir():
            shutil.rmtree(old)
        elif old.name not in _NOT_GENERATED:
            old.unlink()
    shutil.copytree(pipeline, _PACKAGE, dirs_exist_ok=True)
    srsly.write_json(_PACKAGE / "meta.json", meta | _META | {"version": version(_PACKAGE.name)})
    print(f"Replaced the weights in {_PACKAGE}. Update the figures in its README.md.")


if __name__ == "__main__":
    run_script(ship)
