"""The passages in data/ are invented and model-labelled, one a line.

`{words}` occurred, and `{words|n}` is negated; likewise p, h and f.
"""

import re
import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_temporal.cues.lexicon import ROLES
from spacy_temporal.cues.status import STATUSES, find_statuses

FILES = sorted((Path(__file__).parent / "data").glob("*.txt"))
MARK = re.compile(r"\{([^{}|]+)(?:\|(\w))?\}")
NAMES = {None: "occurred"} | {name[0]: name for name in STATUSES}


def parse(marked):
    text, expected, done = "", {}, 0
    for mark in MARK.finditer(marked):
        text += marked[done : mark.start()]
        expected[len(text), len(text) + len(mark[1])] = NAMES[mark[2]]
        text, done = text + mark[1], mark.end()
    return text + marked[done:], expected


def misread(marked, change=str):
    text, expected = parse(marked)
    found = find_statuses(change(text), list(expected))
    return [status.name for status in found] != list(expected.values())


def passages(path):
    return [line.replace("\\n", "\n") for line in path.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
@pytest.mark.parametrize("change", [str, str.lower, str.upper])
def test_passages_in_any_case(path, change):
    assert [marked for marked in passages(path) if misread(marked, change)] == []


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_windows_line_ends(path):
    lists = [marked.replace("\n", "\r\n") for marked in passages(path)]
    assert [marked for marked in lists if misread(marked)] == []


@pytest.mark.parametrize("width", range(45, 100, 3))
def test_a_margin_does_not_end_a_scope(width):
    marked = (
        "She has had {a cough} for a week. She denies any recent {fever|n}, drenching "
        "{night sweats|n}, unexplained {weight loss|n}, pleuritic {chest pain|n} or "
        "{haemoptysis|n}. Her mother was treated many years ago for pulmonary {tuberculosis|f} "
        "and later for {lung cancer|f}. We will arrange for her to have an urgent outpatient "
        "{CT|p} and {bronchoscopy|p}. She should come back if she notices any new or worsening "
        "{breathlessness|h} or {wheeze|h}."
    )
    assert not misread(marked, lambda text: textwrap.fill(text, width))


def test_a_short_line_ends_a_scope():
    assert not misread("No {fever|n}\n{cough} at night\nmum has {asthma|f}\n{eczema} as a child")


@pytest.mark.parametrize(
    ("marked", "cue"),
    [
        ("She denies {fever|n}.", "denies"),
        ("{CT|p} is booked.", "booked"),
        ("Family history: {gout|f}", "Family history:"),
    ],
)
def test_the_cue_is_cited(marked, cue):
    text, expected = parse(marked)
    (status,) = find_statuses(text, list(expected))
    assert text[slice(*status.cue)] == cue


@pytest.mark.parametrize("mention", [(3, 3), (-1, 2), (3, 99)])
def test_a_mention_outside_the_text_is_an_error(mention):
    with pytest.raises(ValueError, match="empty, or outside the text's 9 characters"):
        find_statuses("No fever.", [mention])


PLAIN = ["fever", "CT", "was", "she", "mother", "to", "for", "on", "2", "Plan:", "FH:", "İ"]
PIECES = st.sampled_from(sorted(ROLES)) | st.sampled_from([*PLAIN, *",.;:-+()?\n\r"])


@given(st.lists(PIECES, min_size=1, max_size=20), st.data())
def test_any_span_gets_a_status_whatever_the_order_of_asking(pieces, data):
    text = " ".join(pieces)
    starts = data.draw(st.lists(st.integers(0, len(text) - 1), min_size=1, max_size=8))
    mentions = [(start, min(len(text), start + data.draw(st.integers(1, 12)))) for start in starts]
    found = find_statuses(text, mentions)
    assert {status.name for status in found} <= set(STATUSES)
    assert find_statuses(text, mentions[::-1]) == found[::-1]


def test_a_cue_does_not_run_through_a_note_without_punctuation():
    text = "no fever " + "and cough " * 10_000
    found = find_statuses(text, [(3, 8), (len(text) - 6, len(text) - 1)])
    assert [status.name for status in found] == ["negated", "occurred"]
