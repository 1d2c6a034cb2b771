import re
from datetime import date
from xml.etree import ElementTree

import pytest
from helpers import linked_doc, span, triples

from spacy_temporal.corpora.i2b2 import read_i2b2
from spacy_temporal.corpora.output import write_corpus
from spacy_temporal.doc.corpus_rows import get_attributes, get_note_id
from spacy_temporal.doc.timex import write_timexes
from spacy_temporal.times import Timex

TEXT = "\nLeft 2031-05-04 .\nCrohn&apos;s flared & an H&P\x0c followed .\nNo rash or cough .\n"
XML = f"""\
<?xml version="1.0" encoding="UTF-8" ?>
<ClinicalNarrativeTemporalAnnotation>
<TEXT><![CDATA[{TEXT}]]></TEXT>
<TAGS>
<EVENT id="E0" start="19" end="31" text="Crohn&apos;s" polarity="POS" type="problem" />
<EVENT id="E1" start="44" end="47" text="H&P" modality="FACTUAL" polarity="POS" type="" />
<EVENT id="E2" start="63" end="67" text="rash" modality="FACTUAL" polarity="neg" type="PROBLEM" />
<EVENT id="E3" start="71" end="76" text="" modality="FACTUAL" polarity="NEG" type="PROBLEM" />
<TIMEX3 id="T0" start="6" end="16" text="2031-05-04" type="DATE" val="2031-05-04" mod="NA" />
LINKS
<SECTIME id="S0" start="6" end="16" text="2031-05-04" type="DISCHARGE" dvalue="2031-05-04" />
</TAGS>
</ClinicalNarrativeTemporalAnnotation>
"""


def read(tmp_path, *links, xml=XML):
    tags = (f'<TLINK id="TL0" fromID="{a}" toID="{b}" type="{kind}" />' for a, kind, b in links)
    (tmp_path / "7.xml").write_bytes(xml.replace("LINKS", "\n".join(tags)).encode())
    return read_i2b2(tmp_path / "7.xml")


def test_a_file_that_is_not_well_formed_keeps_its_offsets(blank, tmp_path):
    doc = read(tmp_path).to_doc(blank)
    assert doc.text == TEXT.replace("\x0c", " ")
    assert [(event.text, event.label_) for event in doc.spans["events"]] == [
        ("Crohn&apos;s", "PROBLEM"),
        ("H&P", "EVENT"),
        ("rash", "PROBLEM"),
        ("cough", "PROBLEM"),
    ]
    assert [time.text for time in doc.spans["times"]] == ["2031-05-04"]
    assert get_attributes(doc)[63, 67]["polarity"] == "NEG"
    assert (get_note_id(doc), doc._.tlink_scheme["name"]) == ("7", "i2b2")
    assert doc._.document_time == date(2031, 5, 4)


@pytest.mark.parametrize(
    ("merged", "kinds"),
    [
        ("BEFORE", ["before", "BEFORE_OVERLAP", "ENDED_BY"]),
        ("AFTER", ["AFTER", "BEGUN_BY"]),
        ("OVERLAP", ["OVERLAP", "SIMULTANEOUS", "DURING"]),
    ],
)
def test_types_are_merged_and_repeats_kept(blank, tmp_path, merged, kinds):
    doc = read(tmp_path, *(("E2", kind, "E1") for kind in kinds)).to_doc(blank)
    assert triples(doc._.tlinks) == [("rash", merged, "H&P")] * len(kinds)


def test_links_keep_the_files_order_though_they_contradict(blank, tmp_path):
    doc = read(tmp_path, ("E3", "BEFORE", "E2"), ("E2", "BEFORE", "E3")).to_doc(blank)
    assert triples(doc._.tlinks) == [("cough", "BEFORE", "rash"), ("rash", "BEFORE", "cough")]


@pytest.mark.parametrize("end", ["T0", "S0", "Discharge"])
def test_a_section_time_has_three_names(blank, tmp_path, end):
    doc = read(tmp_path, ("E2", "BEFORE", end)).to_doc(blank)
    assert triples(doc._.tlinks) == [("rash", "BEFORE", "2031-05-04")]


def test_faulty_links_are_counted(tmp_path):
    links = ("E0", "", "E1"), ("", "AFTER", "E1"), ("E0", "AFTER", "E9"), ("T0", "OVERLAP", "S0")
    note = read(tmp_path, *links)
    assert note.links == []
    assert note.skipped == {
        "links with an empty or unknown type": 1,
        "links with an unknown or skipped end": 2,
        "links from a mention to itself": 1,
    }


def test_one_misquoted_mention_is_counted(tmp_path):
    note = read(tmp_path, xml=XML.replace('text="rash"', 'text="itch"'))
    assert (63, 67) not in note.events
    assert note.skipped == {"mentions that quote other text than their offsets cover": 1}


def test_shifted_offsets_are_refused(tmp_path):
    with pytest.raises(ValueError, match=r"7\.xml do not fit its text from character 19"):
        read(tmp_path, xml=XML.replace("\nCrohn", "\n\nCrohn"))


def test_predictions_are_written_as_the_official_scorer_reads_them(blank, tmp_path):
    text = 'A "red"\nrash & q6h'
    doc = linked_doc(blank, text, ('"red"\nrash', "AFTER", "q6h"))
    doc.spans["events"] = [span(doc, '"red"\nrash', "DISEASE")]
    doc.spans["times"] = [span(doc, "q6h", "")]
    write_timexes(doc, {(15, 18): Timex("SET", "PT6H")})
    write_corpus([doc], tmp_path, "i2b2")
    written = (tmp_path / "note-1.xml").read_text("utf-8")
    assert re.findall("^<(?:EVENT|TIMEX3|TLINK).*", written, re.MULTILINE) == [
        '<EVENT id="E0" start="2" end="12" text="&quot;red&quot; rash" modality="FACTUAL" '
        'polarity="POS" type="OCCURRENCE" />',
        '<TIMEX3 id="T0" start="15" end="18" text="q6h" type="FREQUENCY" val="RPT6H" mod="NA" />',
        '<TLINK id="TL0" fromID="E0" fromText="&quot;red&quot; rash" toID="T0" toText="q6h" '
        'type="AFTER" />',
    ]


def test_any_xml_parser_gets_the_text_that_the_offsets_count(blank, tmp_path):
    text = "x]]>y\r\nfever\x0c\rrash"
    skipped = write_corpus([linked_doc(blank, text, ("fever", "BEFORE", "rash"))], tmp_path, "i2b2")
    assert ElementTree.parse(tmp_path / "note-1.xml").findtext("TEXT") == text.replace("\x0c", " ")
    assert skipped == {"control characters that XML forbids, written as spaces": 1}
