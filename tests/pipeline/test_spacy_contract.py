"""What spaCy expects of any trainable component."""

import json

import pytest
import spacy
import srsly
from helpers import STORIES, story_example, toy_pipeline

from spacy_temporal.pipeline import encoder

TEXT = next(iter(STORIES))


def test_parts_can_be_left_out_of_saving_and_loading(toy, toy_path, tmp_path):
    tagger = toy.get_pipe("temporal_events")
    assert list(srsly.msgpack_loads(tagger.to_bytes(exclude=["model"]))) == ["cfg"]
    tagger.to_disk(tmp_path, exclude=["cfg"])
    assert not (tmp_path / "cfg").exists()
    other = spacy.load(toy_path).get_pipe("temporal_events")
    assert other.from_disk(tmp_path, exclude=["cfg"]).labels == tagger.labels


def test_labels_can_be_added_and_handed_to_another_pipeline(toy_encoder):
    first, second = toy_pipeline(toy_encoder), toy_pipeline(toy_encoder)
    tagger, example = first.get_pipe("temporal_events"), story_example(first, TEXT)
    assert [tagger.add_label("DRUG") for _ in range(2)] == [1, 0]
    example.reference._.tlinks = []
    example.reference._.tlink_scheme = "tbdense"
    first.initialize(lambda: [example])
    for name in ("temporal_events", "tlink_classifier"):
        labels = json.loads(json.dumps(first.get_pipe(name).label_data))
        second.config["initialize"]["components"][name] = {"labels": labels}
    second.initialize(lambda: [story_example(second, TEXT)])
    assert second.get_pipe("temporal_events").labels == ("DRUG", "EVENT")
    assert "VAGUE" in second.get_pipe("tlink_classifier").labels
    with pytest.raises(ValueError, match="before initialising"):
        tagger.add_label("TEST")


def test_other_labels_for_trained_weights_are_refused_in_words(toy_path):
    nlp = spacy.load(toy_path)
    tagger = nlp.get_pipe("temporal_events")
    with pytest.raises(ValueError, match="another number of labels"):
        tagger.initialize(lambda: [story_example(nlp, TEXT)], labels=["A", "B"])
    assert tagger.labels == ("EVENT",)


def test_the_encoders_errors_go_to_the_error_handler(toy_path, monkeypatch):
    nlp, handled = spacy.load(toy_path, config={"components.temporal_encoder.int8": True}), []
    monkeypatch.setattr(encoder, "start_early", lambda layer, doc: 1 / (doc.text != "bad"))
    nlp.set_error_handler(lambda name, component, docs, error: handled.append((name, docs[0].text)))
    assert [doc.text for doc in nlp.pipe(["one", "bad", "two"])] == ["one", "two"]
    assert handled == [("temporal_encoder", "bad")]


def test_a_host_gets_scores(blank, toy_path):
    blank.add_pipe("temporal", config={"model": str(toy_path)})
    assert blank.evaluate([story_example(blank, TEXT)])["events_f"] == 1
