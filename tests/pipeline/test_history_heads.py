"""The history's heads, trained on a toy encoder."""

import subprocess
import sys

import numpy as np
import pytest
import spacy
import torch
from chart_labels import expected_history, labelled_mentions
from helpers import ROOT
from marked_charts import chart
from spacy.tokens import Doc, DocBin
from spacy.util import fix_random_seed, load_config, load_model_from_config

from spacy_temporal.doc.history_labels import set_history_labels
from spacy_temporal.evaluation.expected import set_expected_history
from spacy_temporal.models.history_choices import Chances
from spacy_temporal.models.history_loss import HistoryTargets, build_history_loss, history_psl_term
from spacy_temporal.training.corpus import make_example

CONFIG = ROOT / "configs" / "history.cfg"
CHARTS = [
    chart(
        "{Fever|a|s=3 days} for 3 days.\nTook {aspirin|b|s=5/2/23|e=5/9/23} 5/9/23 back to 5/2/23."
        "\nNo {rash|P|no}. The {fever|a} persists.",
        a="problem | occurred | 2023-05-14 | ongoing",
        b="medication | occurred | 2023-05-02 | 2023-05-09",
    ),
    chart(
        "{Surgery|a|s=2019} in 2019. {Scan|b|plan|s=tomorrow} tomorrow.",
        a="procedure | occurred | 2019 | ?",
        b="test | planned | 2023-05-18 | ?",
    ),
]


def small(encoder):
    return {
        "paths.encoder": str(encoder),
        "components.temporal_encoder.model.window": 32,
        "components.temporal_encoder.model.context_width": 16,
        "components.temporal_encoder.model.mask_rate": 0.0,
        "components.history_mentions.model.hidden_width": 32,
        "components.history_reader.model.hidden_width": 64,
        "training.optimizer.learn_rate.initial_rate": 0.008,
        "training.optimizer.learn_rate.warmup_steps": 1,
    }


def reference(nlp, labelled):
    doc = nlp.make_doc(labelled.text)
    doc._.document_time = labelled.day
    set_history_labels(doc, labelled_mentions(labelled))
    set_expected_history(doc, expected_history(labelled))
    return doc


def examples(nlp):
    return [make_example(nlp, reference(nlp, labelled)) for labelled in CHARTS]


def read(nlp, labelled):
    doc = nlp.make_doc(labelled.text)
    doc._.document_time = labelled.day
    return nlp(doc)


@pytest.fixture(scope="module")
def trained(toy_encoder):
    fix_random_seed(0)
    nlp = load_model_from_config(load_config(CONFIG, overrides=small(toy_encoder)), auto_fill=True)
    optimizer = nlp.initialize(lambda: examples(nlp))
    batch = examples(nlp)
    for _ in range(100):
        optimizer.step_schedules()
        nlp.update(batch, sgd=optimizer)
    return nlp


def test_they_learn_a_history_and_keep_it_when_saved(trained, tmp_path):
    assert trained.evaluate(examples(trained))["history_right"] == 1
    trained.to_disk(tmp_path)
    assert read(spacy.load(tmp_path), CHARTS[0])._.history == read(trained, CHARTS[0])._.history


@pytest.mark.parametrize("text", ["", " \n"])
def test_a_note_without_events(trained, text):
    assert len(trained(text)._.history) == 0


def test_a_history_survives_a_docbin_and_joined_docs(trained, blank):
    docs = [read(trained, labelled) for labelled in CHARTS]
    stored = DocBin(store_user_data=True).from_bytes(
        DocBin(docs=docs, store_user_data=True).to_bytes()
    )
    assert [doc._.history for doc in stored.get_docs(blank.vocab)] == [
        doc._.history for doc in docs
    ]
    for doc in docs:
        doc._.document_time = None
    joined = Doc.from_docs(docs)
    cited = [each for event in joined._.history for each in event.mentions + event.reasons]
    assert len(joined._.history) == sum(len(doc._.history) for doc in docs)
    assert all(joined.text[each.start : each.end] == each.text for each in cited)


def test_the_psl_term_pushes_down_an_end_before_its_start(trained):
    reader, [example, _] = trained.get_pipe("history_reader"), examples(trained)
    note = reader.training_input(example)
    labels = labelled_mentions(CHARTS[0])
    [right] = reader.model.predict([note])
    wrong = right * 12 / np.abs(right).max()  # Sure, but not so sure that no gradient is left.
    links = wrong[note.sizes[0] : sum(note.sizes[:2])].reshape(len(note.links), -1)
    links[:, [0, 3]] = links[:, [3, 0]]  # starts and ends change places

    def distance(numbers):
        return history_psl_term(Chances.of(torch.tensor(numbers), note), note)

    plain, with_psl = (
        build_history_loss(psl_weight=weight).get_grad(wrong, HistoryTargets(note, labels))
        for weight in (0, 5)
    )
    step = (with_psl - plain) / np.abs(with_psl - plain).max()
    assert distance(right) < 0.05 < distance(wrong)
    assert distance(wrong - step) < distance(wrong)


@pytest.mark.slow
def test_plain_spacy_train_runs_the_config(toy_encoder, blank, tmp_path):
    docs = [reference(blank, labelled) for labelled in CHARTS]
    DocBin(docs=docs, store_user_data=True).to_disk(corpus := tmp_path / "charts.spacy")
    settings = small(toy_encoder) | {"paths.train": corpus, "paths.dev": corpus}
    settings |= {"training.max_steps": 2, "training.eval_frequency": 2}
    options = [str(part) for name, value in settings.items() for part in (f"--{name}", value)]
    for command in (["debug", "config"], ["train", "--output", tmp_path]):
        subprocess.run([sys.executable, "-m", "spacy", *command, CONFIG, *options], check=True)
    assert "history_right" in spacy.load(tmp_path / "model-last").meta["performance"]
