from pathlib import Path
from typing import Annotated

import typer

from ..batch.columns import ColumnNames
from ..training.choices import Setting
from . import notes_in
from .errors import short_errors


def evaluate(
    model: Annotated[
        str, typer.Argument(help="The pipeline to score: an installed one, or a folder.")
    ],
    data: Annotated[
        Path, typer.Argument(help="The gold .spacy file or folder. With --corrections, the notes.")
    ],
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
    corrections: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Score histories against these.")
    ] = None,
    site: notes_in.SiteFile = None,
    date: notes_in.NoteDate = None,
    date_order: notes_in.Order = None,
    patient: notes_in.Patient = None,
    patient_column: notes_in.Column = None,
    id_column: notes_in.Column = None,
    text_column: notes_in.Column = None,
    date_column: notes_in.Column = None,
) -> None:
    """Score a pipeline's links on a gold corpus, or its histories on corrected notes."""
    with short_errors():
        if corrections:
            if setting or predictions:
                raise ValueError("--setting and --predictions are for a corpus, not --corrections.")
            _check_outputs([output] if output else [], data, overwrite)
            from .teaching import evaluate_histories, read_corrected

            names = ColumnNames(id_column, text_column, date_column, patient=patient_column)
            patients = read_corrected([str(data)], corrections, names, date, date_order, patient)
            models = [model, compare] if compare else [model]
            typer.echo(evaluate_histories(models, site, date_order, patients, output))
            return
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
