import json
import shutil

import pytest
import spacy
from helpers import STORIES, story_example, toy_pipeline
from spacy.tokens import DocBin
from typer.testing import CliRunner

from spacy_temporal.cli import app


@pytest.fixture
def run(blank, toy_encoder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    docs = [story_example(blank, text).reference for text in STORIES]
    DocBin(docs=docs, store_user_data=True).to_disk("train.spacy")
    DocBin(docs=docs[:1], store_user_data=True).to_disk("dev.spacy")
    toy_pipeline(toy_encoder).config.to_disk("toy.cfg")
    common = "ensemble toy.cfg out --paths.train train.spacy --paths.dev dev.spacy --epochs 1"
    return lambda options: CliRunner().invoke(app, f"{common} {options}")


def test_an_interrupted_ensemble_resumes(run, tmp_path):
    assert run("--recipe seed --members 2").stdout.strip() == "out/seed"
    [interrupted] = tmp_path.glob("out/runs/seed52-*")
    (interrupted / "scores.json").unlink()
    progress = run("--recipe seed --members 3 --voting soft").stderr
    assert (progress.count("finished before"), progress.count("epoch 1 of 1")) == (1, 2)
    shutil.rmtree("out/runs")
    nlp = spacy.load("out/seed")
    assert nlp.pipe_names.index("tlink_voter") < nlp.pipe_names.index("timegraph_resolver")
    assert len(nlp.get_pipe("tlink_voter").members) == 3
    doc = story_example(nlp, next(iter(STORIES))).reference
    doc._.tlinks = []
    assert len(nlp(doc)._.timeline) > 0
    assert all(json.loads(path.read_text()) == [] for path in tmp_path.rglob("strings.json"))


def test_other_settings_are_not_taken_for_a_finished_run(run):
    assert run("--recipe single").exit_code == 0
    assert "epoch 1 of 1" in run("--recipe single --training.dropout 0.5").stderr


def test_dynsnap_trains_until_it_has_its_members(run, tmp_path):
    assert run("--recipe dynsnap --keep-dev").exit_code == 0
    assert len(spacy.load("out/dynsnap").get_pipe("tlink_voter").members) == 5
    runs = list(tmp_path.glob("out/runs/*-cosine-5ep-*"))
    assert len(runs) >= 2
    assert all(len(list(run.glob("cycle-*"))) == 5 for run in runs)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--recipe encoder", "at least two encoders"),
        ("--recipe seed --paths.dev absent.spacy", "A corpus is missing"),
    ],
)
def test_bad_options_are_named(run, options, message):
    result = run(options)
    assert result.exit_code == 1
    assert message in result.stderr
