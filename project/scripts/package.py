"""Build a wheel of a pipeline, under its own name and with no need of a network."""

import subprocess
import sys
from pathlib import Path

import srsly
from spacy.cli.package import package as write_package

from spacy_temporal.cli.errors import run_script

# `spacy package --build wheel` would download its build tools into a new environment.
_BUILD = "import sys, setuptools.build_meta as backend; backend.build_wheel(sys.argv[1])"


def package(pipeline: Path, output: Path, name: str, version: str) -> None:
    if name == "temporal_clinical":
        raise ValueError(
            "A package named temporal_clinical would replace the library that it needs. "
            "Choose another name."
        )
    output.mkdir(parents=True, exist_ok=True)
    write_package(pipeline, output, name=name, version=version, create_sdist=False, force=True)
    full_name = f"{srsly.read_json(pipeline / 'meta.json')['lang']}_{name}-{version}"
    command = [sys.executable, "-c", _BUILD, str(output.resolve())]
    build = subprocess.run(command, cwd=output / full_name, capture_output=True, text=True)
    if build.returncode:
        raise ValueError(f"The wheel could not be built:\n{build.stderr}")
    print(f"Built {output / full_name}-py3-none-any.whl")


if __name__ == "__main__":
    run_script(package)
