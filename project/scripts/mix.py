"""Make a training folder of the model-labelled notes and some DocBins of case reports."""

import random
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import spacy
from labelled import generated_notes, public_notes, written_notes
from markup import LabelledNote
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_temporal.corpora.note import AnnotatedNote
from spacy_temporal.doc.candidates import build_nearby_pairs
from spacy_temporal.doc.pairs import choose_pairs
from spacy_temporal.doc.soft_labels import SoftLabels, set_soft_labels
from spacy_temporal.reasoning.schemes import DEFAULT_SCHEME

_LABELS = DEFAULT_SCHEME.labels
# Where the order is open no label is favoured, so that every answer falls under min_score.
_DISTRIBUTIONS = {label: np.eye(len(_LABELS))[i] for i, label in enumerate(_LABELS)} | {
    None: np.full(len(_LABELS), 1 / len(_LABELS))
}
_DETERMINER = re.compile(r"\b(?:the|an?|his|her) (?:[a-z-]+ )?\Z", re.IGNORECASE)
_SHARE_WIDENED = 0.3


def soft_labels(nlp: Language, note: LabelledNote) -> SoftLabels:
    """The note as a Doc, with the answer for each candidate pair."""
    labels = {(label.start, label.end): label for label in note.labels}
    events = {mention: "" for mention, label in labels.items() if label.kind != "time"}
    times = {mention: "" for mention in labels if mention not in events}
    doc = AnnotatedNote(note.id, note.text, events, times, []).to_doc(nlp)
    pairs = choose_pairs(doc, doc, build_nearby_pairs())
    answers = [labels[a].position.relation(labels[b].position) for a, b in pairs.mention_pairs()]
    rows = np.array([_DISTRIBUTIONS[answer] for answer in answers]).reshape(-1, len(_LABELS))
    return SoftLabels(pairs, rows)


def training_doc(nlp: Language, note: LabelledNote, rng: random.Random) -> Doc:
    pairs, distributions = soft_labels(nlp, note)
    # A host's mentions may take in an article and an adjective, where ours don't.
    for mention in pairs.offsets:
        before = _DETERMINER.search(note.text, max(0, mention[0] - 24), mention[0])
        if before and rng.random() < _SHARE_WIDENED:
            mention[0] = before.start()
    set_soft_labels(pairs, distributions)
    return pairs.doc


def mix(output: Path, case_reports: list[Path], generated: int) -> None:
    """A DocBin that is named twice is seen twice in an epoch."""
    nlp, rng = spacy.blank("en"), random.Random(0)
    output.mkdir(parents=True, exist_ok=True)
    for old in output.glob("*.spacy"):
        old.unlink()
    for number, path in enumerate(case_reports):
        shutil.copy(path, output / f"cases-{number}.spacy")
    sources: dict[str, Iterable[LabelledNote]] = {
        "written": written_notes("train"),
        "public": public_notes("train"),
        "generated": generated_notes(generated),
    }
    for name, notes in sources.items():
        docs = [training_doc(nlp, note, rng) for note in notes]
        DocBin(docs=docs, store_user_data=True).to_disk(output / f"{name}.spacy")
        print(f"{name}: {len(docs)} notes, {sum(map(len, docs))} tokens")
