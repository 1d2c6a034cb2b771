from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from .errors import short_errors


class Setting(StrEnum):
    gold_pairs = "gold_pairs"
    gold_mentions = "gold_mentions"
    raw_text = "raw_text"


def evaluate(
    model: Annotated[
        str, typer.Argument(help="The pipeline to score: an installed one, or a folder.")
    ],
    data: Annotated[Path, typer.Argument(help="The gold: a .spacy file, or a folder of them.")],
    setting: Annotated[
        Setting | None,
        typer.Option(help="What the pipeline is given. Else each setting that it supports."),
    ] = None,
    compare: Annotated[
        str | None, typer.Option(metavar="OTHER_MODEL", help="Test the difference to this model.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option(help="Also write the scores here, as JSON.")
    ] = None,
    predictions: Annotated[
        Path | None, typer.Option(help="Save MODEL's Docs in this .spacy file. Needs --setting.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace output files that exist.")
    ] = False,
) -> None:
    """Score a pipeline on a gold corpus, with the metrics of the corpus's label scheme."""
    with short_errors():
        if predictions is not None and setting is None:
            raise ValueError("--predictions holds the Docs of one setting. Pass --setting.")
        _check_outputs([path for path in (output, predictions) if path], data, overwrite)
        from .scoring import score

        typer.echo(score(model, data, setting, compare, output, predictions))


def _check_outputs(paths: list[Path], data: Path, overwrite: bool) -> None:
    if len({path.resolve() for path in paths}) < len(paths):
        raise ValueError(f"--output and --predictions are both {paths[0]}. Name two files.")
    for path in paths:
        if path.is_dir() or not path.parent.is_dir():
            raise ValueError(f"Cannot write {path}. Name a file in a folder that exists.")
        in_corpus = path.suffix == ".spacy" and path.resolve().is_relative_to(data.resolve())
        if in_corpus or path.resolve() == data.resolve():
            raise ValueError(f"{path} would be part of the gold corpus. Write it elsewhere.")
        if path.is_file() and not overwrite:
            raise ValueError(f"{path} exists. Choose another name, or pass --overwrite.")
