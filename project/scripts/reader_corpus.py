"""Make the DocBins on which the history's reader alone is trained, with the encoder frozen."""

import random
from collections.abc import Iterator
from datetime import date
from pathlib import Path

import spacy
from chart_labels import labelled_mentions
from chart_splits import charts_of, invented_charts
from history_corpus import labelled_doc, save_docs, scored_doc
from labelled import public_notes, written_notes
from variation import Variant, vary

from spacy_temporal.cli.errors import run_script
from spacy_temporal.history.event import FAMILY, MEDICATION, PLANNED
from spacy_temporal.history.labels import LabelledMention
from spacy_temporal.history.names import known_concept
from spacy_temporal.history.status_cues import read_cues

_SHORT_PASSES = 3
_ANY_DAY = date(2020, 6, 15)


def _spans(rng: random.Random) -> Iterator[Variant]:
    """Their marks are not a history's mentions, so they teach only statuses and links."""
    for chart in invented_charts("spans"):
        note = Variant(chart.text, chart.day, labelled_mentions(chart, is_linked_throughout=True))
        for text, day, labels in (note, *(vary(note, rng) for _ in range(_SHORT_PASSES - 1))):
            masked = [
                m._replace(event=None, answers={"status": m.answers["status"]}) for m in labels
            ]
            yield Variant(text, day, masked)


def _statuses() -> Iterator[Variant]:
    """The notes that are labelled for links have statuses too."""
    for note in (*public_notes("train"), *written_notes("train")):
        labels = []
        for start, end, _, status in (each for each in note.labels if each.kind != "time"):
            # They call a prescription a plan, where a chart says that the drug has started.
            is_order = status == PLANNED and known_concept(note.text[start:end], MEDICATION)
            labels.append(
                LabelledMention(start, end, None, {} if is_order else {"status": status}, None)
            )
        if any(each.answers.get("status") != "occurred" for each in labels):
            yield Variant(note.text, _ANY_DAY, labels)


def _has_lost_its_heading(note: Variant) -> bool:
    """MTS-Dialog's sections lack their headings, so nothing shows that one is a family history."""
    relatives = [each[:2] for each in note.labels if each.answers.get("status") == FAMILY]
    is_all_family = len(relatives) == len(note.labels) > 0
    return is_all_family and all(c.status != FAMILY for c in read_cues(note.text, relatives, {}))


def make_corpus(output: Path, seed: int = 0) -> None:
    """OUTPUT/train gets the whole charts once, and the short ones several times."""
    nlp, rng = spacy.blank("en"), random.Random(seed)
    whole: list[Variant] = []
    short: list[Variant] = []
    for chart in charts_of("train"):
        note = Variant(chart.text, chart.day, labelled_mentions(chart))
        (short if chart.name.startswith("brief") else whole).append(note)
    notes = [vary(note, rng) for note in whole + short * (_SHORT_PASSES - 1)]
    notes = [
        note
        for note in (*notes, *short, *_spans(rng), *_statuses())
        if not _has_lost_its_heading(note)
    ]
    docs = [labelled_doc(nlp, note) for note in rng.sample(notes, len(notes))]
    (output / "train").mkdir(parents=True, exist_ok=True)
    save_docs(docs, output / "train" / "pass-0.spacy")
    save_docs((scored_doc(nlp, chart) for chart in charts_of("dev")), output / "dev.spacy")
    print(f"{len(docs)} notes, {sum(map(len, docs))} tokens")


if __name__ == "__main__":
    run_script(make_corpus)
