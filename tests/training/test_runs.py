import re

import pytest
import spacy
from helpers import STORIES, steps, story_example, toy_pipeline
from spacy.tokens import DocBin

from spacy_temporal.training import runs
from spacy_temporal.training.runs import Run, Trainer


@pytest.fixture
def trainer(blank, toy_encoder, toy_path, tmp_path):
    corpus, config = tmp_path / "notes.spacy", tmp_path / "toy.cfg"
    docs = [story_example(blank, text).reference for text in STORIES]
    DocBin(docs=docs, store_user_data=True).to_disk(corpus)
    toy_pipeline(toy_encoder).config.to_disk(config)
    overrides = {"paths.train": str(corpus), "paths.dev": str(corpus)}
    overrides["training.optimizer.learn_rate.initial_rate"] = 1e-6
    return Trainer(config, overrides, tmp_path / "runs", start=toy_path)


def test_a_run_starts_from_given_weights_and_keeps_its_own_config(trainer):
    [snapshot] = trainer.train(Run(seed=1, epochs=1))
    nlp = spacy.load(snapshot.path)
    assert [steps(nlp(text)) for text in STORIES] == list(STORIES.values())
    assert nlp.config["paths"]["train"] == trainer.overrides["paths.train"]


def test_a_run_resumes_from_its_last_epoch_and_can_keep_its_best(trainer, monkeypatch, capsys):
    trainer.keep_best, epochs = True, runs._epochs

    def cut_off(nlp, done):
        yield next(epochs(nlp, done))[0], 2.0  # Better than any real score.
        raise KeyboardInterrupt

    monkeypatch.setattr(runs, "_epochs", cut_off)
    with pytest.raises(KeyboardInterrupt):
        trainer.train(Run(seed=1, epochs=3))
    monkeypatch.undo()
    [snapshot] = trainer.train(Run(seed=1, epochs=3))
    assert re.findall(r"epoch (\d) of 3", capsys.readouterr().err) == ["1", "2", "3"]
    assert snapshot.score == 2.0
    assert {path.name for path in snapshot.path.parent.iterdir()} == {"model", "scores.json"}
