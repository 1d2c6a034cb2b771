import shutil

import numpy as np
import pytest
import spacy
from helpers import STORIES, overfit, span, story_example, toy_pipeline

TEXT = next(iter(STORIES))


def links(nlp):
    doc = nlp.make_doc(TEXT)
    doc.spans["events"] = [span(doc, word) for word in ("fever", "cough", "aspirin", "rash")]
    return nlp(doc)._.tlinks


@pytest.fixture
def untrained(blank, toy_encoder, tmp_path):
    """A member of the other architecture."""
    nlp = spacy.blank("en")
    model = {"@architectures": "spacy-temporal.MarkedPairClassifier.v1", "window": 38}
    nlp.add_pipe("tlink_classifier", config={"model": model | {"name": str(toy_encoder)}})
    overfit(nlp, updates=0).to_disk(tmp_path / "untrained")
    return str(tmp_path / "untrained")


def test_the_majority_wins_and_the_ensemble_saves_as_one(blank, toy_path, untrained, tmp_path):
    blank.add_pipe("tlink_voter", config={"members": [untrained, str(toy_path), str(toy_path)]})
    alone = links(spacy.load(toy_path, exclude=["temporal_rules", "timegraph_resolver"]))
    voted = links(blank)
    assert [link.label for link in voted] == [link.label for link in alone]
    np.testing.assert_allclose([link.score for link in voted], (1 + 1 + 1 / 3) / 3, atol=0.2)
    blank.to_disk(tmp_path / "ensemble")
    shutil.rmtree(untrained)
    assert links(spacy.load(tmp_path / "ensemble")) == voted
    assert (
        links(spacy.util.load_model_from_config(blank.config).from_bytes(blank.to_bytes())) == voted
    )
    assert blank("")._.tlinks == ()


def test_members_must_share_a_scheme(blank, toy_path, toy_encoder, tmp_path):
    other = toy_pipeline(toy_encoder)
    example = story_example(other, TEXT)
    example.reference._.tlinks = []
    example.reference._.tlink_scheme = "tbdense"
    other.initialize(lambda: [example])
    other.to_disk(tmp_path)
    blank.add_pipe("tlink_voter", config={"members": [str(toy_path), str(tmp_path)]})
    with pytest.raises(ValueError, match='schemes "default" and "tbdense"'):
        links(blank)


@pytest.mark.parametrize(
    ("config", "message"),
    [({}, "no members"), ({"members": ["x"], "voting": "loud"}, "kind of voting")],
)
def test_bad_settings_are_named(blank, config, message):
    with pytest.raises(ValueError, match=message):
        blank.add_pipe("tlink_voter", config=config)
