import pytest
import spacy
from helpers import ROOT, span
from typer.testing import CliRunner

from spacy_temporal.cli import app

EXAMPLE = ROOT / "examples" / "discharge_summary.txt"
DEMO = ROOT / "examples" / "hospital_note.txt"


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("en_temporal_clinical")


def test_it_orders_the_example_note(nlp):
    doc = nlp(EXAMPLE.read_text("utf-8"))

    def event(word):
        [found] = [e for e in doc.spans["events"] if span(doc, word).start in range(e.start, e.end)]
        return found

    graph = doc._.timegraph
    assert graph.relation(event("appendectomy"), event("cough")) == "BEFORE"
    assert graph.relation(event("discharged"), event("ceftriaxone")) == "AFTER"
    assert graph.relation(event("cough"), event("fever")) == "OVERLAP"
    assert len(list(doc.sents)) == 11


def test_windows_line_ends_give_the_same_timeline(nlp):
    text = EXAMPLE.read_text("utf-8")
    unix, windows = nlp(text), nlp(text.replace("\n", "\r\n"))
    assert repr(windows._.timeline) == repr(unix._.timeline)


def test_several_processes_after_torch_has_started_its_threads(nlp):
    text = EXAMPLE.read_text("utf-8")
    expected = repr(nlp(text)._.timeline)
    assert [repr(doc._.timeline) for doc in nlp.pipe([text] * 2, n_process=2)] == [expected] * 2


def test_the_readme_shows_what_the_demo_prints():
    table = CliRunner().invoke(app, ["history", str(DEMO)], env={"COLUMNS": "100"}).stdout
    assert "By date" in table
    assert table.strip() in (ROOT / "README.md").read_text("utf-8")


def test_the_weights_stay_small_enough_to_commit():
    sizes = [f.stat().st_size for f in (ROOT / "en_temporal_clinical").rglob("*.safetensors")]
    assert max(sizes) <= 50e6
    assert sum(sizes) <= 70e6
