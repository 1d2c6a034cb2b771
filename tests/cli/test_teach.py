import json

import pytest
import spacy
from batch_helpers import as_csv, write
from typer.testing import CliRunner

from spacy_temporal.batch.columns import ColumnNames
from spacy_temporal.cli import app
from spacy_temporal.cli.teaching import read_corrected
from spacy_temporal.doc.history_labels import get_history_labels, has_partial_labels
from spacy_temporal.history.labels import UNKNOWN_TIME
from spacy_temporal.history.notes import text_hash
from spacy_temporal.training.lessons import lessons

NO_DATE = {"earliest": None, "latest": None}


def event(note, text, words, day=None, reason=None, **fields):
    def place(words):
        start = text.rindex(words)
        return {"note_id": note, "start": start, "end": start + len(words), "text": words}

    return {
        **{"name": words, "kind": "procedure", "status": "occurred", "suspected": False},
        **{"start": {"earliest": day, "latest": day}, "end": NO_DATE, "ongoing": None},
        **{"rejected": False, "mentions": [place(words)]},
        "reasons": [place(reason) | {"side": "start", "anchor": None}] if reason else [],
    } | fields


def corrected(notes, is_checked=True):
    """`notes` maps an id to its text and events."""
    write(
        "notes.csv",
        as_csv([["id", "date", "text"], *([n, "2023-06-01", notes[n][0]] for n in notes)]),
    )
    patients = {
        note: {"notes": {note: {"hash": text_hash(text), "checked": is_checked}}, "events": events}
        for note, (text, events) in notes.items()
    }
    write("c.json", json.dumps({"corrections_version": 1, "patients": patients}))


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(app, [*arguments, "--corrections", "c.json"], catch_exceptions=False)


def test_a_date_teaches_a_link_only_where_its_words_are_certain(tmp_path):
    once, twice = "Biopsy and gout, 3 May 2021.", "Seen 3 May 2021. Biopsy and gout, 3 May 2021."
    corrected(
        {
            "a": (once, [event("a", once, "Biopsy", "2021-05-03")]),
            "b": (twice, [event("b", twice, "Biopsy", "2021-05-03")]),
            "c": (twice, [event("c", twice, "Biopsy", "2021-05-03", "3 May 2021")]),
        },
        is_checked=False,
    )
    nlp, patients = (
        spacy.load("en_temporal_clinical"),
        read_corrected(["notes.csv"], tmp_path / "c.json", ColumnNames()),
    )
    docs = [doc for patient in patients for doc in lessons(nlp, patient)]
    biopsies, others = zip(*map(get_history_labels, docs), strict=True)
    assert [each.links[0].time[:2] for each in biopsies] == [(17, 27), UNKNOWN_TIME[:2], (34, 44)]
    assert [(each.answers, each.links) for each in others] == [({}, None)] * 3
    assert all(map(has_partial_labels, docs))


@pytest.mark.slow
def test_teaching_learns_a_sites_word_and_says_how_it_went():
    def note(number):
        text = f"Ward card. Zx9 {number + 1} May 2023. Comfortable."
        return text, [event(str(number), text, "Zx9", f"2023-05-0{number + 1}", kind="test")]

    corrected({str(number): note(number) for number in range(9)})
    result = run("teach", "notes.csv", "--output", "taught")
    assert "1 note held back: 0.0% before, 100.0% after" in result.stdout
    history = spacy.load("taught")("Ward card. Zx9 20 June 2022. He has gout.")._.history
    assert {(e.kind, str(e.start.day)) for e in history} == {
        ("test", "2022-06-20"),
        ("problem", "None"),
    }
    assert "exists" in run("teach", "notes.csv", "--output", "taught").stderr


def test_evaluate_scores_checked_notes(tmp_path):
    text = "Appendectomy on 3 May 2021. Colonoscopy on 4 June 2022."
    events = [
        event("a", text, "Appendectomy", "2021-05-03"),
        event("a", text, "Colonoscopy", "2022-06-05"),
    ]
    corrected({"a": (text, events)})
    result = run("evaluate", "en_temporal_clinical", "notes.csv", "--output", "scores.json")
    assert result.stdout.startswith("1 checked note, 2 events")
    scores = json.loads((tmp_path / "scores.json").read_text())["scores"]["en_temporal_clinical"]
    assert (scores["right"], scores["found"], scores["starts"]) == (50, 100, 50)
    corrected({"a": (text, events)}, is_checked=False)
    assert (
        "No note is marked as checked"
        in run("evaluate", "en_temporal_clinical", "notes.csv").stderr
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "damaged"),
        ('{"corrections_version": 9}', "newer format"),
        ('{"corrections_version": 1, "patients": {}}', "None of the corrected"),
    ],
)
def test_a_wrong_file_is_refused(content, message):
    write("notes.csv", "text\nWell.\n")
    write("c.json", content)
    assert message in run("teach", "notes.csv", "--output", "taught").stderr
