"""Runs that are really killed, or really can't write. They are forked, to save the imports."""

import json
import multiprocessing
import os
import resource
import signal
import sys
from itertools import count
from pathlib import Path

import pytest
from batch_helpers import ROWS, as_csv, many_notes, records, write
from filelock import FileLock

from spacy_temporal.batch import file_output
from spacy_temporal.batch.results import ResultMaker

OUTPUTS = {
    "table": ["--output", "out/a.txt"],
    "json": ["--output", "out/a.jsonl"],
    "csv": ["--output", "out/a.csv", "--links", "out/b.csv"],
    "parquet": ["--output", "out/a.parquet", "--links", "out/b.parquet"],
    "html": ["--output", "out/a.html"],
}


@pytest.fixture(autouse=True)
def notes(run, monkeypatch):
    monkeypatch.setattr(file_output, "_SECONDS_BETWEEN_SAVES", 0)
    Path("out").mkdir()
    many_notes(12)


def forked(run, arguments, prepare, **options):
    def child():
        prepare()
        sys.exit(run("notes.csv", *arguments, **options).exit_code)

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    return process.exitcode


def kill_at(owner, name, call):
    def prepare():
        original, calls = getattr(owner, name), count(1)

        def deadly(*arguments, **options):
            if next(calls) == call:
                os.kill(os.getpid(), signal.SIGKILL)
            return original(*arguments, **options)

        setattr(owner, name, deadly)

    return prepare


def take_output():
    files = {path.name: path.read_bytes() for path in Path("out").iterdir()}
    for name in files:
        Path("out", name).unlink()
    return files


@pytest.mark.parametrize("name", OUTPUTS)
def test_a_run_killed_again_and_again_writes_each_note_once(run, name):
    run("notes.csv", *OUTPUTS[name])
    expected = take_output()
    # Each dies with a note written and its journal not yet saved.
    for _ in range(3):
        status = forked(run, [*OUTPUTS[name], "--resume"], kill_at(Path, "replace", 4))
        assert status == -signal.SIGKILL
        assert not Path(OUTPUTS[name][1]).exists()
    result = run("notes.csv", *OUTPUTS[name], "--resume")
    assert "Resuming after 8 of 12 notes" in result.stderr
    assert (result.exit_code, take_output()) == (1, expected)


def test_patients_histories_survive_a_kill_and_workers_give_the_same(run):
    rows = ([f"p{i % 4}", f"n{i}", *ROWS[i % 3][1:3]] for i in range(12))
    write("notes.csv", as_csv([["mrn", "id", "date", "text"], *rows]))
    run("notes.csv", *OUTPUTS["json"], command="history")
    expected, resumed = take_output(), [*OUTPUTS["json"], "--resume"]
    assert forked(run, resumed, kill_at(Path, "replace", 6), command="history") == -signal.SIGKILL
    result = run("notes.csv", *resumed, "--workers", "2", command="history")
    assert "Resuming after 4 of 12 notes" in result.stderr
    assert take_output() == expected


@pytest.mark.parametrize("name", ["csv", "parquet"])
def test_a_run_killed_while_it_names_its_files(run, name):
    run("notes.csv", *OUTPUTS[name])
    expected = take_output()
    # The journal is saved 15 times, and then three files are renamed.
    for prepare in [
        *(kill_at(Path, "replace", n) for n in range(15, 19)),
        kill_at(Path, "unlink", 2),
    ]:
        assert forked(run, OUTPUTS[name], prepare) == -signal.SIGKILL
        assert (run("notes.csv", *OUTPUTS[name], "--resume").exit_code, take_output()) == (
            1,
            expected,
        )


@pytest.mark.parametrize("name", OUTPUTS)
def test_a_run_that_fills_the_disk(run, name):
    run("notes.csv", *OUTPUTS[name])
    expected = take_output()
    largest = max(map(len, expected.values()))
    for size in (10, 700, largest - 1):

        def limit(size=size):
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        assert forked(run, [*OUTPUTS[name], "--resume"], limit) == 3
        assert not Path(OUTPUTS[name][1]).exists()
    assert (run("notes.csv", *OUTPUTS[name], "--resume").exit_code, take_output()) == (1, expected)


@pytest.fixture
def stopped(run):
    forked(run, OUTPUTS["json"], kill_at(ResultMaker, "__call__", 6))
    assert json.loads(Path("out/a.jsonl.journal").read_text())["done"] == 6
    return lambda *options: run("notes.csv", *OUTPUTS["json"], *options)


def test_an_unfinished_run_is_not_started_again_unasked(stopped):
    assert "is unfinished. Pass --resume" in stopped().stderr
    assert "Resuming" not in stopped("--overwrite").stderr
    assert len(records(Path("out/a.jsonl").read_text())) == 10


def test_a_run_is_not_resumed_with_other_options_or_notes(stopped):
    assert "another date_order setting" in stopped("--resume", "--date-order", "day").stderr
    text = Path("notes.csv").read_text("utf-8")
    write("notes.csv", text.replace("fever", "cough", 1))
    assert "The first 6 notes are not those" in stopped("--resume").stderr
    write("notes.csv", f"{text}added,,fever\n")
    assert "11 of 13 notes are done" in stopped("--resume").stderr


def test_a_run_is_not_resumed_from_damaged_files(stopped):
    write("out/a.jsonl.partial", "{")
    assert "is gone or cut short" in stopped("--resume").stderr
    write("out/a.jsonl.journal", "{")
    assert "is damaged" in stopped("--resume").stderr


def test_two_runs_cannot_write_one_file(run):
    from filelock import FileLock

    with FileLock("out/a.jsonl.lock"):
        assert forked(run, [*OUTPUTS["json"], "--overwrite"], lambda: None) == 1
    assert not Path("out/a.jsonl").exists()


def test_two_runs_cannot_share_a_links_file(run):
    with FileLock("out/b.csv.lock"):
        result = run("notes.csv", "--output", "out/other.csv", "--links", "out/b.csv")
    assert (result.exit_code, "Another run is writing out/b.csv" in result.stderr) == (1, True)


def test_resuming_a_finished_run_does_nothing_unless_the_input_has_changed(run):
    resumed = [write("one.csv", "id,text\n1,fever\n"), *OUTPUTS["json"], "--resume"]
    run(*resumed)
    again = run(*resumed)
    assert (again.exit_code, "Nothing to resume" in again.stderr) == (0, True)
    os.utime("out/a.jsonl", (0, 0))
    assert "an input has changed since" in run(*resumed).stderr


def test_an_input_that_shrinks_stops_the_run(run, monkeypatch):
    original = ResultMaker.__call__

    def shrinking(self, note, number):
        Path("few/c.txt").unlink(missing_ok=True)
        return original(self, note, number)

    monkeypatch.setattr(ResultMaker, "__call__", shrinking)
    write("few/a.txt", "fever")
    write("few/c.txt", "fever")
    result = run("few/a.txt", "few", *OUTPUTS["json"])
    assert (result.exit_code, Path("out/a.jsonl").exists()) == (3, False)
    assert "had 3 notes when the run began, and then 2" in result.stderr


def test_an_unwritable_folder_is_named(run):
    def as_nobody():
        Path("out").chmod(0o555)
        Path.cwd().chmod(0o755)
        if os.geteuid() == 0:
            os.seteuid(65534)

    assert forked(run, OUTPUTS["json"], as_nobody) == 3


def test_a_full_temporary_folder_is_not_taken_for_a_missing_model(run, monkeypatch):
    def no_room(name):
        raise FileNotFoundError(2, "No usable temporary directory found in ['/tmp']")

    monkeypatch.setattr("spacy.load", no_room)
    result = run("notes.csv", "--model", "another")
    assert (result.exit_code, "temporary folder is full" in result.stderr) == (3, True)
