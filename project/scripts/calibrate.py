"""Fit the links' and the events' scores to dev data, and show what each threshold keeps."""

from pathlib import Path
from typing import Any

import numpy as np
import spacy
from chart_labels import expected_history
from chart_splits import charts_of
from labelled import public_notes, written_notes
from logistic import fit_logistic
from mix import soft_labels
from score_charts import read_notes
from spacy.language import Language

from spacy_temporal.cli.errors import run_script
from spacy_temporal.doc.pairs import choose_pairs
from spacy_temporal.doc.soft_labels import SoftLabels
from spacy_temporal.doc.timegraph import graph_of
from spacy_temporal.evaluation.histories import judge
from spacy_temporal.history.assembly import assemble
from spacy_temporal.history.calendar import Calendar
from spacy_temporal.models.cross_entropy import Floats, one_hot, softmax
from spacy_temporal.pipeline.classifier import classifier_of
from spacy_temporal.training.corpus import read_docs
from spacy_temporal.training.export import save_without_words

_TEMPERATURES = np.geomspace(0.5, 5, 47)
_THRESHOLDS = (0.0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
_BINS = 10


def _gold(nlp: Language, path: Path) -> list[SoftLabels]:
    classifier, notes = classifier_of(nlp), []
    for doc in read_docs(path, nlp.vocab):
        note, graph = choose_pairs(doc, doc, classifier.candidates), graph_of(doc)
        labels = np.array([graph.relation(a, b) or "" for a, b in note.mention_pairs()])
        truths = (labels[:, None] == np.array(classifier.labels)).astype(np.float32)
        known = truths.any(axis=1)
        notes.append(SoftLabels(note._replace(pairs=note.pairs[known]), truths[known]))
    return notes


def _answers(nlp: Language, corpus: Path, split: str) -> tuple[Floats, Floats]:
    """The model's log probabilities, and the truth, for the labelled pairs of a split."""
    labelled = [*public_notes(split), *written_notes(split)]
    notes = _gold(nlp, corpus / f"{split}.spacy") + [soft_labels(nlp, note) for note in labelled]
    answers = [classifier_of(nlp).probabilities([soft.note])[0] for soft in notes]
    return np.log(np.concatenate(answers)), np.concatenate([soft.distributions for soft in notes])


def _report(split: str, probabilities: Floats, truths: Floats) -> None:
    """A link between events whose order is open counts as wrong."""
    scores = probabilities.max(axis=1)
    is_right = (one_hot(probabilities.argmax(axis=1), truths.shape[1]) * truths).sum(axis=1) == 1
    gaps = np.bincount((scores * _BINS).astype(int), weights=scores - is_right)
    print(f"{split}: {len(scores)} pairs, calibration error {abs(gaps).sum() / len(scores):.3f}")
    for threshold in _THRESHOLDS:
        if (kept := scores >= threshold).any():
            print(f"  {threshold:.2f}: keeps {kept.mean():.1%}, {is_right[kept].mean():.1%} right")


def _fit_event_scores(nlp: Language) -> None:
    """A logistic regression of whether an event is wholly right on what speaks for it."""
    reader: Any = nlp.get_pipe("history_reader")
    charts, signs, truths = charts_of("dev"), [], []
    for chart, doc in zip(charts, read_notes(nlp, charts), strict=True):
        reading = reader.predict([doc])[0].reading
        assembled = assemble(reading, Calendar(reading))
        by_event = {each.event.mentions: each.signs for each in assembled}
        for _, given, faults in judge(expected_history(chart), [each.event for each in assembled]):
            if given:
                signs.append((*by_event[given.mentions], 1.0))
                truths.append(not faults)
    reader.cfg["score_weights"] = fit_logistic(np.array(signs), truths).round(3).tolist()
    print(f"Events' score weights {reader.cfg['score_weights']}")


def calibrate(
    pipeline: Path, corpus: Path, min_score: float = 0.5, stride: int = 3, test: bool = False
) -> None:
    """Change PIPELINE in place. With TEST, also report on the test splits.

    A STRIDE of 3 halves the number of candidates, at no cost on dev.
    """
    settings = {"min_score": min_score, "candidates": {"stride": stride}}
    nlp = spacy.load(pipeline, config={"components": {"tlink_classifier": settings}})
    classifier = classifier_of(nlp)
    classifier.cfg["temperature"] = 1.0
    logits, truths = _answers(nlp, corpus, "dev")
    temperature = min(_TEMPERATURES, key=lambda t: -(truths * np.log(softmax(logits / t))).sum())
    classifier.cfg["temperature"] = round(float(temperature), 2)
    print(f"Temperature {temperature:.2f}")
    _report("dev", softmax(logits / temperature), truths)
    if test:
        logits, truths = _answers(nlp, corpus, "test")
        _report("test", softmax(logits), truths)
    _fit_event_scores(nlp)
    save_without_words(nlp, pipeline)


if __name__ == "__main__":
    run_script(calibrate)
