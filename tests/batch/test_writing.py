"""The tables that a run writes, and its error report."""

import os
from datetime import date
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from batch_helpers import as_csv, csv_rows, records, write

from spacy_temporal.batch import runner
from spacy_temporal.batch.notes import Note
from spacy_temporal.doc.mentions import check_mention_count


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_duckdb_and_pandas_read_the_tables_as_they_are(run, suffix):
    events, links = f"events.{suffix}", f"links.{suffix}"
    assert run(write("notes.csv", as_csv()), "--output", events, "--links", links).exit_code == 0
    notes = records(run("notes.csv", "--format", "json").stdout)
    found = duckdb.sql(f"select note_id, event_id, start, earliest::varchar from '{events}'")
    assert set(found.fetchall()) == {
        (n["id"], e["id"], e["start"], e["earliest"]) for n in notes for e in n["events"]
    }
    found = duckdb.sql(f"select note_id, source_id, target_id, label, score, origin from '{links}'")
    assert found.fetchall() == [(n["id"], *link.values()) for n in notes for link in n["links"]]
    joined = duckdb.sql(
        f"""select distinct a.text, a.earliest, b.earliest - a.earliest from '{links}' l
        join '{events}' a on (a.note_id, a.event_id) = (l.note_id, l.source_id)
        join '{events}' b on (b.note_id, b.event_id) = (l.note_id, l.target_id)
        where l.note_id = '009' and l.label = 'BEFORE'"""
    )
    assert joined.fetchall() == [("aspirin", date(2021, 5, 2), 2)]
    read = getattr(pd, f"read_{suffix}")
    assert sorted(read(events).text) == sorted(e["text"] for n in notes for e in n["events"])
    assert read(links).score.between(0, 1).all()
    assert {path.name for path in Path().iterdir()} == {"notes.csv", events, links}


def test_duckdb_and_pandas_read_the_json_lines(run):
    run(write("notes.csv", as_csv()), "--output", "out.jsonl", "--keep", "ward")
    query = "select id, columns.ward, events[1].text from 'out.jsonl' limit 1"
    assert duckdb.sql(query).fetchall() == [("007", "A1", "fever")]
    assert pd.read_json("out.jsonl", lines=True).events.map(len).tolist() == [2, 3, 2]


def test_a_table_without_rows_still_has_its_columns(run):
    run(write("note.txt", "Well."), "--output", "events.parquet", "--links", "links.parquet")
    assert pd.read_parquet("links.parquet").shape == (0, 12)


def test_carried_cells_are_no_formulas_and_hide_no_column(run):
    write("notes.csv", "id,text,Status,change\n@1,fever,=1+1,-3.5\n")
    run("notes.csv", "--output", "out.csv", "--keep", "Status", "--keep", "change")
    [row] = csv_rows("out.csv")
    cells = [row[name] for name in ("note_id", "status", "input_Status", "change")]
    assert cells == ["'@1", "occurred", "'=1+1", "-3.5"]


def test_bad_notes_are_reported_without_their_text_and_the_run_goes_on(run, monkeypatch):
    def run_note(nlp, note, document_time, original=runner.run_note):
        check_mention_count(20_001 if note.id == "8" else 0)
        if note.id == "9":
            raise KeyError(note.text)
        return original(nlp, note, document_time)

    monkeypatch.setattr(runner, "run_note", run_note)
    rows = {
        b"1,2024-03-15,fever": None,
        b"2,2024-03-15, ": "The note is empty",
        b"3,SECRET,fever": "not a day of the calendar",
        b"4,2024-03-15,SECRET, and more": "has 4 cells",
        b"5,2024-03-15,SECRET caf\xc3\xa9 caf\xe9": "not wholly in UTF-8",
        b"6,2024-03-15," + b"SECRET " * 150_000: "the limit is 1,000,000",
        b",2024-03-15,SECRET": "The id is empty",
        b"8,2024-03-15,SECRET": "the limit is 20,000",
        b"9,2024-03-15,SECRET": "raised KeyError",
        b'10,2024-03-15,"a "SECRET" word"': "not doubled",
        b"SECRET words": "piece of the broken row",
        b"12,2024-03-15,cough": None,
    }
    result = run(write("notes.csv", b"\n".join([b"id,date,text", *rows])), "--output", "out.jsonl")
    assert result.exit_code == 1
    assert [record["id"] for record in records(Path("out.jsonl").read_text())] == ["1", "12"]
    report = csv_rows("out.jsonl.errors.csv")
    assert [row["note_id"] for row in report] == [*"23456", "", *"89", "10", ""]
    assert [row["place"] for row in report] == [f"notes.csv, line {n}" for n in range(3, 13)]
    assert all(
        cause in row["cause"]
        for cause, row in zip(filter(None, rows.values()), report, strict=True)
    )
    assert "SECRET" not in f"{report}{result.stderr}"
    assert "2 of 12 notes are done. 10 failed: see out.jsonl.errors.csv." in result.stderr


@pytest.mark.parametrize("name", ["out.csv", "links.csv", "out.csv.errors.csv", "out.csv.partial"])
@pytest.mark.parametrize("options", [[], ["--resume"]])
def test_no_file_is_overwritten_unasked(run, name, options):
    command = write("note.txt", "fever"), "--output", "out.csv", "--links", "links.csv"
    write(name, "precious")
    assert "pass --overwrite" in run(*command, *options).stderr
    assert Path(name).read_text() == "precious"
    assert run(*command, "--overwrite").exit_code == 0
    assert {path.name for path in Path().iterdir()} == {"note.txt", "out.csv", "links.csv"}


def test_overwriting_keeps_a_file_private_and_a_link_a_link(run):
    Path(write("real.parquet", "old")).chmod(0o600)
    Path("out.parquet").symlink_to("real.parquet")
    run(write("note.txt", "fever"), "--output", "out.parquet", "--overwrite")
    assert pd.read_parquet("real.parquet").text.tolist() == ["fever"]
    assert Path("real.parquet").stat().st_mode & 0o777 == 0o600


def test_a_pipe_is_written_to_and_not_replaced(run):
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        run(write("note.txt", "fever"), "--output", "pipe", "--format", "json")
        assert records(pipe.read())[0]["id"] == "note"


def test_the_vocabulary_stops_growing(rules_path, monkeypatch):
    nlp = runner.load_pipeline(rules_path)
    if not hasattr(nlp, "memory_zone"):
        pytest.skip("spaCy 3.7 can't forget words")
    monkeypatch.setattr(runner, "_MOST_STRINGS", 0)
    before = len(nlp.vocab.strings)
    for number in range(20):
        with runner.passing_doc(nlp, Note("", f"word{number} fever on 2 May 2021")) as doc:
            assert doc.spans["events"][0]._.when.earliest == date(2021, 5, 2)
    assert len(nlp.vocab.strings) < before + 20
