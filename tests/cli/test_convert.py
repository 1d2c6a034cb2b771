import shutil

import pytest
import typer
from helpers import ROOT, span
from spacy.tokens import DocBin
from typer.testing import CliRunner

from spacy_temporal.cli.convert import convert
from spacy_temporal.corpora.formats import read_corpus
from spacy_temporal.pipeline.dates import EventDater

DATA = ROOT / "tests" / "data"
I2B2 = DATA / "i2b2" / "ground_truth" / "merged_xml"
THYME = DATA / "thyme" / "Test"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app = typer.Typer()
    app.command()(convert)
    return lambda *words: CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


@pytest.mark.parametrize("corpus", [I2B2, THYME])
def test_formats_are_guessed_there_and_back(run, tmp_path, corpus):
    assert run(corpus, "new/gold.spacy").exit_code == 0
    assert run("new/gold.spacy", "back").exit_code == 0
    assert read_corpus(tmp_path / "back") == read_corpus(corpus)


def test_the_report_counts_what_was_read_and_skipped(run, tmp_path):
    source = (I2B2 / "8.xml").read_text("utf-8").replace('type="AFTER"', 'type=""')
    (tmp_path / "8.xml").write_text(source, "utf-8")
    (tmp_path / "schema.xml").write_text("<schema/>")
    (tmp_path / "._8.xml").write_bytes(b"\0\5")
    result = run(".", "out.spacy")
    assert result.stdout == ""
    assert result.stderr.splitlines() == [
        "Converted i2b2 to docbin in out.spacy. Read notes: 1, events: 4, times: 2, links: 6.",
        "Skipped XML files of no known format: 1",
        "Skipped links with an empty or unknown type: 1",
    ]


def test_brat_files_are_read_in_the_scheme_that_is_named(run, tmp_path):
    assert run(THYME, "brat", "--to", "brat").exit_code == 0
    assert "pass --scheme" in run("brat", "back.spacy").stderr
    assert run("brat", "back.spacy", "--scheme", "thyme").exit_code == 0
    assert read_corpus(tmp_path / "back.spacy")[0].links == read_corpus(THYME)[0].links


@pytest.mark.parametrize(("output", "file"), [("out.spacy", "out.spacy"), (".", "8.spacy")])
def test_output_is_replaced_only_on_request(run, tmp_path, output, file):
    (tmp_path / file).write_bytes(b"mine")
    assert "pass --overwrite" in run(I2B2, output, "--to", "docbin").stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]
    assert run(I2B2, output, "--to", "docbin", "--overwrite").exit_code == 0
    assert read_corpus(tmp_path / file)


def test_the_input_is_never_replaced(run, tmp_path):
    shutil.copytree(I2B2, tmp_path / "gold")
    assert "part of the input" in run("gold", "gold", "--to", "i2b2", "--overwrite").stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["absent", "out.spacy"], "absent does not exist"),
        ([DATA, "out.spacy"], "several formats: anafora, i2b2. Pass --from"),
        ([I2B2, "out.spacy", "--from", "brat"], "Found no brat annotations"),
        ([I2B2 / "7.xml", "out.spacy", "--from", "e3c"], "root element"),
        ([I2B2, "out.spacy", "--scheme", "thyme"], "Leave out --scheme"),
        ([I2B2, "out"], "pass --to"),
        ([I2B2, "out", "--to", "timeml"], "timeml is only read"),
        ([I2B2, "out.spacy", "--to", "brat"], "Name a folder"),
        ([THYME, "out", "--to", "i2b2"], 'scheme "thyme"'),
        (["empty.xml", "out.spacy"], "empty.xml is empty"),
        (["cut.xml", "out.spacy"], "cut.xml is not well-formed XML at line"),
        (["junk.spacy", "out.spacy"], "junk.spacy is not a DocBin"),
        (["bare.spacy", "out.spacy"], "store_user_data=True"),
    ],
)
def test_faults_are_named_and_nothing_is_written(run, blank, tmp_path, words, message):
    (tmp_path / "empty.xml").touch()
    (tmp_path / "cut.xml").write_bytes((I2B2 / "7.xml").read_bytes()[:300])
    (tmp_path / "junk.spacy").write_text("fever")
    DocBin(docs=[blank("fever")]).to_disk(tmp_path / "bare.spacy")
    result = run(*words)
    assert result.exit_code == 1
    assert message in result.stderr
    assert "fever" not in result.stderr
    assert not list(tmp_path.glob("out*"))


@pytest.mark.parametrize(
    ("target", "denied", "planned"),
    [
        ("i2b2", 'polarity="NEG"', 'modality="PROPOSED"'),
        ("anafora", "<Polarity>NEG<", "<DocTimeRel>AFTER<"),
        ("brat", "Status E1 negated", "Status E3 planned"),
    ],
)
def test_the_writers_carry_the_statuses_that_were_found(
    run, tmp_path, blank, target, denied, planned
):
    doc = blank("No cough. She had a fever. Surgery is planned.")
    doc.spans["events"] = [span(doc, words) for words in ("cough", "fever", "Surgery")]
    DocBin(docs=[EventDater()(doc)], store_user_data=True).to_disk("found.spacy")
    assert run("found.spacy", "out", "--to", target).exit_code == 0
    written = "".join(path.read_text() for path in (tmp_path / "out").rglob("*") if path.is_file())
    assert (written.count(denied), written.count(planned)) == (1, 1)
