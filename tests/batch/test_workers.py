import os
from pathlib import Path

import pytest
from batch_helpers import many_notes, start_fatally, start_fragile, write

from spacy_temporal.batch.notes import Failure, Note
from spacy_temporal.batch.workers import run_in_workers


def test_results_come_in_order_and_a_worker_that_dies_loses_no_note(tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "8")
    notes = [Note(str(number), "fine") for number in range(1000)]
    notes[5] = Note("5", write(str(tmp_path / "once"), ""))
    notes[9], notes[500] = Failure("9", "", "unreadable"), Note("500", "always")
    remaining = iter(notes)
    stream = run_in_workers(start_fragile, enumerate(remaining), 2)
    results = [next(stream)]
    assert remaining.__length_hint__() > 800
    results += stream
    assert [result[0] for result in results] == [note[0] for note in notes]
    assert [r.note_id for r in results if isinstance(r, Failure)] == ["9", "500"]
    done = [result for result in results if not isinstance(result, Failure)]
    assert {threads for *_, threads in done} == {"1"}
    assert 2 <= len({pid for _, pid, _ in done}) <= 5
    assert os.environ["OMP_NUM_THREADS"] == "8"


def test_workers_that_cannot_start_end_the_run():
    with pytest.raises(ValueError, match="died while loading"):
        list(run_in_workers(start_fatally, [(1, Note("1", ""))], 1))


def test_the_command_gives_the_same_with_workers(run):
    alone = run(many_notes(40), "--format", "csv")
    shared = run("notes.csv", "--format", "csv", "--workers", "2")
    assert (shared.exit_code, shared.stdout) == (1, alone.stdout)
    assert shared.stderr.count("The note is empty") == 6


def test_a_workers_reason_for_not_loading_the_model_is_shown(run):
    result = run(many_notes(2), "--workers", "1", "--model", "absent", "--output", "out.csv")
    assert 'Cannot load the model "absent"' in result.stderr
    assert (result.exit_code, list(Path().iterdir())) == (1, [Path("notes.csv")])
