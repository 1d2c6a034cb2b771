"""Training on from a pipeline's weights, with a site's corrections and the packaged rehearsal."""

import io
import random
from collections.abc import Sequence
from importlib.resources import as_file, files
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import load_config_from_str

from ..pipeline.site import SiteReader
from .checked import CorrectedPatient
from .corpus import read_docs
from .export import round_weights, save_without_words
from .lessons import lessons

FEWEST_NOTES = 5
_WARNING = "Taught on a site's notes. These weights have seen patients' text: guard them as such."
_HELD_BACK = 0.2
_PASSES = 8
# Of the site's tokens, so that many or long notes still take minutes.
_MOST_TOKENS = 120_000
_REHEARSED = 1.5  # tokens for each of the site's


class Split(NamedTuple):
    taught: list[CorrectedPatient]
    held_back: list[CorrectedPatient]


def hold_back(patients: Sequence[CorrectedPatient]) -> Split:
    """Whole patients, since one patient's notes copy each other."""
    shuffled = random.Random(0).sample(list(patients), len(patients))
    checked = sum(len(patient.checked) for patient in patients)
    room, split = int(_HELD_BACK * checked), Split([], [])
    for patient in shuffled:
        is_held = 0 < len(patient.checked) <= room
        room -= is_held * len(patient.checked)
        split[is_held].append(patient)
    return split


def teach(nlp: Language, patients: Sequence[CorrectedPatient], work: Path, output: Path) -> None:
    """`work` is a folder for the corpus, which holds the notes."""
    taught = [doc for patient in patients for doc in lessons(nlp, patient)]
    if not taught:
        raise ValueError(
            "The corrections teach nothing: no event is corrected and no note checked."
        )
    corpus = _mixed(taught, nlp)
    DocBin(attrs=["ORTH"], docs=corpus, store_user_data=True).to_disk(work / "train.spacy")
    DocBin(attrs=["ORTH"], docs=taught[:1], store_user_data=True).to_disk(work / "dev.spacy")
    nlp.to_disk(work / "start")
    config = load_config_from_str(files(__package__).joinpath("teach.cfg").read_text("utf-8"))
    config["paths"] |= {name: str(work / f"{name}.spacy") for name in ("train", "dev")}
    config["nlp"]["pipeline"] = list(nlp.pipe_names)
    config["components"] = {name: {"source": str(work / "start")} for name in nlp.pipe_names}
    training = config["training"]
    training["annotating_components"] = [n for n, p in nlp.pipeline if isinstance(p, SiteReader)]
    batcher = spacy.registry.resolve({"batcher": training["batcher"]})["batcher"]
    steps = sum(1 for _ in batcher(corpus)) - 1
    training |= {"max_steps": steps, "eval_frequency": steps}
    training["optimizer"]["learn_rate"]["total_steps"] = steps
    trained, _ = train(init_nlp(config), stdout=io.StringIO())
    round_weights(trained)
    trained.meta = {**nlp.meta, "name": "temporal_taught", "description": _WARNING}
    trained.config["paths"] |= {"train": None, "dev": None}
    save_without_words(trained, output)


def _mixed(taught: list[Doc], nlp: Language) -> list[Doc]:
    rng, size = random.Random(0), sum(map(len, taught))
    with as_file(files(__package__) / "rehearsal.spacy") as path:
        packaged = list(read_docs(path, nlp.vocab))
    rehearsal, corpus = cycle(rng.sample(packaged, len(packaged))), []
    for _ in range(max(min(_PASSES, _MOST_TOKENS // size), 2)):
        docs, rehearsed = list(taught), 0
        while rehearsed < _REHEARSED * size:
            docs.append(next(rehearsal))
            rehearsed += len(docs[-1])
        corpus += rng.sample(docs, len(docs))
    return corpus
