"""`evaluate_pipeline` and the scorer for `spacy train`."""

import pytest
from helpers import STORIES, linked_doc, story_example
from spacy.training import Example
from spacy.util import registry

from spacy_temporal.doc.corpus_rows import get_given_pairs
from spacy_temporal.training.evaluate import Setting, evaluate_pipeline


@pytest.fixture
def references(blank):
    return [story_example(blank, text).reference for text in STORIES]


def link_scorer(metric):
    config = {"scorer": {"@scorers": "spacy-temporal.LinkScorer.v1", "metric": metric}}
    return registry.resolve(config)["scorer"]


@pytest.mark.parametrize("setting", [str(setting) for setting in Setting])
def test_each_setting_leaves_the_references_alone(toy, references, setting):
    before, predictions = [doc.to_bytes() for doc in references], []
    results = evaluate_pipeline(toy, references, setting, on_prediction=predictions.append)
    scores = results.to_dict()
    assert (scores["micro_f1"], scores["tempeval_f1"], scores["contradictions"]) == (100, 100, 0)
    assert {type(scores[name]) for name in scores["details"]} == {float}
    assert ("events_f1" in scores) == (setting == "raw_text")
    assert [bool(get_given_pairs(doc)) for doc in predictions] == [setting == "gold_pairs"] * 2
    assert [doc.to_bytes() for doc in references] == before


def test_a_default_model_fits_i2b2_and_a_note_without_links_fits_any(toy, blank, references):
    for doc in references:
        doc._.tlink_scheme = "i2b2"
    results = evaluate_pipeline(toy, [blank("No links."), *references], "gold_mentions")
    assert (results.scheme.name, results.to_dict()["micro_f1"]) == ("i2b2", 100)


def test_mixed_schemes_are_refused(toy, references):
    references[0]._.tlink_scheme = "thyme"
    with pytest.raises(ValueError, match="mixes the label schemes default, thyme"):
        evaluate_pipeline(toy, references, "gold_pairs")


def test_an_unknown_setting_is_refused(toy, references):
    with pytest.raises(ValueError, match="gold_pairs, gold_mentions, raw_text"):
        evaluate_pipeline(toy, references, "raw")


@pytest.fixture
def one_of_three(blank, references):
    gold = references[0]
    predicted = linked_doc(blank, gold.text, ("fever", "BEFORE", "aspirin"))
    predicted.spans["events"] = [predicted[span.start : span.end] for span in gold.spans["events"]]
    return [Example(predicted, gold)]


def test_the_scorer_gives_only_the_chosen_metric(one_of_three):
    assert link_scorer("tempeval_f1")(one_of_three) == {"tlinks_f": pytest.approx(0.5)}
    assert link_scorer("tempeval_f1")([]) == {"tlinks_f": None}


def test_the_scorer_refuses_a_metric_of_another_scheme(one_of_three):
    with pytest.raises(ValueError, match='does not apply to the scheme "default"'):
        link_scorer("e2e_f1")(one_of_three)


@pytest.mark.parametrize("metric", ["f1", "contradictions", "events_f1"])
def test_the_scorer_refuses_what_cannot_choose_a_checkpoint(metric):
    with pytest.raises(ValueError, match="not an F1 score of links"):
        link_scorer(metric)
