"""Published counts, on the corpora that are not in the repository."""

import os
import re
from collections import Counter
from pathlib import Path

import pytest
from helpers import ROOT

from spacy_temporal.corpora.formats import read_corpus

E3C_DEV = {"EN100156", "EN100655", "EN100700", "EN103266", "EN103442", "EN104655", "EN107424"}


def corpus(name):
    path = Path(os.environ.get("TEMPORAL_CORPORA", ROOT.parent / "shared" / "corpora")) / name
    if not path.exists():
        pytest.skip(f"{path} is absent. Set TEMPORAL_CORPORA to the folder of the corpora.")
    return path


def event_links(note):
    return sum(link.source in note.events and link.target in note.events for link in note.links)


@pytest.mark.parametrize(("split", "count"), [("train", 4032), ("dev", 629), ("test", 1427)])
def test_timebank_dense(split, count):
    assert sum(map(event_links, read_corpus(corpus("timebank-dense") / split))) == count


def test_e3c():
    folder = corpus("e3c")
    train = re.findall(r"EN\d+", (folder / "train_test_split.txt").read_text("utf-8"))
    split_of = dict.fromkeys(train, "train") | dict.fromkeys(E3C_DEV, "dev")
    counts = Counter()
    for note in read_corpus(folder):
        counts[split_of.get(note.id, "test")] += event_links(note)
    assert counts == {"train": 1446, "dev": 322, "test": 2353}


def test_the_thyme_example(blank):
    [note] = read_corpus(corpus("thyme-example"))
    labels = Counter(link.label for link in note.to_doc(blank)._.tlinks)
    assert (labels.total(), labels["CONTAINS"]) == (199, 97)


def test_maccrobat():
    notes = read_corpus(corpus("maccrobat"))
    assert (len(notes), sum(len(note.times) for note in notes)) == (170, 918)
