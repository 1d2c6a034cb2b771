import spacy
from helpers import STORIES, steps, story_example, toy_pipeline
from spacy.tokens import DocBin

from spacy_temporal.training.runs import Run, Trainer


def test_a_run_starts_from_given_weights_and_keeps_its_own_config(
    blank, toy_encoder, toy_path, tmp_path
):
    corpus, config = tmp_path / "notes.spacy", tmp_path / "toy.cfg"
    docs = [story_example(blank, text).reference for text in STORIES]
    DocBin(docs=docs, store_user_data=True).to_disk(corpus)
    toy_pipeline(toy_encoder).config.to_disk(config)
    overrides = {"paths.train": str(corpus), "paths.dev": str(corpus)}
    overrides["training.optimizer.learn_rate.initial_rate"] = 1e-6
    [snapshot] = Trainer(config, overrides, tmp_path, start=toy_path).train(Run(seed=1, epochs=1))
    nlp = spacy.load(snapshot.path)
    assert [steps(nlp(text)) for text in STORIES] == list(STORIES.values())
    assert nlp.config["paths"]["train"] == str(corpus)
