"""Files as users have stored them. Never regenerate one: add a folder for a new version."""

import json
import shutil
from datetime import date
from pathlib import Path

import pytest
import spacy
from helpers import STORIES, span, steps, triples
from spacy.tokens import DocBin
from typer.testing import CliRunner

from spacy_temporal import History
from spacy_temporal.cli import app
from spacy_temporal.doc.storage import row_key
from spacy_temporal.render.record import render_json

V1 = Path(__file__).parent / "v1"


@pytest.fixture
def doc(blank):
    [stored] = DocBin(store_user_data=True).from_disk(V1 / "note.spacy").get_docs(blank.vocab)
    return stored


def includes(new, old):
    """Later versions may add fields."""
    if isinstance(old, dict):
        return all(key in new and includes(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(includes, new, old))
    return new == old


def test_a_docbin_opens_whole(doc):
    assert doc._.document_time == date(2024, 3, 15)
    assert [time._.timex.value for time in doc.spans["times"]] == ["2024-03-01", "2024-03-14"]
    assert steps(doc) == [("Fell",), ("surgery",), ("fever",)]
    assert [event.text for event in doc._.timeline.unplaced] == ["asthma"]
    assert {link.origin for link in doc._.tlinks} == {"gold", "model", "rule"}
    assert doc._.timegraph.relation(span(doc, "Fell"), span(doc, "fever")) == "BEFORE"
    assert triples(d.link for d in doc._.timegraph.dropped) == [("fever", "BEFORE", "Fell")]


def test_json_keeps_its_fields(doc):
    stored = json.loads((V1 / "note.json").read_text())
    assert includes(json.loads(render_json(doc, "note")), stored)


def test_statuses_and_dates_open_whole(blank):
    [dated] = DocBin(store_user_data=True).from_disk(V1 / "dated.spacy").get_docs(blank.vocab)
    assert [(e._.when.status, e._.when.earliest) for e in dated.spans["events"]] == [
        ("occurred", date(2024, 3, 12)),
        ("occurred", date(2024, 3, 13)),
        ("negated", None),
        ("planned", date(2024, 3, 29)),
    ]
    stored = json.loads((V1 / "dated.json").read_text())
    assert includes(json.loads(render_json(dated, "dated")), stored)


def test_scores_keep_their_fields(tmp_path, monkeypatch):
    monkeypatch.chdir(V1)
    command = ["evaluate", "pipeline", "note.spacy", "--setting", "gold_pairs"]
    CliRunner().invoke(app, [*command, "--output", str(tmp_path / "metrics.json")])
    new, old = (json.loads((folder / "metrics.json").read_text()) for folder in (tmp_path, V1))
    assert includes(new, old)


def test_a_trained_pipeline_gives_its_results():
    nlp = spacy.load(V1 / "pipeline")
    assert {text: steps(nlp(text)) for text in STORIES} == STORIES


def test_docs_and_pipelines_without_the_historys_heads_have_a_history(blank):
    [dated] = DocBin(store_user_data=True).from_disk(V1 / "dated.spacy").get_docs(blank.vocab)
    assert {(event.status, event.start.earliest) for event in dated._.history} == {
        (event._.when.status, event._.when.earliest) for event in dated.spans["events"]
    }
    history = spacy.load(V1 / "pipeline")("He had surgery after a fall.")._.history
    assert [event.name for event in history] == ["fall", "surgery"]


def test_a_history_opens_whole(blank):
    stored = json.loads((V1 / "history.json").read_text())
    [doc] = DocBin(store_user_data=True).from_disk(V1 / "history.spacy").get_docs(blank.vocab)
    assert includes(History.from_dict(stored).to_dict(), stored)
    assert includes(doc._.history.to_dict(), stored)


def test_corrections_apply():
    command = ["history", str(V1 / "history.json"), "--corrections", str(V1 / "corrections.json")]
    record = json.loads(CliRunner().invoke(app, [*command, "--format", "json"]).stdout)
    [stored] = json.loads((V1 / "corrections.json").read_text())["patients"].values()
    kept = [event for event in stored["events"] if not event.pop("rejected")]
    assert includes(record["events"], [event | {"origin": "gold"} for event in kept])


def test_a_doc_from_a_newer_release_is_refused(doc):
    doc.user_data[row_key("temporal_format", 0, 0)] = 99
    with pytest.raises(ValueError, match="Upgrade spacy-temporal"):
        _ = doc._.tlinks


def test_a_pipeline_from_a_newer_release_is_refused(tmp_path):
    cfg = shutil.copytree(V1 / "pipeline", tmp_path / "pipeline") / "temporal_events" / "cfg"
    cfg.write_text(json.dumps(json.loads(cfg.read_text()) | {"format_version": 99}))
    with pytest.raises(ValueError, match="Upgrade spacy-temporal"):
        spacy.load(tmp_path / "pipeline")
