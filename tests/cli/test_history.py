import csv
import json
from datetime import date

import pyarrow.parquet
import pytest
import spacy
from batch_helpers import as_csv, records, write
from typer.testing import CliRunner

from spacy_temporal.batch import results
from spacy_temporal.cli import app

ROWS = [
    ["Subject ID", "note_id", "note_date", "note_type", "text"],
    ["p1", "a", "2022-03-01", "clinic", "She had a cholecystectomy on 9 June 2015. No fever."],
    ["p2", "b", "2022-04-01", "clinic", "He started metformin on 3 March 2020."],
    ["p1", "c", "2022-05-01", "letter", "She had a stroke on 2 April 2022."],
]


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("en_temporal_clinical")


@pytest.fixture
def run(nlp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(results, "load_pipeline", lambda *arguments, **options: nlp)
    write("notes.csv", as_csv(ROWS))
    return lambda *arguments, stdin=None: CliRunner().invoke(app, ["history", *arguments], stdin)


def happened(record):
    events = (event for event in record["events"] if event["status"] == "occurred")
    return [(event["name"], event["start"]["earliest"]) for event in events]


def test_a_patients_rows_may_lie_anywhere(run, tmp_path):
    printed = run("notes.csv", "--format", "json")
    first, second = records(printed.stdout)
    assert 'patient in "Subject ID"' in printed.stderr
    assert (first["format_version"], first["patient_id"], second["patient_id"]) == (1, "p1", "p2")
    assert [(note["id"], note["type"]) for note in first["notes"]] == [
        ("a", "clinic"),
        ("c", "letter"),
    ]
    assert happened(first) == [("cholecystectomy", "2015-06-09"), ("stroke", "2022-04-02")]
    texts = {row[1]: row[4] for row in ROWS}
    for mention in (mention for event in first["events"] for mention in event["mentions"]):
        assert texts[mention["note_id"]][mention["start"] : mention["end"]] == mention["text"]
    assert run("notes.csv", "--output", "out.jsonl").exit_code == 0
    assert (tmp_path / "out.jsonl").read_text() == printed.stdout


def test_without_a_patient_column_each_note_is_a_patient(run):
    result = run("notes.csv", "--patient-column", "", "--format", "json")
    assert [record["patient_id"] for record in records(result.stdout)] == ["a", "b", "c"]


def test_csv_and_parquet_have_the_same_rows(run, tmp_path):
    rows = list(csv.DictReader(run("notes.csv", "--format", "csv").stdout.splitlines()))
    run("notes.csv", "--output", "events.parquet")
    typed = pyarrow.parquet.read_table(tmp_path / "events.parquet").to_pylist()
    assert [row["event_id"] for row in rows] == [row["event_id"] for row in typed]
    assert (rows[-1]["name"], rows[-1]["ongoing"]) == ("metformin", "true")
    assert (typed[-1]["start_earliest"], typed[-1]["ongoing"]) == (date(2020, 3, 3), True)


def test_the_table_folds_denials_away(run):
    assert "fever" not in run("notes.csv").stdout
    assert "fever" in run("notes.csv", "--all").stdout


def test_an_empty_note_gives_an_empty_history(run):
    write("empty.csv", as_csv([ROWS[0], ["p1", "a", "", "", ""]]))
    for result in (run("empty.csv", "--format", "json"), run("--format", "json", stdin=" \n")):
        assert (result.exit_code, json.loads(result.stdout)["events"]) == (0, [])


@pytest.mark.parametrize("arguments", [[], ["--output", "out.txt"]])
def test_a_patient_with_a_failed_note_says_so(run, tmp_path, arguments):
    write("notes.csv", as_csv([*ROWS, ["p2", "d", "soon", "", "Rash."]]))
    result = run("notes.csv", *arguments)
    table = (tmp_path / "out.txt").read_text() if arguments else result.stdout
    assert result.exit_code == 1
    assert "p2 (2 notes, 1 Apr 2022; 1 note could not be read)" in table


def test_a_row_without_its_patient_is_refused(run):
    write("notes.csv", as_csv([*ROWS, ["", "d", "", "", "Rash."]]))
    result = run("notes.csv")
    assert (result.exit_code, "The patient is empty" in result.stderr) == (1, True)


def test_a_format_that_a_history_lacks_is_refused(run):
    assert "has no html format" in run("notes.csv", "--output", "page.html").stderr
