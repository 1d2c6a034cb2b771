import random
from itertools import combinations

import pytest
from helpers import ROOT, linked_doc, span
from spacy.util import load_config, load_model_from_config

from spacy_temporal.doc.corpus_rows import get_given_pairs
from spacy_temporal.doc.timegraph import graph_of
from spacy_temporal.training.corpus import make_example
from spacy_temporal.training.passages import build_passage_batcher

TEXT = "Fever came. Then cough. Then rash. Nothing more. Then pain and nausea."


def note(blank, text, links, **given):
    reference = linked_doc(blank, text, *links, origin="gold")
    words = {word for a, _, b in links for word in (a, b)}
    reference.spans["events"] = [span(reference, word) for word in sorted(words)]
    return make_example(blank, reference, **given)


def asked(example):
    text, gold = example.reference.text, graph_of(example.reference)
    events = {(event.start_char, event.end_char) for event in example.reference.spans["events"]}
    pairs = get_given_pairs(example.predicted)
    assert {mention for pair in pairs for mention in pair} <= events
    return [(text[slice(*a)], gold.as_given(a, b), text[slice(*b)]) for a, b in pairs]


@pytest.fixture
def example(blank):
    links = [("Fever", "BEFORE", "cough"), ("rash", "AFTER", "cough"), ("pain", "BEFORE", "nausea")]
    return note(blank, TEXT, links, gold_pairs=True)


def test_a_passage_runs_on_to_where_its_pairs_end(example):
    [batch] = build_passage_batcher(10, sentences=2)([example])
    assert {passage.text.strip(): asked(passage) for passage in batch} == {
        "Fever came. Then cough. Then rash.": [
            ("Fever", "BEFORE", "cough"),
            ("rash", "AFTER", "cough"),
        ],
        "Then pain and nausea.": [("pain", "BEFORE", "nausea")],
    }


@pytest.mark.parametrize("seed", range(20))
def test_each_gold_pair_is_asked_for_once_with_its_label(blank, seed):
    rng = random.Random(seed)
    words = [f"W{number:02}" for number in range(12)]
    text = "".join(word + rng.choice([" ", ". ", ".\n\n", ".  "]) for word in words)
    links = [
        rng.choice([(a, "BEFORE", b), (b, "AFTER", a)])
        for a, b in rng.sample(list(combinations(words, 2)), 15)
    ]
    batcher = build_passage_batcher(rng.randint(1, 3), sentences=rng.randint(1, 4))
    batches = batcher([note(blank, text, links, gold_pairs=True)])
    found = [link for batch in batches for passage in batch for link in asked(passage)]
    assert sorted(found) == sorted(links)


def test_the_tbdense_config_learns_from_passages(example, toy_encoder):
    overrides = {
        "paths.encoder": str(toy_encoder),
        "components.tlink_classifier.model.encoder.window": 64,
        "training.optimizer.learn_rate.warmup_steps": 0,
    }
    config = load_config(ROOT / "configs" / "tbdense.cfg", overrides)
    nlp = load_model_from_config(config, auto_fill=True)
    optimizer = nlp.initialize(lambda: [example])
    [batch] = build_passage_batcher(10, sentences=2)([example])
    losses = [nlp.update(batch, sgd=optimizer)["tlink_classifier"] for _ in range(30)]
    assert losses[-1] < losses[0] / 2


def test_it_needs_gold_pairs(blank):
    example = note(blank, TEXT, [("Fever", "BEFORE", "cough")], gold_mentions=True)
    with pytest.raises(ValueError, match="Set gold_pairs = true"):
        list(build_passage_batcher(1, sentences=2)([example]))


@pytest.mark.parametrize(("size", "sentences"), [(0, 2), (2, 0)])
def test_it_refuses_empty_batches_and_passages(size, sentences):
    with pytest.raises(ValueError, match="at least 1"):
        build_passage_batcher(size, sentences=sentences)
