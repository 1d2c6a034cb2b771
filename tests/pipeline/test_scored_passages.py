"""Floors on the shares of short passages that the shipped pipeline gets right.

A single passage may go wrong after retraining. `pytest -rP` lists those that do.
"""

import re
import textwrap
from pathlib import Path

import pytest
import spacy
from dating import bounds, days, marked_doc, passages, whens

from spacy_temporal.history.reading import STATUSES

STATUS_FILES = sorted((Path(__file__).parents[1] / "data" / "statuses").glob("*.txt"))
MARK = re.compile(r"\{([^{}|]+)(?:\|(\w))?\}")
NAMES = {"": "occurred"} | {name[0]: name for name in STATUSES}


@pytest.fixture(scope="module")
def read():
    nlp = spacy.load("en_temporal_clinical")
    return lambda marked: nlp(marked_doc(marked))


def share_right(verdicts):
    verdicts = list(verdicts)
    print(*(marked for marked, is_right in verdicts if not is_right), sep="\n")
    return sum(is_right for _, is_right in verdicts) / len(verdicts)


def wrapped(marked):
    return marked if "\n" in marked else textwrap.fill(marked, 60, break_on_hyphens=False)


@pytest.mark.parametrize("change", [str, wrapped])
def test_an_event_gets_its_own_date_and_no_other(read, change):
    def is_right(answer, marked):
        [found] = map(bounds, whens(read(change(marked))))
        return None in found if answer == "open" else found == days(answer)

    assert share_right((row[1], is_right(*row)) for row in passages("dated_passages.tsv")) > 0.9


def test_times_order_their_events_whatever_the_telling_order(read):
    def is_right(label, marked):
        doc = read(marked)
        found = doc._.timegraph.relation(*doc.spans["events"])
        return found in ((None, "OVERLAP") if label == "OPEN" else (label,))

    assert share_right((row[1], is_right(*row)) for row in passages("ordered_passages.tsv")) > 0.9


@pytest.mark.parametrize("path", STATUS_FILES, ids=lambda path: path.stem)
@pytest.mark.parametrize("change", [str, str.upper])
def test_statuses(read, path, change):
    def verdicts(marked):
        found = whens(read(change(MARK.sub(r"{\1}", marked))))
        for (words, letter), when in zip(MARK.findall(marked), found, strict=True):
            yield f"{words} in {marked!r}", when.status == NAMES[letter]

    lines = [line.replace("\\n", "\n") for line in path.read_text("utf-8").splitlines()]
    assert share_right(each for line in lines for each in verdicts(line)) > 0.78
