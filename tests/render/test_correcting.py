"""Correct in Chromium, save, apply with the command, and open again."""

import json
from pathlib import Path

import pytest
import spacy
from batch_helpers import as_csv, records, write
from typer.testing import CliRunner

from spacy_temporal.batch import results
from spacy_temporal.cli import app
from spacy_temporal.render.notebook import Page

FIRST = (
    "🩺 She has asthma and gout. Appendectomy in 1998. She takes warfarin and metformin.\n"
    "The wobbles came on at the harvest fair. Pneumonia in 2019. Migraine since 2005."
)
ROWS = [
    ["mrn", "id", "date", "text"],
    ["07", "a", "2023-05-17", FIRST],
    ["07", "b", "2023-06-20", "Her asthma is quiet. Pneumonia is in her past."],
]


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("en_temporal_clinical")


@pytest.fixture
def history(nlp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(results, "load_pipeline", lambda *arguments, **options: nlp)
    write("notes.csv", as_csv(ROWS))
    return lambda *arguments: CliRunner().invoke(
        app, ["history", *arguments], catch_exceptions=False
    )


def opened(show, history, *options):
    page = show(Page(history("notes.csv", "--format", "html", *options).stdout))
    page.get_by_label("Correct", exact=True).check()
    return page


def choose(page, name):
    page.locator("#lanes").get_by_role("button", name=name).first.click()
    page.locator("#event h2", has_text=name).wait_for()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def fill(page, **values):
    for label, value in values.items():
        page.locator(f"#event [name={label}]").fill(value)
    page.keyboard.press("Enter")


def find(page, words):
    page.get_by_label("Find words").first.fill(words)
    page.keyboard.press("Enter")


def save(page, name="corrections.json"):
    with page.expect_download() as download:
        press(page, "Save corrections")
    download.value.save_as(name)
    return json.loads(Path(name).read_text())


def shown(page):
    return sorted(page.locator("#lanes button").evaluate_all("(all) => all.map((b) => b.title)"))


@pytest.fixture
def page(show, history):
    page = opened(show, history)
    choose(page, "gout")
    press(page, "Reject")
    choose(page, "appendectomy")
    fill(page, name="open appendectomy", start="1997-04")
    choose(page, "warfarin")
    press(page, "Confirm")
    choose(page, "metformin")
    page.locator("#event [name=status]").select_option("planned")
    press(page, "Confirm")
    choose(page, "migraine")
    press(page, "Reject")
    press(page, "Undo")
    choose(page, "pneumonia")
    page.get_by_role("button", name="Split off").last.click()
    page.locator("#notes summary").first.click()
    find(page, "wobbles")
    press(page, "Add as an event")
    find(page, "the harvest fair")
    press(page, "Dates its start")
    page.locator("#event [name=start]:focus").wait_for()
    fill(page, start="2022-09-10..2022-09-12")
    return page


def events(result):
    return {event["name"]: event for event in records(result.stdout)[0]["events"]}


def test_every_correction_is_applied_and_is_there_again(show, history, page):
    before, saved = shown(page), save(page)
    found = events(history("notes.csv", "--corrections", "corrections.json", "--format", "json"))
    assert "gout" not in found
    assert (found["migraine"]["origin"], found["warfarin"]["origin"]) == ("model", "gold")
    assert found["open appendectomy"]["start"] == {"earliest": "1997-04-01", "latest": "1997-04-30"}
    assert found["metformin"]["status"] == "planned"
    assert [len(found[name]["mentions"]) for name in ("pneumonia", "Pneumonia")] == [1, 1]
    [mention], [reason] = found["wobbles"]["mentions"], found["wobbles"]["reasons"]
    assert FIRST[mention["start"] : mention["end"]] == "wobbles"
    assert (reason["text"], reason["latest"]) == ("the harvest fair", "2022-09-12")
    for name in ("csv", "fhir", "table"):
        assert (
            "open appendectomy"
            in history("notes.csv", "--corrections", "corrections.json", "--format", name).stdout
        )

    def names(titles):
        return [title.partition(":")[0] for title in titles]

    def content(file):
        return sorted(
            json.dumps(event, sort_keys=True) for event in file["patients"]["07"]["events"]
        )

    page = opened(show, history, "--corrections", "corrections.json")
    assert (names(shown(page)), content(save(page, "again.json"))) == (
        names(before),
        content(saved),
    )
    page = opened(show, history)
    page.locator("#open").set_input_files("corrections.json")
    page.get_by_text("Opened the corrections of 1 patient").wait_for()
    assert (shown(page), content(save(page, "again.json"))) == (before, content(saved))


def test_corrections_outlast_a_new_note_and_not_a_changed_one(history, page):
    save(page)
    options = "--corrections", "corrections.json", "--format", "json"
    later = ["07", "c", "2023-09-01", "Warfarin was stopped on 4 August 2023."]
    warfarin = events(history(write("more.csv", as_csv([*ROWS, later])), *options))["warfarin"]
    assert (warfarin["origin"], warfarin["end"]["latest"], warfarin["ongoing"]) == (
        "gold",
        "2023-08-04",
        False,
    )
    changed = history(
        write("changed.csv", as_csv(ROWS).replace("She has", "She still has")), *options
    )
    assert 'The note "a" has changed' in changed.stderr
    assert {"gout", "appendectomy"} <= events(changed).keys()


def test_merging_selecting_and_checking_a_note(show, history):
    page = opened(show, history)
    choose(page, "asthma")
    page.locator("#event [name=other]").select_option(label="gout")
    press(page, "Merge")
    page.locator("#notes summary").first.click()
    page.locator(".text mark", has_text="Migraine").select_text()
    page.locator(".tools mark", has_text="Migraine").wait_for()
    press(page, "Add to chosen")
    page.get_by_label("Note checked").check()
    assert save(page)["patients"]["07"]["notes"]["a"]["checked"]
    found = events(history("notes.csv", "--corrections", "corrections.json", "--format", "json"))
    assert [m["text"] for m in found["asthma"]["mentions"]] == [
        "asthma",
        "gout",
        "Migraine",
        "asthma",
    ]
    assert {event["origin"] for event in found.values() if event["kind"] != "observation"} == {
        "gold"
    }


def test_the_least_sure_come_first_and_a_bad_date_is_refused(show, history):
    page = opened(show, history)
    page.get_by_label("Least sure first").check()
    listed = page.locator("#summary section").first
    scores = [float(text.split()[1]) for text in listed.locator("small").all_inner_texts()]
    assert scores == sorted(scores) != []
    first, second, *_ = listed.locator("button").all_inner_texts()
    listed.locator("button").first.click()
    page.locator("#event h2", has_text=first).wait_for()
    fill(page, start="2023-02-30")
    assert page.locator("#undo").is_disabled()
    fill(page, start="2023-02")
    page.locator("#event h2:focus", has_text=second).wait_for()


def test_unsaved_work_is_not_lost_without_a_warning(page):
    leaving = "() => !dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    assert page.evaluate(leaving)
    save(page)
    assert not page.evaluate(leaving)
