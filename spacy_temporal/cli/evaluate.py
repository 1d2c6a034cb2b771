import json
from pathlib import Path
from typing import Annotated

import typer
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..batch.runner import load_pipeline
from ..render.scores import ModelResults, render_scores, scores_record
from ..training.evaluate import (
    Setting,
    check_setting,
    evaluate_pipeline,
    read_references,
    supported_settings,
)
from .errors import short_errors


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
        references = read_references(data)
        nlp = load_pipeline(model)
        rival = None if compare is None else load_pipeline(compare)
        settings = _settings(setting, [nlp] if rival is None else [nlp, rival])
        saved = None if predictions is None else DocBin(store_user_data=True)
        results, other = _run(model, nlp, references, settings, saved), None
        if compare is not None and rival is not None:
            other = _run(compare, rival, references, settings, None)
        record = scores_record(str(data), results, other)
        # Files first: a reader that closes the pipe early must not cost them.
        if output is not None:
            output.write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8", newline="\n")
        if predictions is not None and saved is not None:
            saved.to_disk(predictions)
        typer.echo(render_scores(record))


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


def _settings(chosen: Setting | None, pipelines: list[Language]) -> list[Setting]:
    if chosen is None:
        return [s for s in Setting if all(s in supported_settings(nlp) for nlp in pipelines)]
    for nlp in pipelines:
        check_setting(nlp, chosen)
    return [chosen]


def _run(
    model: str, nlp: Language, references: list[Doc], settings: list[Setting], saved: DocBin | None
) -> ModelResults:
    keep = None if saved is None else saved.add
    by_setting = {}
    for setting in map(str, settings):
        typer.echo(f"Evaluating {model}: {setting}", err=True)
        by_setting[setting] = evaluate_pipeline(nlp, references, setting, on_prediction=keep)
    return ModelResults(model, by_setting)
