"""Scores for `spacy train` and `nlp.evaluate`."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..doc.link_rows import read_links
from ..doc.mentions import EVENTS, TIMES, is_callers, read_group
from ..reasoning.scheme import Scheme
from ..reasoning.schemes import DEFAULT_SCHEME
from . import catalogue
from .catalogue import Metric
from .expected import get_expected_history
from .histories import HistoryScores
from .note import Annotation, ScoredNote
from .table import CountTable

# `spacy train` keeps the checkpoint that scores highest, so only an F1 of links will do.
_LINK_METRICS = {
    name: metric
    for name, metric in catalogue.METRICS.items()
    if metric.is_percentage and metric is not catalogue.EVENTS
}


def scored_note(example: Example) -> ScoredNote:
    reference = example.reference
    return ScoredNote(reference.text, _annotation(reference), _annotation(example.predicted))


def _annotation(doc: Doc) -> Annotation:
    scheme, (kept, entailed, dropped), _ = read_links(doc)
    events = {mention: span.label_ for mention, span in read_group(doc, EVENTS).items()}
    return Annotation(scheme, events, set(read_group(doc, TIMES)), kept, entailed + dropped)


def _gold_scheme(notes: list[ScoredNote]) -> Scheme:
    return next((note.gold.scheme for note in notes if note.gold.links), DEFAULT_SCHEME)


def score_events(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    """Overlap counts as a hit, labels are ignored, and events that were given are not scored."""
    notes = [
        scored_note(example)
        for example in examples
        if EVENTS in example.reference.spans and not is_callers(example.predicted, EVENTS)
    ]
    table = CountTable.of(catalogue.EVENTS, _gold_scheme(notes), notes)
    if table.value() is None:
        return dict.fromkeys(("events_p", "events_r", "events_f"))
    f1, precision, recall = (float(score or 0) for score in table.score(table.select()))
    return {"events_p": precision, "events_r": recall, "events_f": f1}


def score_links(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    """`near_f1` and `all_f1`: macro F1 on the pairs in the closure of the gold links."""
    notes = [scored_note(example) for example in examples]
    tables = {
        "near": CountTable.of(catalogue.NEAR, _gold_scheme(notes), notes),
        "all": CountTable.of(catalogue.ALL, _gold_scheme(notes), notes),
    }
    return {
        "tlinks_near_f": tables["near"].value(),
        "tlinks_all_f": tables["all"].value(),
        "tlinks_per_label": {
            name: {label: table.value(label=label) for label in table.labels}
            for name, table in tables.items()
        },
    }


def _score_metric(metric: Metric, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    notes = [scored_note(example) for example in examples]
    scheme = _gold_scheme(notes)
    if any(note.gold.links for note in notes) and not metric.suits(scheme):
        suited = (name for name, other in _LINK_METRICS.items() if other.suits(scheme))
        raise ValueError(
            f'The metric "{metric.name}" does not apply to the scheme "{scheme.name}". '
            f"Use one of: {', '.join(suited)}."
        )
    return {"tlinks_f": CountTable.of(metric, scheme, notes).value()}


def score_histories(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    scores = HistoryScores()
    for example in examples:
        if expected := get_expected_history(example.reference):
            scores.add(expected, example.predicted._.history)
    return {"history_right": None} | {f"history_{k}": v for k, v in scores.shares().items()}


@registry.scorers("spacy-temporal.HistoryScorer.v1")
def build_history_scorer() -> Callable[..., dict[str, Any]]:
    return score_histories


@registry.scorers("spacy-temporal.EventScorer.v1")
def build_event_scorer() -> Callable[..., dict[str, Any]]:
    return score_events


@registry.scorers("spacy-temporal.LinkScorer.v1")
def build_link_scorer(*, metric: str | None = None) -> Callable[..., dict[str, Any]]:
    """With a `metric`, the only score is that one, as "tlinks_f"."""
    if metric is None:
        return score_links
    if metric not in _LINK_METRICS:
        raise ValueError(
            f'"{metric}" is not an F1 score of links. Use one of: {", ".join(_LINK_METRICS)}.'
        )
    return partial(_score_metric, _LINK_METRICS[metric])
