import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_temporal.history.reading import STATUSES
from spacy_temporal.history.status_cues import read_cues
from spacy_temporal.lexicons import spelled_out


def cued_statuses(*arguments):
    return [cue.status for cue in read_cues(*arguments)]


def cued(text, *words):
    return cued_statuses(text, [(text.index(w), text.index(w) + len(w)) for w in words], {})


def test_a_scope_ends_at_a_stop_word_and_with_its_sentence():
    text = "No fever or rash, but a cough. Wheeze. CT was cancelled."
    assert cued(text, "rash", "cough", "Wheeze", "CT") == ["negated", *["occurred"] * 2, "negated"]


def test_the_longest_phrase_wins():
    assert cued("No change in the cough. Didn't have a rash.", "cough", "rash") == [
        "occurred",
        "negated",
    ]


def test_a_condition_outranks_the_plan_that_depends_on_it():
    assert cued("If it recurs we will book an MRI.", "MRI") == ["hypothetical"]


@pytest.mark.parametrize("width", range(45, 100, 9))
def test_a_margin_does_not_end_a_scope(width):
    text = (
        "She has been unwell for a week now. She denies any recent fever, drenching night sweats, "
        "unexplained weight loss, pleuritic chest pain or haemoptysis. Her mother was treated many "
        "years ago for pulmonary tuberculosis and later for a cancer of the lung."
    )
    assert cued(textwrap.fill(text, width), "haemoptysis", "cancer") == ["negated", "family"]


def test_a_cue_does_not_run_through_a_note_without_punctuation():
    assert cued("no fever " + "and cough " * 1000 + "rash", "fever", "rash") == [
        "negated",
        "occurred",
    ]


def test_a_lead_in_governs_the_list_under_it():
    assert cued("Denies the following:\n- fever\n- chills\nCough.", "chills", "Cough") == [
        "negated",
        "occurred",
    ]


def test_a_relative_governs_until_the_patient_is_meant():
    text = "Her aunt underwent a CABG and she has angina. Her son noticed a tremor."
    assert cued(text, "CABG", "angina", "tremor") == ["family", "occurred", "occurred"]


def test_choices_are_spelled_out():
    assert spelled_out("no sign(s|) of,\n nil") == ["no signs of", "no sign of", "nil"]


WORDS = ("no", "if", "will", "mother", "but", "denied", "fever", "CT", "Plan:", "FH:", "İ")
PIECES = st.sampled_from([*WORDS, *",.;\n\r"])


@given(st.lists(PIECES, min_size=1, max_size=20), st.data())
def test_any_span_gets_a_status_whatever_the_order_of_asking(pieces, data):
    text = " ".join(pieces)
    starts = data.draw(st.lists(st.integers(0, len(text) - 1), min_size=1, max_size=8))
    mentions = [(start, min(len(text), start + data.draw(st.integers(1, 12)))) for start in starts]
    found = cued_statuses(text, mentions, {})
    assert set(found) <= set(STATUSES)
    assert cued_statuses(text, mentions[::-1], {}) == found[::-1]
