"""Tables and folders, however they were saved."""

import csv
import gzip
import json
import textwrap
from datetime import date, datetime
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from batch_helpers import HEADER, ROWS, as_csv, csv_rows, records, write

JSON = ("--format", "json")
OBJECTS = [{k: v for k, v in zip(HEADER, row, strict=True) if v} for row in ROWS]


def dated(*dates):
    rows = ([i, day, "A fever today."] for i, day in enumerate(dates))
    return write("notes.csv", as_csv([["id", "date", "text"], *rows]))


@pytest.fixture
def clean(run):
    result = run(write("clean.csv", as_csv()), *JSON, "--keep", "ward")
    assert result.exit_code == 0
    return result.stdout


def test_ids_dates_and_carried_columns(clean):
    first, second, third = records(clean)
    assert (first["id"], first["document_time"], first["columns"]) == (
        "007",
        "2024-03-15",
        {"ward": "A1"},
    )
    assert [event["earliest"] for event in first["events"]] == ["2024-03-14", "2024-03-15"]
    assert all(ROWS[1][2][e["start"] : e["end"]] == e["text"] for e in second["events"])
    assert third["document_time"] is None


SAVED = {
    "bom.csv": as_csv().encode("utf-8-sig"),
    "utf16.tsv": as_csv(delimiter="\t").replace("\n", "\r\n").encode("utf-16"),
    "windows.CSV": as_csv(delimiter=";").replace("\n", "\r\n").encode("cp1252"),
    "mac.csv": as_csv(quoting=csv.QUOTE_ALL).replace("\n", "\r"),
    "padded.csv": as_csv(quoting=csv.QUOTE_ALL, delimiter="|").replace("|", ", "),
    "pipes.csv": "sep=|\n" + as_csv(delimiter="|"),
    "titled.csv": as_csv(
        [["Notes"], ["Date:", "today"], [], HEADER, [""] * 4, *ROWS, [], [""] * 4]
    ),
    "cased.csv": as_csv([[" NOTE ID", "Note-Date", "NoteText ", "WARD"], *ROWS]),
    "joined.csv": as_csv([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "indexed.csv": as_csv([["", *HEADER, ""], *([i, *row, ""] for i, row in enumerate(ROWS))]),
    "packed.csv.gz": gzip.compress(as_csv().encode()),
    "lines.jsonl": "\n\n".join(map(json.dumps, OBJECTS)),
    "windows.jsonl": "\r\n".join(json.dumps(o, ensure_ascii=False) for o in OBJECTS).encode(
        "cp1252"
    ),
    "array.json": json.dumps(OBJECTS, indent=2).encode("utf-16"),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_saved_another_way_gives_the_same_result(run, clean, name):
    result = run(write(name, SAVED[name]), *JSON, "--keep", "ward")
    assert (result.exit_code, result.stdout) == (0, clean)


def test_hard_wrapped_text_gives_the_same_events_links_and_dates(run):
    text = (
        "Date: 2021-05-01\n\n"
        "She saw Dr. Lee on March 3, 2021 for a cough, and 2 days later she had surgery. She did "
        "not have a fever or a rash. After the surgery she took aspirin until 14:30 on "
        "9 April 2021."
    )
    header, _, body = text.rpartition("\n")
    widths = len(body), *range(40, 100)
    rows = [[width, f"{header}\n{textwrap.fill(body, width)}"] for width in widths]
    found = records(run(write("notes.csv", as_csv([["id", "text"], *rows])), *JSON).stdout)
    clean, *wrapped = (json.dumps(r | {"id": None}).replace("\\n", " ") for r in found)
    assert set(wrapped) == {clean}
    assert len(found[0]["events"]) == 6


def test_excel_as_people_fill_it_in(run, clean):
    book = openpyxl.Workbook()
    book.active.append(["About this export"])
    for sheet, rows in ((book.create_sheet(), ROWS[:2]), (book.create_sheet(), ROWS[2:])):
        for row in (["Clinic notes"], [], HEADER):
            sheet.append(row)
        for note_id, day, text, ward in rows:
            day = datetime.fromisoformat(day) if day else None
            sheet.append([int(note_id), day, text.replace("\n", "_x000D_\n"), ward])
            sheet.cell(sheet.max_row, 1).number_format = "000"
            sheet.cell(sheet.max_row, 4).data_type = "s"
    sheet.append(["010", None, "x" * 32_767])
    book.save("notes.xlsx")
    result = run("notes.xlsx", *JSON, "--keep", "ward")
    assert result.stdout == clean
    assert 'sheet "Sheet", which has no text column' in result.stderr
    assert 'row 5 (id "010"): Excel cut a cell off' in result.stderr


def test_parquet_in_parts_as_spark_writes_it(run, clean):
    frame = pd.DataFrame(OBJECTS).assign(note_date=lambda f: pd.to_datetime(f.note_date))
    write("notes.parquet/_SUCCESS", "")
    frame[:1].to_parquet("notes.parquet/part-0.snappy.parquet")
    frame[1:].to_parquet("notes.parquet/part-1.snappy.parquet")
    result = run("notes.parquet", *JSON, "--keep", "ward")
    assert (result.exit_code, result.stdout) == (0, clean)


def test_json_lines_as_pandas_writes_them(run):
    frame = pd.DataFrame({"id": [1, None], "text": ["fever", "cough"], "date": [1710460800000] * 2})
    frame.to_json("notes.jsonl", orient="records", lines=True)
    result = run("notes.jsonl", *JSON)
    assert [(r["id"], r["document_time"]) for r in records(result.stdout)] == [("1", "2024-03-15")]
    assert "line 2: The id is empty" in result.stderr


@pytest.mark.parametrize(
    ("header", "row", "moment"),
    [
        (
            "note_id,person_id,note_date,note_datetime,note_title,note_text,note_source_value",
            "5,1,2024-03-15,,Letter,fever,x",
            date(2024, 3, 15),
        ),
        (
            "ROW_ID,SUBJECT_ID,HADM_ID,CHARTDATE,CHARTTIME,STORETIME,CATEGORY,DESCRIPTION,TEXT",
            "5,1,2,2151-08-04,2151-08-04 09:30:00,2151-08-05 10:00:00,Nursing,Report,fever",
            datetime(2151, 8, 4, 9, 30),
        ),
        (
            "note_id,subject_id,hadm_id,note_type,note_seq,charttime,storetime,text",
            "5,1,2,DS,21,2180-05-07 00:00:00,2180-05-09 15:26:00,fever",
            date(2180, 5, 7),
        ),
    ],
    ids=["OMOP", "MIMIC-III", "MIMIC-IV"],
)
def test_the_columns_of_known_tables_are_found(run, header, row, moment):
    [record] = records(run(write("notes.csv", f"{header}\n{row}\n"), *JSON).stdout)
    found = record["id"], record["document_time"], record["events"][0]["text"]
    assert found == ("5", moment.isoformat(), "fever")


def test_named_columns_outrank_the_usual_names(run):
    write("notes.csv", "id,text,date,Key,Words,Seen\n1,cough,2020-01-01,k,fever,2021-02-02\n")
    options = "--id-column", "key", "--text-column", "words", "--date-column", "seen"
    [record] = records(run("notes.csv", *JSON, *options).stdout)
    found = record["id"], record["document_time"], record["events"][0]["text"]
    assert found == ("k", "2021-02-02", "fever")


def test_without_an_id_column_notes_are_numbered(run):
    result = run(write("notes.csv", "text\nfever\n\ncough\n"), *JSON)
    assert [record["id"] for record in records(result.stdout)] == ["notes:1", "notes:2"]
    assert "no id column, no date column" in result.stderr


def test_an_unquoted_tsv_may_hold_quotations(run):
    result = run(write("notes.tsv", 'id\ttext\n1\t"A fever" she said\n2\t"rash\n3\tcough\n'), *JSON)
    assert [r["events"][0]["text"] for r in records(result.stdout)] == ["fever", "rash", "cough"]


def test_a_quote_that_never_closes_costs_one_note(run):
    text = 'id,text\n1,fever\n2,"SECRET\nSECRET words, and a rash\nSECRET\n3, cough\n4,"a\nrash"\n'
    result = run(write("notes.csv", text), *JSON)
    found = [(r["id"], r["events"][0]["start"]) for r in records(result.stdout)]
    assert found == [("1", 0), ("3", 1), ("4", 2)]
    assert 'line 3 (id "2"): A quote is not closed' in result.stderr
    assert "SECRET" not in result.stderr


@pytest.mark.parametrize(
    ("dates", "options", "first"),
    [
        (["03/04/2021", "25/04/2021"], [], "2021-04-03"),
        (["03/04/2021", "04/25/2021"], ["--date-order", "day"], "2021-03-04"),
        (["03/04/2021"], ["--date-order", "day"], "2021-04-03"),
        (["03/04/2021"], ["--date", "2020-01-01"], "2020-01-01"),
        (["NULL"], ["--date", "2020-01-01", "--date-column", "date"], "2020-01-01"),
        (["03/04/2021"], ["--date-column", ""], None),
    ],
)
def test_what_settles_the_date(run, dates, options, first):
    assert records(run(dated(*dates), *JSON, *options).stdout)[0]["document_time"] == first


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,date,text\n1,03/04/2021,SECRET\n", '"03/04/2021" at line 2 reads both'),
        ("a.csv", "date,text\n3/4/21,a\n13/4/21,b\n4/13/21,c\n", "line 4 has the month first"),
        ("a.csv", "id,text,note_text\n1,a,b\n", '"text" and "note_text" could each be the text'),
        ("a.csv", "text,date,visit_date\na,,\n", "could each be the date. Pass --date-column"),
        ("a.csv", "Notes\nid;words\n1;SECRET\n", "Its columns are: id, words. Pass --text-column"),
        ("a.csv", "1,SECRET fever\n2,SECRET cough\n", "lack a header row"),
        ("a.csv", "id,text\n", "There are no notes"),
        ("a.csv", "", "is empty"),
        ("a.csv", b"PK\x03\x04", "is a Word, Excel or ZIP file"),
        ("a.csv.gz", gzip.compress(as_csv().encode())[:-20], "damaged"),
        ("a.xlsx", "id,text\n1,SECRET\n", "damaged"),
        ("a.xls", "", "Save it as .xlsx"),
        ("a.parquet", "id,text\n1,SECRET\n", "damaged"),
        ("a.jsonl", "SECRET", "has no JSON object"),
        ("a.json", '[{"text": "SECRET"},', "not valid JSON at line 1"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_an_ambiguous_or_damaged_table_stops_the_run_at_its_start(run, name, content, message):
    result = run(write(name, content), "--output", "out.jsonl")
    assert (result.exit_code, [path.name for path in Path().iterdir()]) == (1, [name])
    assert message in result.stderr
    assert "SECRET" not in result.stderr


def test_a_repeated_id_gets_a_warning_and_loses_no_note(run):
    result = run(write("notes.csv", "id,text\n" + "1,fever\n" * 30), *JSON)
    assert (result.exit_code, len(records(result.stdout))) == (0, 30)
    assert 'line 3 has the id "1", as an earlier note has' in result.stderr
    assert "9 more repeated ids" in result.stderr


def test_a_folder(run):
    for name in ("b.txt", "a/b.TXT", "a/.hidden", "a/b.ann", "Thumbs.db"):
        write(f"notes/{name}", "fever")
    write("notes/c.txt", " \n")
    write("notes/scan.pdf", "%PDF-1.7")
    write("notes/wards.csv", "ward,beds\nA,3\n")
    Path("notes/a/loop").symlink_to("..")
    run("notes", "--output", "notes/earlier.csv")
    result = run("notes", "--output", "notes/out.jsonl")
    assert [r["id"] for r in records(Path("notes/out.jsonl").read_text())] == ["a/b", "b"]
    failed = [row["place"] for row in csv_rows("notes/out.jsonl.errors.csv")]
    assert (result.exit_code, failed) == (1, ["notes/c.txt", "notes/scan.pdf", "notes/wards.csv"])
    assert "Left out 1 .ann file" in result.stderr


def test_a_missing_library_is_named(run, monkeypatch):
    monkeypatch.setattr("spacy_temporal.batch.extras.find_spec", lambda name: None)
    assert "pip install pyarrow" in run(write("a.parquet", "")).stderr
    assert "pip install pyarrow" in run(write("a.txt", ""), "--output", "b.parquet").stderr
