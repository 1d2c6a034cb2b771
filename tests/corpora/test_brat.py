import pytest
from helpers import triples

from spacy_temporal.corpora.brat import read_brat

TEXT = "Neck and back pain in 2019.\nA naïve scan came after a mild rash.\n"
ANN = """\
T1\tSign_symptom 0 4;14 18\tNeck pain
T2\tDate 22 26\t2019
T3\tDiagnostic_procedure 36 40\tscan\t
T4\tSeverity 54 58\tmild
T5\tSign_symptom 59 63\trash
E1\tSign_symptom:T1\x20
E2\tDate:T2
E3\tDiagnostic_procedure:T3
E4\tSign_symptom:T5
*\tOVERLAP E1 E2 E4
R1\tAFTER Arg2:E4 Arg1:E3\t
R2\tMODIFY Arg1:T4 Arg2:E4
A1\tPOLARITY E4 NEG
#1\tAnnotatorNotes E1\tfree text
"""


def read(tmp_path, text=TEXT, ann=ANN, encoding="utf-8"):
    (tmp_path / "note.txt").write_bytes(text.encode(encoding))
    (tmp_path / "note.ann").write_bytes(ann.encode(encoding))
    return read_brat(tmp_path / "note.ann")


def test_mentions_and_links(blank, tmp_path):
    doc = read(tmp_path).to_doc(blank)
    assert [event.text for event in doc.spans["events"]] == ["Neck and back pain", "scan", "rash"]
    assert [(time.text, time.label_) for time in doc.spans["times"]] == [("2019", "Date")]
    assert triples(doc._.tlinks) == [
        ("Neck and back pain", "OVERLAP", "2019"),
        ("2019", "OVERLAP", "rash"),
        ("scan", "AFTER", "rash"),
    ]
    assert {link.origin for link in doc._.tlinks} == {"gold"}


def test_a_bom_and_windows_line_ends_change_nothing(tmp_path):
    resaved = read(tmp_path, TEXT.replace("\n", "\r\n"), ANN.replace("\n", "\r\n"), "utf-8-sig")
    assert resaved == read(tmp_path) == read(tmp_path, encoding="cp1252")


@pytest.mark.parametrize(("text", "ann"), [("TXT", "ANN"), ("TXT", "ann"), ("txt", "Ann")])
def test_suffixes_may_be_in_capitals(tmp_path, text, ann):
    expected = read(tmp_path)
    (tmp_path / "note.txt").rename(tmp_path / f"note.{text}")
    annotations = (tmp_path / "note.ann").rename(tmp_path / f"note.{ann}")
    assert read_brat(annotations) == expected


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"text": " " + TEXT}, "line 1 quotes other text"),
        ({"ann": ANN + "R3\tDURING Arg1:E1 Arg2:E3"}, 'line 15: "DURING" is not a label'),
        ({"ann": ANN + "R3\tBEFORE Arg1:E1 Arg2:E9"}, "line 15 names an id"),
        ({"ann": ANN + "T9\tDate five"}, "line 15 is not of the form"),
        ({"ann": ANN + "junk"}, "line 15 is not a brat annotation"),
    ],
)
def test_faults_are_named(tmp_path, change, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, **change)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"absent\.ann: No such file"):
        read_brat(tmp_path / "absent.txt")
