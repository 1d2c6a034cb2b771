import csv
import io
import json

import pytest

from spacy_temporal.render.columns import COLUMNS
from spacy_temporal.render.csv_text import to_csv
from spacy_temporal.render.record import render_json
from spacy_temporal.render.spreadsheet import table_rows


def read_csv(doc, note_id="stay"):
    [rows] = table_rows(doc, ["events"])
    text = to_csv([["note_id", *COLUMNS["events"]], *([note_id, *row] for row in rows)])
    return list(csv.DictReader(io.StringIO(text)))


def test_csv_has_one_row_for_each_event(stay):
    rows = {row["text"]: row for row in read_csv(stay)}
    assert sorted(rows) == sorted(event.text for event in stay.spans["events"])
    assert all(stay.text[int(r["start"]) : int(r["end"])] == text for text, r in rows.items())
    assert {(row["note_id"], row["document_time"]) for row in rows.values()} == {
        ("stay", "2024-03-15")
    }
    columns = "status", "earliest", "latest", "step", "after", "times"
    assert [[rows[text][c] for c in columns] for text in ("cough", "rash", "radiograph")] == [
        ["occurred", "2024-03-02", "2024-03-02", "3", "2 A", "2 March 2024"],
        ["occurred", "2024-03-05", "2024-03-15", "B", "4", ""],
        ["planned", "2024-04-26", "2024-04-26", "", "", ""],
    ]
    assert rows["chest pain"]["sentence"] == "She denies chest pain."
    assert {row["conflict"] for row in rows.values()} == {"", "1 March 2024"}


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t=", " \r\n=", "\x00=", "＝"])
def test_no_cell_is_a_formula(blank, start):
    doc = blank(f'{start}SUM(1,2);"=1"')
    doc.spans["events"] = [doc.char_span(0, len(doc.text), label=f"{start}A1")]
    [row] = read_csv(doc, f"{start}B2")
    assert {row[column][0] for column in ("note_id", "text", "label", "sentence")} == {"'"}
    assert row["text"].endswith('SUM(1,2);"=1"')


def test_a_sentence_without_end_is_cut_around_its_event(blank):
    doc = blank("word " * 500 + "cough" + " word" * 500)
    doc.spans["events"] = [doc[500:501]]
    [row] = read_csv(doc)
    assert set(row["sentence"].split()) == {"…", "word", "cough"}
    assert len(row["sentence"]) < 420


def test_json_has_statuses_dates_and_the_known_order(stay):
    record = json.loads(render_json(stay, "stay"))
    texts = {mention["id"]: mention["text"] for mention in record["events"] + record["times"]}
    events = {event["text"]: event for event in record["events"]}
    fields = "status", "earliest", "latest", "to_note", "conflict"
    assert [events["Gout"][f] for f in fields] == ["occurred", None, "2024-03-02", None, None]
    assert texts[events["taken out"]["conflict"]] == "1 March 2024"
    apart = ["breast cancer", "chest pain", "radiograph", "breathless"]
    assert [texts[event_id] for event_id in record["apart"]] == apart
    placed = [event_id for step in record["timeline"] for event_id in step["events"]]
    assert sorted(placed + record["unplaced"] + record["apart"]) == sorted(
        event["id"] for event in record["events"]
    )
    [last] = [step for step in record["timeline"] if step["id"] == "8"]
    assert (last["earliest"], last["after"]) == ("2024-03-15", ["7", "B"])


def test_json_is_strict_where_times_have_no_date(make_doc):
    doc = make_doc("Fell 3 days ago, and many years ago as a child.", [], {}, note_date=None)
    first = json.loads(render_json(doc, "note"), parse_constant=pytest.fail)["times"][0]
    assert [first[f] for f in ("value", "offset", "anchor", "age")] == [None, "-P3D", "note", None]
