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


def test_the_order_of_the_rows_changes_nothing(run):
    write("turned.csv", as_csv([ROWS[0], *ROWS[:0:-1]]))
    assert (
        run("turned.csv", "--format", "json").stdout == run("notes.csv", "--format", "json").stdout
    )


def test_a_note_is_added_to_earlier_histories_without_reading_theirs(run, tmp_path, monkeypatch):
    whole = run("notes.csv", "--format", "json").stdout
    run(write("old.csv", as_csv(ROWS[:3])), "--output", "old.json")
    read, original = [], results.passing_doc
    monkeypatch.setattr(
        results, "passing_doc", lambda nlp, n: read.append(n.id) or original(nlp, n)
    )
    added = run("old.json", write("new.csv", as_csv([ROWS[0], ROWS[3]])), "--format", "json")
    assert (added.stdout, read) == (whole, ["c"])
    write("cut.json", whole + whole[:200])
    assert "cut.json, line 3, is not a whole history" in run("cut.json").stderr


def test_the_text_is_stored_only_on_request(run):
    assert "She had a" not in run("notes.csv", "--format", "json").stdout
    run("notes.csv", "--with-text", "--output", "kept.json")
    assert ROWS[3][4] in run("kept.json", "--format", "html").stdout


def patients(result):
    return {r["patient_id"]: [note["id"] for note in r["notes"]] for r in records(result.stdout)}


def test_files_belong_to_their_subfolder_or_to_the_named_patient(run):
    for name in ("007/a", "007/2021/b", "7/a", "loose"):
        write(f"ward/{name}.txt", "Well.")
    by_folder = run("ward", "--format", "json")
    assert patients(by_folder) == {"loose": ["loose"], "7": ["7/a"], "007": ["007/a", "007/2021/b"]}
    assert "Each subfolder is taken for one patient" in by_folder.stderr
    assert len(patients(run("ward", "--patient-column", "", "--format", "json"))) == 4
    assert patients(run("ward/007", "--patient", "X", "--format", "json")) == {"X": ["a", "2021/b"]}


def test_a_named_patient_does_not_swallow_a_tables_patients(run):
    result = run("notes.csv", "--patient", "p1")
    assert (result.exit_code, "has a patient column" in result.stderr) == (1, True)


def test_two_dates_of_birth_under_one_id_get_a_warning(run):
    rows = [["p1", f"n{n}", "2022-03-01", "", f"DOB: 14 March 195{n}\nWell."] for n in (1, 2)]
    result = run(write("mixed.csv", as_csv([ROWS[0], *rows])))
    assert 'The notes "n1" and "n2" of the patient "p1" give different dates' in result.stderr
    assert (result.exit_code, "195" in result.stderr) == (0, False)


def test_the_version_is_printed():
    assert CliRunner().invoke(app, ["--version"]).stdout.startswith("spacy-temporal ")
