"""Components that are taken from a trained pipeline answer as they do there, or say why not."""

import pytest
import spacy
from helpers import ruler_host, span
from hosts.checks import answers

TEXT = "She had fever and cough on 2 May 2024. Then she took aspirin. Later a rash appeared."
LISTENERS = ["temporal_events", "tlink_classifier"]
PARTS = [
    ["temporal_sentences"],
    ["temporal_times"],
    ["temporal_encoder"],
    ["temporal_events"],
    ["tlink_classifier"],
    ["temporal_rules"],
    ["timegraph_resolver"],
    ["temporal_dates"],
    ["temporal_encoder", "tlink_classifier"],
    ["temporal_encoder", "temporal_events", "tlink_classifier", "timegraph_resolver"],
    ["temporal_events", "temporal_encoder"],
    ["temporal_times", "temporal_rules", "timegraph_resolver", "temporal_dates"],
]


@pytest.fixture(scope="module")
def whole(toy_path):
    return spacy.load(toy_path)


def run(nlp, names):
    doc = nlp.make_doc(TEXT)
    if "temporal_events" not in names:
        doc.spans["events"] = [span(doc, word) for word in ("fever", "aspirin", "rash")]
    doc = nlp(doc, disable=[name for name in nlp.pipe_names if name not in names])
    return answers(doc), [token.is_sent_start for token in doc]


@pytest.mark.parametrize("names", PARTS, ids="+".join)
def test_part_of_a_pipeline(blank, whole, toy_path, tmp_path, names):
    source = spacy.load(toy_path)
    for name in names:
        blank.add_pipe(name, source=source)
    assert run(blank, names) == run(whole, names)
    blank.to_disk(tmp_path)
    if names[0] in LISTENERS:
        with pytest.raises(ValueError, match="listens to a temporal_encoder"):
            run(spacy.load(tmp_path), names)
    else:
        assert run(spacy.load(tmp_path), names) == run(whole, names)


def test_a_classifier_does_not_pass_over_the_entities_in_silence(toy_path):
    nlp = ruler_host(PROBLEM=["fever", "rash"])
    nlp.add_pipe("tlink_classifier", source=spacy.load(toy_path))
    with pytest.raises(ValueError, match='use the "temporal" component'):
        nlp(TEXT)


def test_beside_the_hosts_own_transformer(blank, whole, toy_path, toy_encoder):
    blank.add_pipe("transformer", config={"model": {"name": str(toy_encoder)}})
    blank.initialize()
    source = spacy.load(toy_path)
    for name in LISTENERS:
        blank.add_pipe(name, source=source)
    assert run(blank, ["transformer", *LISTENERS]) == run(whole, LISTENERS)


@pytest.mark.parametrize("name", LISTENERS)
def test_replace_listeners_in_a_config(toy_path, tmp_path, name):
    component = {"source": str(toy_path), "replace_listeners": ["model.encoder"]}
    config = {"nlp": {"lang": "en", "pipeline": [name]}, "components": {name: component}}
    nlp = spacy.blank("en", config=config)
    nlp.to_disk(tmp_path)
    in_32_bits = spacy.load(toy_path, config={"components.temporal_encoder.int8": False})
    assert run(nlp, [name]) == run(spacy.load(tmp_path), [name]) == run(in_32_bits, [name])


def test_the_shipped_tagger_with_its_own_encoder(recipe):
    nlp, names = recipe("Single components"), ["temporal_events"]
    assert run(nlp, names) == run(spacy.load("events_only"), names)
