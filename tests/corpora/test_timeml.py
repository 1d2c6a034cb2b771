from datetime import datetime

import pytest
from helpers import triples

from spacy_temporal.corpora.formats import read_corpus

TML = """\
<?xml version='1.0' encoding='us-ascii'?>
<TimeML><DOCID>X.1</DOCID>
<DCT><TIMEX3 tid="t0" type="TIME" value="2031-05-04T08:30">20310504</TIMEX3></DCT>
<TEXT>
Ice &amp; snow <EVENT eid="e9" class="OCCURRENCE">fell</EVENT>
<TIMEX3 tid="t1" type="DATE" value="2031-05-04">today</TIMEX3>, then re<EVENT eid="e1">froze</EVENT>
</TEXT>
<MAKEINSTANCE eiid="ei1" eventID="e9" tense="PAST" aspect="NONE"/>
<TLINK lid="l0" eventInstanceID="ei1" relatedToTime="t1" relType="AFTER"/></TimeML>
"""
TABLE = "X.1\te9\tt1\tii\nX.2\te1\te2\tv\nX.1\te9\tt0\tb\nX.1\te9\te1\tb\n"


def read(tmp_path, table=TABLE, newline="\n", encoding="utf-8"):
    (tmp_path / "train").mkdir(exist_ok=True)
    (tmp_path / "train" / "X.1.tml").write_text(TML, encoding, newline=newline)
    if table:
        (tmp_path / "alldocs.t3.merged").write_text(table, encoding, newline=newline)
    return read_corpus(tmp_path / "train")[0]


def test_links_come_from_the_table_above(blank, tmp_path):
    note = read(tmp_path)
    doc = note.to_doc(blank)
    assert doc.text == "\nIce & snow fell\ntoday, then refroze\n"
    assert triples(doc._.tlinks) == [("fell", "IS_INCLUDED", "today"), ("fell", "BEFORE", "froze")]
    assert (note.id, doc._.document_time) == ("X.1", datetime(2031, 5, 4, 8, 30))
    assert note.attributes[12, 16] == {"class": "OCCURRENCE", "tense": "PAST", "aspect": "NONE"}
    assert note.skipped == {"links to the creation time, which is outside the text": 1}


def test_resaving_changes_nothing(tmp_path):
    assert read(tmp_path, newline="\r\n", encoding="utf-16") == read(tmp_path)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (None, "alldocs.t3.merged, which is missing"),
        ("X.2\te1\te2\tv\n", "no rows for X.1"),
        (TABLE + "X.1\te9\te1\tsoon\n", "line 5 is not a document, two ids"),
    ],
)
def test_faults_of_the_table_are_named(tmp_path, table, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, table)
