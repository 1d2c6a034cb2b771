import csv
import json

import pytest
from helpers import STORIES
from typer.testing import CliRunner

from spacy_temporal.cli import app

STORY = next(iter(STORIES))
NOTE = f"Café visit – seen yesterday and on 03/04/2021.\n{STORY}\n"


@pytest.fixture
def run(toy_path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "note.txt").write_text(NOTE, "utf-8")
    return lambda *arguments, stdin=None: CliRunner().invoke(
        app, ["timeline", "--model", str(toy_path), *arguments], input=stdin
    )


@pytest.mark.parametrize("arguments", [["-"], []])
def test_a_table_from_stdin(run, arguments):
    result = run(*arguments, stdin=STORY)
    assert result.exit_code == 0
    rows = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert rows[0] == "stdin (no note date)"
    assert rows[2] == "Undated"
    assert "rash" in rows[3]


def test_json(run):
    result = run("note.txt", "--format", "json", "--date", "2024-03-15", "--date-order", "day")
    record = json.loads(result.stdout)
    assert (record["format_version"], record["id"]) == (1, "note")
    assert record["document_time"] == "2024-03-15"
    assert [time["value"] for time in record["times"]] == ["2024-03-14", "2021-04-03"]
    mentions = {mention["id"]: mention for mention in record["events"] + record["times"]}
    assert all(NOTE[m["start"] : m["end"]] == m["text"] for m in mentions.values())
    assert {link[end] for link in record["links"] for end in ("source", "target")} == set(mentions)
    placed = [id_ for step in record["timeline"] for id_ in step["events"] + step["times"]]
    assert sorted(placed) == sorted(mentions)


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n"), ("cp1252", "\r")],
)
def test_a_file_saved_another_way_gives_the_same_result(run, tmp_path, encoding, line_end):
    expected = run("note.txt", "--format", "json").stdout
    (tmp_path / "note.txt").write_bytes(NOTE.replace("\n", line_end).encode(encoding))
    assert run("note.txt", "--format", "json").stdout == expected != ""


def test_csv_has_one_header_and_each_row_names_its_note(run):
    result = run("note.txt", "-", "--format", "csv", stdin=STORY)
    rows = list(csv.DictReader(result.stdout.splitlines()))
    assert {row["note_id"] for row in rows} == {"note", "stdin"}
    steps = [(row["step"], row["text"]) for row in rows if row["note_id"] == "stdin"]
    assert steps == [("1", "fever"), ("1", "cough"), ("2", "aspirin"), ("3", "rash")]


def test_html_is_one_page_of_the_notes_that_could_be_read(run, tmp_path):
    result = run("note.txt", "absent.txt", "-", "--format", "html", "--output", "a.html", stdin="")
    page = (tmp_path / "a.html").read_text("utf-8")
    assert (result.exit_code, page.count("<html"), page.count('application/json">')) == (1, 1, 2)
    assert "Café" in page
    assert '"events":[]' in page


def test_two_notes_with_one_id_get_a_warning(run, tmp_path):
    (tmp_path / "note.md").write_text(STORY)
    result = run("note.txt", "note.md", "--format", "csv")
    assert result.exit_code == 0
    assert 'note.md has the id "note", as an earlier note has' in result.stderr


def test_a_file_name_cannot_control_the_terminal(run):
    assert run("a\x1b]0;b\x07.txt").stderr.strip().isprintable()


def test_an_empty_note(run):
    result = run(stdin="")
    assert (result.exit_code, result.stdout.split("\n")[2]) == (0, "No events found.")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("absent.txt", None, "does not exist"),
        ("scan.txt", bytes(range(256)), "is binary"),
        ("zeros.txt", bytes(100), "is binary"),
        ("letter.txt", b"%PDF-1.7 text", "is a PDF"),
        ("mixed.txt", "café ".encode() + b"caf\xe9", "not wholly in UTF-8"),
        ("absent.csv", None, "does not exist"),
        ("letter.doc", b"\xd0\xcf\x11\xe0", "is an old Word"),
        ("vast.txt", b"a " * 4_000_100, "the limit is 1,000,000"),
        ("huge.txt", b"a " * 500_001, "the limit is 1,000,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_the_others_are_done(run, tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    result = run(name, "note.txt", "--format", "json")
    assert result.exit_code == 1
    assert message in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert json.loads(result.stdout)["id"] == "note"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--date", "15/03/2024"], "--date is not a valid ISO date"),
        (["--model", "absent"], 'Cannot load the model "absent"'),
        (["--model", "blank:en"], "no component that finds temporal links"),
        (["--output", "absent/out.json"], "a folder that exists"),
        (["--output", "note.txt", "--overwrite"], "is one of the notes"),
        (["--resume"], "--resume needs a file"),
        (["--format", "parquet"], "Parquet needs a file"),
        (["--output", "a.json", "--links", "b.csv"], "--links needs --format csv or parquet"),
        (["--output", "a.csv", "--links", "./a.csv"], "name the same file"),
        (["--keep", "ward"], "--keep needs --format"),
    ],
)
def test_a_bad_option_is_named(run, arguments, message):
    result = run("note.txt", *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_output_is_overwritten_only_when_asked(run, tmp_path):
    (tmp_path / "out.txt").write_text("precious")
    assert "--overwrite" in run("note.txt", "--output", "out.txt").stderr
    assert (tmp_path / "out.txt").read_text() == "precious"
    assert run("note.txt", "--output", "out.txt", "--overwrite").stdout == ""
    assert (tmp_path / "out.txt").read_text("utf-8") == run("note.txt").stdout
