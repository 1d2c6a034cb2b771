"""Learning from distributions and unlabelled events, and answering only when sure."""

import numpy as np
import pytest
import spacy
from helpers import STORIES, span, story_example, toy_pipeline
from spacy.tokens import DocBin
from spacy.training import Example

from spacy_temporal.doc.candidates import build_nearby_pairs
from spacy_temporal.doc.pairs import choose_pairs
from spacy_temporal.doc.soft_labels import set_soft_labels

TEXT, OTHER_TEXT = STORIES
UNRESOLVED = ["temporal_rules", "timegraph_resolver"]


def train(nlp, examples):
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(80):
        optimizer.step_schedules()
        nlp.update(examples, sgd=optimizer)


def test_a_stored_distribution_is_learned_in_place_of_the_links(toy_encoder):
    loss = {"psl_weight": 0.0, "label_weights": {}}
    nlp = toy_pipeline(
        toy_encoder, {f"components.tlink_classifier.loss.{k}": loss[k] for k in loss}
    )
    reference = story_example(nlp, TEXT).reference
    note, wanted = choose_pairs(reference, reference, build_nearby_pairs()), [0.1, 0.6, 0.3]
    set_soft_labels(note, np.tile(wanted, (note.rows, 1)))
    stored = DocBin(docs=[reference], store_user_data=True).to_bytes()
    [reference] = DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab)
    train(nlp, [Example(nlp.make_doc(TEXT), reference)])
    [answers] = nlp.get_pipe("tlink_classifier").probabilities([note])
    assert np.abs(answers - wanted).max() < 0.05


def test_an_unlabelled_event_takes_one_of_the_other_labels(toy_encoder):
    nlp = toy_pipeline(toy_encoder)
    examples = [story_example(nlp, text) for text in STORIES]
    unlabelled = examples[1].reference
    unlabelled.spans["events"] = [span(unlabelled, "nausea", "")]
    train(nlp, examples)
    doc = nlp(OTHER_TEXT)
    assert [(event.text, event.label_) for event in doc.spans["events"]] == [("nausea", "EVENT")]


def test_a_found_event_never_ends_in_a_determiner(toy_encoder):
    nlp, text = toy_pipeline(toy_encoder), "She took the aspirin. Then his rash."
    reference = nlp.make_doc(text)
    reference.spans["events"] = [span(reference, "took the"), span(reference, "his")]
    train(nlp, [Example(nlp.make_doc(text), reference)])
    doc = nlp(text)
    assert [event.text for event in doc.spans["events"]] == ["took"]


def test_min_score_keeps_exactly_the_links_that_reach_it(toy_path):
    links = spacy.load(toy_path, exclude=UNRESOLVED)(TEXT)._.tlinks
    middle = sorted(link.score for link in links)[len(links) // 2]
    config = {"components.tlink_classifier.min_score": middle}
    sure = spacy.load(toy_path, exclude=UNRESOLVED, config=config)(TEXT)._.tlinks
    assert 0 < len(sure) < len(links)
    assert sure == tuple(link for link in links if link.score >= middle)


def test_a_temperature_is_saved_and_changes_scores_only(toy_path, tmp_path):
    nlp = spacy.load(toy_path, exclude=UNRESOLVED)
    before = nlp(TEXT)._.tlinks
    nlp.get_pipe("tlink_classifier").cfg["temperature"] = 3.0
    nlp.to_disk(tmp_path)
    for old, new in zip(before, spacy.load(tmp_path)(TEXT)._.tlinks, strict=True):
        assert (new.label, new.score < old.score) == (old.label, True)


def test_min_score_is_a_probability(blank):
    with pytest.raises(ValueError, match="from 0 to 1"):
        blank.add_pipe("tlink_classifier", config={"min_score": 60.0})
