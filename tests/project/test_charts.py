import random

import pytest
from chart_labels import expected_history, labelled_mentions
from charts import parse_chart, read_charts
from helpers import ROOT
from marked_charts import chart, history_by_labels
from variation import Variant, vary

from spacy_temporal.evaluation.histories import HistoryScores

CHARTS = ROOT / "project/charts"


@pytest.fixture(scope="module")
def dev():
    return read_charts(sorted(CHARTS.glob("dev/*.chart")))


def test_every_chart_is_well_formed_and_in_one_split():
    texts = [each.text for each in read_charts(CHARTS.glob("*/*.chart"))]
    assert len(set(texts)) == len(texts) > 1000


@pytest.mark.parametrize(
    ("marked", "message"),
    [("{Rash|x|s=May}", "not in the note"), ("{Rash|y}", "has no line"), ("{Rash|x} {", "stray")],
)
def test_a_fault_in_the_markup_is_named(marked, message):
    with pytest.raises(ValueError, match=message):
        chart(marked, x="problem")


def test_the_labels_give_the_right_history_through_the_grammar_and_the_merging(dev):
    scores = HistoryScores()
    for each in dev:
        scores.add(expected_history(each), history_by_labels(each))
    assert scores.shares()["right"] >= 0.97


def test_the_score_counts_each_kind_of_fault():
    marked = "{Gout|a|s=2001} 2001, {asthma|b}, {podagra|%s}. {Tired|%s}. {Lithium|c}."
    lines = {"a": "problem | occurred | 2002 | ?", "b": "problem", "c": "medication"}
    expected = chart(marked % ("a", "O"), **lines)
    given = chart(marked.replace("|b}", "|O}") % ("b", "d"), **lines, d="problem")
    scores = HistoryScores()
    verdicts = scores.add(expected_history(expected), history_by_labels(given))
    assert sorted(v.faults for v in verdicts) == [
        (),
        ("missed",),
        ("noise",),
        ("repeat",),
        ("start",),
    ]
    assert scores.shares()["right"] == 2 * 1 / (3 + 4)


def test_variation_keeps_each_label_on_whole_words(dev):
    rng = random.Random(0)
    for each in dev[::3]:
        original = Variant(each.text, each.day, labelled_mentions(each))
        varied = vary(original, rng)
        assert varied.text != original.text
        for old, new in zip(original.labels, varied.labels, strict=True):
            words, was = varied.text[new.start : new.end], original.text[old.start : old.end]
            assert words == words.strip() != ""
            assert (
                new.answers["kind"] != "observation" or words.upper().split() == was.upper().split()
            )


def test_the_readmes_example_is_a_chart():
    written = (CHARTS / "README.md").read_text("utf-8").split("```")[1].split("\n", 2)[2]
    example, scores = parse_chart("example", written), HistoryScores()
    scores.add(expected_history(example), history_by_labels(example))
    assert scores.shares()["right"] == 1
