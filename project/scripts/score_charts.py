"""Score a pipeline's histories on the project's charts."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated

import spacy
import typer
from chart_labels import expected_history
from chart_splits import invented_charts, public_charts
from charts import Chart
from patient_charts import in_chart, patients_of
from spacy.language import Language
from spacy.tokens import Doc
from variation import LAYOUTS, in_layout

from spacy_temporal.cli.errors import run_script
from spacy_temporal.evaluation.histories import EventVerdict, ExpectedHistory, HistoryScores
from spacy_temporal.history import Event, History


def read_notes(nlp: Language, charts: Sequence[Chart]) -> Iterator[Doc]:
    docs = [nlp.make_doc(chart.text) for chart in charts]
    for doc, chart in zip(docs, charts, strict=True):
        doc._.document_time = chart.day
    return nlp.pipe(docs)


def _describe(verdict: EventVerdict) -> str:
    wanted, given, faults = verdict
    sides = [side for side in ("start", "end") if side in faults]
    details = [
        f"{side} {' '.join(map(str, getattr(wanted, side)))}, not {getattr(given, side)}"
        for side in sides
    ]
    event = wanted or given
    assert event is not None
    return f"{', '.join(faults)}: {event.name} {'; '.join(details)}"


Case = tuple[str, ExpectedHistory, Sequence[Event]]


def _notes(nlp: Language, charts: Sequence[Chart]) -> Iterator[Case]:
    for chart, doc in zip(charts, read_notes(nlp, charts), strict=True):
        yield chart.name, expected_history(chart), doc._.history


def _patients(nlp: Language, split: str) -> Iterator[Case]:
    for patient in patients_of(split):
        events = list(map(in_chart, History.merge(patient.read(nlp))))
        yield patient.chart.name, patient.expected, events


def _score(cases: Iterable[Case], explain: bool) -> dict[str, float]:
    scores, answers = HistoryScores(), []
    for name, expected, events in cases:
        for verdict in scores.add(expected, events):
            answers += [(verdict.given.score, not verdict.faults)] if verdict.given else []
            if explain and verdict.faults:
                print(name, _describe(verdict))
    gaps = [0.0] * 10
    for score, is_right in answers:
        gaps[min(int(score * 10), 9)] += score - is_right
    shares = scores.shares() | {"calibration_error": sum(map(abs, gaps)) / max(len(answers), 1)}
    return {name: round(100 * share, 1) for name, share in sorted(shares.items())}


def score(
    model: str,
    split: str = "dev",
    layouts: Annotated[bool, typer.Option(help="Also wrapped, flattened and in capitals.")] = False,
    explain: Annotated[bool, typer.Option(help="List each fault.")] = False,
    output: Path | None = None,
) -> None:
    nlp, invented = spacy.load(model), invented_charts(split)
    sets = {"invented": invented, "public": list(public_charts(split))}
    for name in LAYOUTS if layouts else ():
        sets[name] = [in_layout(chart, name) for chart in invented]
    cases = {name: _notes(nlp, charts) for name, charts in sets.items()}
    results = {}
    for name, each in (cases | {"patients": _patients(nlp, split)}).items():
        results[name] = _score(each, explain)
        print(f"{name}: {json.dumps(results[name])}")
    if output:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_text(json.dumps(results, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    run_script(score)
