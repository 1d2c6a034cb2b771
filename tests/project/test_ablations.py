import json
from dataclasses import replace

import pytest
import spacy
from ablations import ensembles, psl_and_resolver, with_order
from experiment import RESOLVER, Benchmark, System
from helpers import STORIES, story_example, toy_pipeline
from spacy.tokens import DocBin

from spacy_temporal.training.choices import RecipeName
from spacy_temporal.training.ensemble import Recipe

TOY = Benchmark("toy", "gold_mentions", "near_f1")


@pytest.fixture
def system(blank, toy_encoder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    docs = [story_example(blank, text).reference for text in STORIES]
    TOY.folder.mkdir(parents=True)
    for split, own in {"train": docs, "dev": docs[:1], "test": docs}.items():
        DocBin(docs=own, store_user_data=True).to_disk(TOY.folder / f"{split}.spacy")
    links_only = {
        "nlp.pipeline": ["temporal_encoder", "tlink_classifier", RESOLVER],
        "corpora.dev.gold_mentions": True,
    }
    toy_pipeline(toy_encoder, links_only).config.to_disk("toy.cfg")
    return System("toy.cfg", Recipe("single", 1, members=2, encoders=[str(toy_encoder)] * 2))


def saved(tmp_path):
    return json.loads((tmp_path / "project/metrics/ablations.json").read_text())


def test_psl_is_compared_with_none_under_every_order(system, tmp_path):
    psl_and_resolver(TOY, replace(system, recipe=Recipe("single", 2)), seeds=(1, 2))
    dev, rows = (saved(tmp_path)["toy"][key] for key in ("dev_by_lambda", "test"))
    chosen = float(max(dev, key=dev.get))
    orders = ["none", "random", "confidence", "time_anchors"]
    assert {(row["lambda"], row["resolver"]) for row in rows} == {
        (weight, order) for weight in (0, chosen) for order in orders
    }
    for row in rows:
        assert row["near_f1"] == pytest.approx(sum(row["by_seed"]["near_f1"]) / 2)
        assert row["resolver"] == "none" or row["contradictions"] == 0
    trained = [spacy.util.load_config(path) for path in tmp_path.rglob("model/config.cfg")]
    runs = {
        (config["system"]["seed"], config["components"]["tlink_classifier"]["loss"]["psl_weight"])
        for config in trained
    }
    assert runs == {(1, 0), (2, 0), (1, 0.5), (1, 5), (2, chosen)}


def test_another_order_keeps_the_resolvers_other_settings(blank):
    blank.add_pipe(RESOLVER, config={"keep_entailed": False, "arithmetic": False})
    resolver = with_order(blank, "random").get_pipe(RESOLVER)
    assert (resolver.order, resolver.keep_entailed, resolver.arithmetic) == ("random", False, False)


@pytest.mark.slow
def test_every_recipe_is_compared_with_the_single_learner(system, tmp_path):
    ensembles(TOY, system)
    results = saved(tmp_path)["ensembles"]
    assert list(results) == list(RecipeName)
    for result in results.values():
        gain = result["test"] - results["single"]["test"]
        assert result["against_single"]["difference"] == pytest.approx(gain)
