"""The work of `spacy-temporal evaluate`, which needs spaCy."""

import json
from pathlib import Path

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


def score(
    model: str,
    data: Path,
    setting: str | None,
    compare: str | None,
    output: Path | None,
    predictions: Path | None,
) -> str:
    """Write the files that are asked for, and return the table of scores."""
    references = read_references(data)
    nlp = load_pipeline(model)
    rival = None if compare is None else load_pipeline(compare)
    settings = _settings(
        Setting(setting) if setting else None, [nlp] if rival is None else [nlp, rival]
    )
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
    return render_scores(record)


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
