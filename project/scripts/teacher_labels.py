"""Let a pipeline label case reports for another to learn from."""

import re
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_temporal.doc.candidates import build_nearby_pairs
from spacy_temporal.doc.mentions import TIMES
from spacy_temporal.doc.pairs import choose_pairs
from spacy_temporal.doc.soft_labels import set_soft_labels
from spacy_temporal.doc.timegraph import graph_of
from spacy_temporal.pipeline.classifier import classifier_of
from spacy_temporal.training.corpus import read_docs

_FINDERS = ["temporal_times", "temporal_encoder", "temporal_events"]


def _with_mentions(path: Path, teacher: Language) -> Iterator[Doc]:
    for text in filter(None, map(str.strip, re.split(r"(?m)^===$", path.read_text("utf-8")))):
        with teacher.select_pipes(enable=_FINDERS):
            doc = teacher(text)
        doc.spans[TIMES] = [time for time in doc.spans[TIMES] if time.label_ != "SET"]
        yield doc


def _label(doc: Doc, teacher: Language) -> Doc:
    """The teacher's answer for each pair, unless the Doc's own links settle it."""
    classifier = classifier_of(teacher)
    note, gold = choose_pairs(doc, doc, build_nearby_pairs()), graph_of(doc)
    [answers] = classifier.probabilities([note])
    for row, pair in enumerate(note.mention_pairs()):
        if known := gold.relation(*pair):
            answers[row] = [label == known for label in classifier.labels]
    set_soft_labels(note, answers)
    return doc


def teach(source: Path, teacher: Language, folder: Path) -> Path:
    """Label a file of plain reports, or fill in the pairs that a DocBin's links leave open."""
    if source.suffix == ".spacy":
        docs = read_docs(source, teacher.vocab)
    else:
        docs = _with_mentions(source, teacher)
    output = folder / f"{source.stem}.spacy"
    folder.mkdir(parents=True, exist_ok=True)
    DocBin(docs=(_label(doc, teacher) for doc in docs), store_user_data=True).to_disk(output)
    return output
