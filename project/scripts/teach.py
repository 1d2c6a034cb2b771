"""Let larger pipelines label case reports for a small one to learn from."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_temporal.pipeline.candidates import build_nearby_pairs
from spacy_temporal.pipeline.mentions import TIMES
from spacy_temporal.pipeline.pairs import choose_pairs
from spacy_temporal.pipeline.soft_labels import set_soft_labels
from spacy_temporal.pipeline.timegraph import graph_of
from spacy_temporal.pipeline.voter import classifier_of
from spacy_temporal.training.corpus import read_docs

_FINDERS = ["temporal_times", "temporal_encoder", "temporal_events"]


def _with_mentions(path: Path, teacher: Language) -> Iterator[Doc]:
    for text in filter(None, map(str.strip, re.split(r"(?m)^===$", path.read_text("utf-8")))):
        with teacher.select_pipes(enable=_FINDERS):
            doc = teacher(text)
        doc.spans[TIMES] = [time for time in doc.spans[TIMES] if time.label_ != "SET"]
        yield doc


def _label(doc: Doc, teachers: list[Language]) -> Doc:
    """The teachers' mean answer for each pair, unless the Doc's own links settle it."""
    classifiers = [classifier_of(teacher) for teacher in teachers]
    note, gold = choose_pairs(doc, doc, build_nearby_pairs()), graph_of(doc)
    answers = np.mean([classifier.probabilities([note])[0] for classifier in classifiers], axis=0)
    for row, pair in enumerate(note.mention_pairs()):
        if known := gold.relation(*pair):
            answers[row] = [label == known for label in classifiers[0].labels]
    set_soft_labels(note, answers)
    return doc


def teach(source: Path, teachers: list[Language], folder: Path) -> Path:
    """Label a file of plain reports, or fill in the pairs that a DocBin's links leave open."""
    if source.suffix == ".spacy":
        docs = read_docs(source, teachers[0].vocab)
    else:
        docs = _with_mentions(source, teachers[0])
    output = folder / f"{source.stem}.spacy"
    folder.mkdir(parents=True, exist_ok=True)
    DocBin(docs=(_label(doc, teachers) for doc in docs), store_user_data=True).to_disk(output)
    return output
