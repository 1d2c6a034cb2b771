"""What hospitals export gives the clean note's result, or a refusal that names the cause."""

import json
import unicodedata
from base64 import b64encode
from datetime import datetime
from decimal import Decimal
from io import BytesIO

import docx
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from batch_helpers import as_csv, records, write

LINES = ["Seen at the café. Denies fever.", "No rash.", "A cough since yesterday, BP <140 & up."]
TEXT = "\n".join(LINES)
HEADER = ["note_id", "patient_id", "note_date", "note_text"]
HTML = "".join(f"<div>{line.replace('&', '&amp;').replace('<', '&lt;')}</div>" for line in LINES)
RTF = r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}\f0 " + r"\par ".join(LINES).replace("é", r"\'e9") + "}"


def in_word():
    document, saved = docx.Document(), BytesIO()
    document.add_paragraph(LINES[0])
    document.add_table(1, 1).cell(0, 0).text = LINES[1]
    document.add_paragraph(LINES[2])
    document.save(saved)
    return saved.getvalue()


def table(text=TEXT, day="2024-03-15"):
    return as_csv([HEADER, ["77", "012", day, text]])


def document(content=TEXT, content_type="text/plain", **fields):
    attachment = {"contentType": content_type, "data": b64encode(content.encode()).decode()}
    return {
        "resourceType": "DocumentReference",
        "id": "77",
        "subject": {"reference": "Patient/012"},
        "date": "2024-03-15T00:00:00-05:00",
        "content": [{"attachment": attachment}],
    } | fields


def message(*values):
    segments = [
        r"MSH|^~\&|LAB|H|||202403160900||MDM^T02|m1|P|2.5",
        "PID|1||012^^^H^MR||Doe^Jo",
        "TXA|1|||20240315||||||||77",
        *(f"OBX|{n}|TX|||{value}".replace("&", "\\T\\") for n, value in enumerate(values, 1)),
    ]
    return "\r".join(segments)


@pytest.fixture
def read(run):
    return lambda *arguments: run(*arguments, "--format", "json", command="history")


@pytest.fixture
def clean(read):
    result = read(write("clean.csv", table()))
    statuses = {event["name"]: event["status"] for event in records(result.stdout)[0]["events"]}
    assert statuses == {"fever": "negated", "rash": "negated", "cough": "occurred"}
    return result.stdout


BUNDLE = {
    "resourceType": "Bundle",
    "entry": [{"resource": {"resourceType": "Patient"}}, {"resource": document()}],
}
EXPORTS = {
    "literal.csv": table(r"\n".join(LINES)),
    "literal-crlf.csv": table(r"\r\n".join(LINES)),
    "hl7-breaks.csv": table("\\.br\\".join(LINES)),
    "br.csv": table("<br />".join(LINES)),
    "excel.csv": table("_x000D_\n".join(LINES)),
    "excel-bare.csv": table("_x000D_".join(LINES)),
    "crcrlf.jsonl": json.dumps(
        dict(zip(HEADER, ["77", "012", "2024-03-15", "\r\r\n".join(LINES)], strict=True))
    ),
    "crcrlf.csv": table().replace("\n", "\r\r\n"),
    "html.csv": table(HTML),
    "rtf.csv": table(RTF),
    "decomposed.csv": table(unicodedata.normalize("NFD", TEXT)),
    "table.txt": table(),
    "bulk.ndjson": json.dumps(document()),
    "html.ndjson": json.dumps(document(HTML, "text/html")),
    "bundle.json": json.dumps(BUNDLE, indent=2),
    "segments.hl7": message(*LINES),
    "framed.txt": "\x0b" + message("\\.br\\".join(LINES)) + "\x1c\r",
    "repeats.hl7": message("~".join(LINES)).encode("cp1252"),
    "clarity.csv": as_csv(
        [
            ["NOTE_ID", "PAT_ID", "CONTACT_DATE", "LINE", "NOTE_TEXT"],
            ["77", "012", "", "10", TEXT[len(LINES[0]) + 1 :]],
            *(
                ["77", "012", "2024-03-15", n, w]
                for n, w in enumerate(["", "", "", *LINES[0].split()[:-1]], 1)
            ),
            ["77", "012", "2024-03-15", "9", "fever.\n"],
        ]
    ),
    "hive/note_date=2024-03-15/patient_id=012/part-0.csv": as_csv(
        [["note_id", "text"], ["77", TEXT]]
    ),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_the_clean_result(read, clean, name):
    result = read(write(name, EXPORTS[name]).partition("/")[0])
    assert (result.exit_code, result.stdout) == (0, clean)


@pytest.mark.parametrize(
    ("suffix", "content"),
    [("docx", in_word()), ("rtf", RTF), ("html", f"<html><head><title>T</title></head>{HTML}")],
    ids=["Word", "RTF", "HTML"],
)
def test_a_document_gives_the_clean_result(read, clean, suffix, content):
    write(f"letters/77.{suffix}", content)
    assert read("letters", "--patient", "012", "--date", "2024-03-15").stdout == clean


def test_parquet_with_partitions_and_typed_ids(read, clean):
    columns = {"note_id": [Decimal("77.0000000000")], "patient_id": [b"012"], "note_text": [TEXT]}
    pq.write_to_dataset(pa.table(columns | {"note_date": ["2024-03-15"]}), "lake", ["note_date"])
    assert read("lake").stdout == clean


def dates(result):
    return [note["date"] for record in records(result.stdout) for note in record["notes"]]


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("20240315143000-0500", "2024-03-15T14:30:00"),
        ("15-MAR-24 02.30.00.000000000 PM", "2024-03-15T14:30:00"),
        ("03/15/2024 1430", "2024-03-15T14:30:00"),
        ("1900-01-01", None),
        ("12/31/9999", None),
        ("9999-12-31 23:59:59", None),
    ],
)
def test_date_cells(read, cell, moment):
    result = read(write("notes.csv", table(day=cell)))
    assert (result.exit_code, dates(result)) == (0, [moment])


def test_parquets_far_dates_cost_at_most_their_own_row(read):
    far = pa.table({"date": [datetime(9999, 12, 31)], "text": ["fever"]})
    pq.write_table(far, "int96.parquet", use_deprecated_int96_timestamps=True)
    assert dates(read("int96.parquet")) == [None]
    days = pa.array([19_797, 10**8], pa.date32())
    pq.write_table(pa.table({"date": days, "text": ["fever"] * 2}), "bad.parquet")
    result = read("bad.parquet")
    assert (dates(result), "row 2" in result.stderr) == (["2024-03-15"], True)


def test_one_date_the_other_way_round_fails_alone(read):
    days = ["03/04/2024", "25/03/2024", *(f"03/{day}/2024" for day in range(14, 20))]
    result = read(write("notes.csv", as_csv([["date", "text"], *([day, "fever"] for day in days)])))
    assert (len(dates(result)), dates(result)[0]) == (7, "2024-03-04")
    assert "line 3" in result.stderr


@pytest.mark.parametrize("piece", ["SECRET pain.", "SECRET", "SECRET pain, and a rash"])
def test_a_note_that_a_line_break_cuts_short_is_not_done(read, piece):
    result = read(write("notes.csv", f"id,text\n1,fever\n2,She denies\n{piece}\n3,cough\n"))
    assert [record["patient_id"] for record in records(result.stdout)] == ["1", "3"]
    assert 'line 3 (id "2"): The row below seems to be a piece' in result.stderr
    assert (result.exit_code, "SECRET" in result.stderr) == (1, False)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "note_id,line,text\n1,1,a\n1,3,b\n", "A line of this note is missing"),
        ("a.csv", "note_id,line,text\n1,1,a\n1,1,b\n", "one line number"),
        ("a.csv", "note_id,line,mrn,text\n1,1,x,a\n1,2,y,b\n", "different patients"),
        ("a.ndjson", json.dumps(document(status="entered-in-error")), "entered in error"),
        ("a.ndjson", json.dumps(document(content_type="application/pdf")), "has no text"),
        ("a.ndjson", json.dumps(document() | {"content": 3}), "not a DocumentReference"),
        ("a.hl7", message(), "has no report"),
        ("a.hl7", message("Denies\nSECRET pain"), "A line is no segment"),
        ("a.docx", b"PK\x03\x04SECRET", "no sound Word document"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_cannot_be_read_rightly_is_refused(read, name, content, cause):
    result = read(write(name, content))
    assert (result.exit_code, cause in result.stderr, "SECRET" in result.stderr) == (1, True, False)


def test_a_bulk_exports_other_resources_and_our_own_page_are_left_out(run, read, clean):
    write("bulk/DocumentReference.ndjson", json.dumps(document()))
    write("bulk/Patient.ndjson", json.dumps({"resourceType": "Patient", "text": {"div": "fever"}}))
    run("bulk", "--output", "bulk/page.html", command="history")
    result = read("bulk")
    assert (result.exit_code, result.stdout) == (0, clean)
