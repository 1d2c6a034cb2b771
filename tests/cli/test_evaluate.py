import json
import zlib
from pathlib import Path

import pytest
import spacy
import srsly
import typer
from helpers import STORIES, linked_doc, story_example, triples
from spacy.tokens import DocBin
from typer.testing import CliRunner

from spacy_temporal.cli.evaluate import evaluate

app = typer.Typer()
app.command()(evaluate)


def save(name, docs):
    DocBin(docs=docs, store_user_data=True).to_disk(name)


@pytest.fixture
def run(blank, toy_path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("gold").mkdir()
    save("gold/dev.spacy", [story_example(blank, text).reference for text in STORIES])
    return lambda arguments, model=toy_path: CliRunner().invoke(
        app, [str(model), *arguments.split()], catch_exceptions=False
    )


@pytest.fixture(scope="module")
def silent_path(tmp_path_factory):
    """A pipeline that finds no events and gives no links."""
    nlp, path = spacy.blank("en"), tmp_path_factory.mktemp("silent")
    nlp.add_pipe("timegraph_resolver")
    nlp.to_disk(path)
    return path


def rows(result):
    assert result.exit_code == 0, result.stderr
    return [" ".join(line.split()) for line in result.stdout.splitlines()]


def test_every_setting_as_a_table_and_as_json(run):
    table = rows(run("gold --output metrics.json"))
    assert table.count("micro_f1 100.0 100.0 to 100.0 100.0 100.0 6 6") == 3
    assert "E-E 100.0 100.0 to 100.0 100.0 100.0 6 6" in table
    record = json.loads(Path("metrics.json").read_bytes())
    assert (record["format_version"], record["scheme"], record["documents"]) == (1, "default", 2)
    assert list(record["settings"]) == ["gold_pairs", "gold_mentions", "raw_text"]
    assert record["settings"]["raw_text"]["events_f1"] == 100


def test_two_models_are_compared_in_the_settings_that_both_support(run, silent_path):
    table = rows(run(f"gold --compare {silent_path} --output metrics.json"))
    assert "tempeval_f1 100.0 0.0 +100.0 100.0 to 100.0 0.002" in table
    compared = json.loads(Path("metrics.json").read_bytes())["compared"]
    assert list(compared["differences"]) == ["gold_pairs", "gold_mentions"]
    assert compared["settings"]["gold_pairs"]["micro_f1"] == 0


def test_predictions_are_saved_with_their_links(run, toy):
    Path("out.spacy").write_text("old")
    rows(run("gold/dev.spacy --setting raw_text --predictions out.spacy --overwrite"))
    docs = DocBin().from_disk("out.spacy").get_docs(toy.vocab)
    assert [triples(doc._.tlinks) for doc in docs] == [triples(toy(t)._.tlinks) for t in STORIES]


def test_raw_text_needs_an_event_tagger(run, silent_path):
    result = run("gold --setting raw_text", silent_path)
    assert result.exit_code == 1
    assert "no component that finds events" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.spacy", "no .spacy file at missing.spacy"),
        ("note.txt", "note.txt is not a DocBin"),
        ("broken", "other.spacy is not a DocBin"),
        ("empty.spacy", "has no documents"),
        ("unlinked.spacy", "no gold links"),
        ("thyme.spacy", 'scheme "default", and the corpus has those of "thyme"'),
        ("gold --compare nowhere", 'Cannot load the model "nowhere"'),
        ("gold --predictions out.spacy", "Pass --setting"),
        ("gold --output note.txt", "pass --overwrite"),
        ("gold --output no/metrics.json", "a folder that exists"),
        ("gold --setting raw_text --output out --predictions out", "Name two files"),
        ("gold --setting raw_text --predictions gold/out.spacy", "part of the gold corpus"),
        ("gold/dev.spacy --output gold/dev.spacy --overwrite", "part of the gold corpus"),
    ],
)
def test_bad_input_gives_a_short_error_without_note_text(run, blank, arguments, message):
    text = "fever then rash"
    Path("note.txt").write_text(text)
    Path("broken").mkdir()
    Path("broken/other.spacy").write_bytes(zlib.compress(srsly.msgpack_dumps({"text": text})))
    save("empty.spacy", [])
    save("unlinked.spacy", [linked_doc(blank, text)])
    thyme = linked_doc(blank, text, ("fever", "BEFORE", "rash"))
    thyme._.tlink_scheme = "thyme"
    save("thyme.spacy", [thyme])
    result = run(arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr.splitlines()[-1]
    assert "fever" not in result.stderr
