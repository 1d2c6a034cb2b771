"""Fit the weights that tell whether two notes speak of one event, and what it is worth."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import spacy
from logistic import fit_logistic
from patient_charts import Patient, in_chart, patients_of

from spacy_temporal import History
from spacy_temporal.cli.errors import run_script
from spacy_temporal.evaluation.histories import judge
from spacy_temporal.history.accounts import accounts_by_note
from spacy_temporal.history.across_notes import in_order
from spacy_temporal.history.fitted import WEIGHTS_FILE, Signs, read_weights
from spacy_temporal.history.following import follow
from spacy_temporal.history.hindsight import IS_RIGHT, MATTERS, Hindsight
from spacy_temporal.history.likeness import SORTS, signs_of, sort_of
from spacy_temporal.history.reconciling import reconcile
from spacy_temporal.history.threads import Thread

_OUTPUT = Path("spacy_temporal/history") / WEIGHTS_FILE
# A sort's own weights are held closer to zero than those that all sorts share.
_OWN = 0.6
Decision = tuple[str, Signs, bool]


def decisions(patient: Patient, histories: Sequence[History]) -> list[Decision]:
    """The pairs that merging would ask about, if its earlier answers were all right."""
    chart, asked = patient.chart, []
    owners = {
        i: m.what for m in chart.marks if m.what in chart.events for i in range(m.start, m.end)
    }

    def labelled(thread: Thread) -> str | None:
        mentions = (m for account in thread.accounts for m in in_chart(account.event).mentions)
        found = Counter(owners.get(m.end - 1) or owners.get(m.start) for m in mentions)
        return next((what for what, _ in found.most_common() if what), None)

    def by_labels(earlier: Thread, later: Thread, is_original: bool) -> float:
        ours, theirs = labelled(earlier), labelled(later)
        signs = signs_of(earlier, later, is_original=is_original)
        # The labels don't say which minor mentions are one.
        if not (ours or theirs) or (signs["same name"] and not (ours and theirs)):
            return signs["same name"] * (not signs["dates differ"])
        asked.append((sort_of(earlier, later), signs, ours == theirs))
        return ours == theirs

    follow(accounts_by_note(in_order(note for each in histories for note in each.notes)), by_labels)
    return asked


def fit_weights(asked: Iterable[Decision]) -> Iterator[tuple[str, dict[str, float]]]:
    sorts, signs, truths = zip(*asked, strict=True)
    shared = np.array([list(each.values()) for each in signs], dtype=float)
    names = list(dict.fromkeys(SORTS.values()))
    own = [_OWN * shared * (np.array(sorts) == name)[:, None] for name in names]
    weights = fit_logistic(np.hstack([shared, *own]), truths).reshape(1 + len(names), -1)
    for name, row in zip(names, weights[0] + _OWN * weights[1:], strict=True):
        is_used = shared[np.array(sorts) == name].any(axis=0)
        yield (
            name,
            {k: round(w, 2) for k, w, used in zip(signs[0], row, is_used, strict=True) if used},
        )


def verdicts(patient: Patient, histories: Sequence[History]) -> Iterator[tuple[Signs, bool, bool]]:
    """For each merged event, whether the chart has it, and whether it is wholly right."""
    notes = in_order(note for each in histories for note in each.notes)
    threads = follow(accounts_by_note(notes))
    events = [in_chart(reconcile(thread.accounts)) for thread in threads]
    hindsight, by_id = (
        Hindsight(notes, events),
        {e.id: t for e, t in zip(events, threads, strict=True)},
    )
    for wanted, given, faults in judge(patient.expected, events):
        if given:
            yield hindsight.signs(given, by_id[given.id]), wanted is not None, not faults


def fit(read: Sequence[tuple[Patient, Sequence[History]]]) -> None:
    weights = dict(fit_weights(decision for each in read for decision in decisions(*each)))
    _save(weights)
    signs, *answers = zip(*(verdict for each in read for verdict in verdicts(*each)), strict=True)
    inputs = np.array([list(each.values()) for each in signs], dtype=float)
    for question, truths in zip((MATTERS, IS_RIGHT), answers, strict=True):
        weights[question] = dict(zip(signs[0], fit_logistic(inputs, truths).round(2), strict=True))
    _save(weights)


def _save(weights: dict[str, dict[str, float]]) -> None:
    _OUTPUT.write_text(json.dumps(weights, indent=2) + "\n", "utf-8")
    read_weights.cache_clear()


def main(model: str = "en_temporal_clinical") -> None:
    nlp = spacy.load(model)
    fit([(patient, list(patient.read(nlp))) for patient in patients_of("train")])
    print(f"Wrote {_OUTPUT}")


if __name__ == "__main__":
    run_script(main)
