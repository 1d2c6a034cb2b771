"""Each config works with spaCy's own commands. Those that source weights are run by `shipped`."""

import re

import pytest
import spacy
from chart_labels import expected_history, labelled_mentions
from helpers import ROOT, STORIES, story_example
from marked_charts import chart
from spacy.cli import app
from spacy.tokens import DocBin
from typer.testing import CliRunner

from spacy_temporal.doc.history_labels import set_history_labels
from spacy_temporal.evaluation.expected import set_expected_history

# `debug data` refuses fewer.
NOTES = 100


def note(name):
    nlp = spacy.blank("en")
    if name == "history":
        labelled = chart("{Fever|a|s=2 May} on 2 May. No {rash|P|no}.", a="problem")
        doc = nlp.make_doc(labelled.text)
        set_history_labels(doc, labelled_mentions(labelled))
        set_expected_history(doc, expected_history(labelled))
        return doc
    doc = story_example(nlp, next(iter(STORIES))).reference
    if name in ("ensemble_base", "e3c"):
        links, doc._.tlinks = doc._.tlinks, []
        doc._.tlink_scheme = "e3c" if name == "e3c" else "thyme"
        doc._.tlinks = links
    return doc


@pytest.mark.parametrize(
    "name", ["ctrl_pg", "ensemble_base", "one_pass", "tbdense", "e3c", "history"]
)
def test_a_config_passes_debugging_and_trains(name, toy_encoder, tmp_path):
    config, corpus = ROOT / f"configs/{name}.cfg", tmp_path / "notes.spacy"
    DocBin(docs=[note(name)] * NOTES, store_user_data=True).to_disk(corpus)
    options = {"paths.train": corpus, "paths.dev": corpus, "paths.encoder": toy_encoder}
    options |= {"training.max_steps": 3, "training.eval_frequency": 3}
    window = re.search(r"\[(components\S+)]\n(?:.+\n)*window =", config.read_text("utf-8"))
    options[f"{window[1]}.window"] = 64
    words = [str(word) for key, value in options.items() for word in (f"--{key}", value)]
    for command in (["debug", "config"], ["debug", "data"], ["train"]):
        result = CliRunner().invoke(app, [*command, str(config), *words], catch_exceptions=False)
        assert result.exit_code == 0, result.output
