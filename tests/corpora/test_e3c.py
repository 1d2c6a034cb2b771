from datetime import date

import pytest
from helpers import triples

from spacy_temporal.corpora.formats import read_corpus

XMI = """\
<?xml version="1.0" encoding="UTF-8"?><xmi:XMI xmlns:xmi="http://www.omg.org/XMI"
xmlns:cas="http:///uima/cas.ecore" xmlns:custom="http:///webanno/custom.ecore">
<custom:METADATA xmi:id="2" docTime="2031-05-04"/>
<custom:EVENT xmi:id="5" begin="7" end="11" TLINK="8 9 10" ALINK="11" polarity="POS"/>
<custom:EVENT xmi:id="6" begin="19" end="24" TLINK=""/>
<custom:TIMEX3 xmi:id="7" begin="25" end="30" timex3Class="DATE" timexLink="12"/>
<custom:BODYPART xmi:id="4" begin="3" end="6"/>
<custom:EVENTTLINKLink xmi:id="8" role="ENDS-ON" target="6"/>
<custom:EVENTTLINKLink xmi:id="9" role="CONTAINS" target="4"/>
<custom:EVENTTLINKLink xmi:id="10" role="OVERLAP" target="5"/>
<custom:EVENTALINKLink xmi:id="11" role="INITIATES" target="6"/>
<custom:TIMEX3TimexLinkLink xmi:id="12" role="CONTAINS" target="6"/>
<cas:Sofa xmi:id="1" sofaString="🙂 Arm rash,&#13;&#10;then fever today."/></xmi:XMI>
"""


def read(tmp_path, xmi=XMI):
    (tmp_path / "EN1.xml").write_bytes(xmi.encode())
    return read_corpus(tmp_path)[0]


def test_offsets_count_utf16_units_and_carriage_returns(blank, tmp_path):
    note = read(tmp_path)
    doc = note.to_doc(blank)
    assert doc.text == "🙂 Arm rash,\r\nthen fever today."
    assert triples(doc._.tlinks) == [("rash", "ENDS-ON", "fever"), ("today", "CONTAINS", "fever")]
    assert (doc._.document_time, doc._.tlink_scheme["name"]) == (date(2031, 5, 4), "e3c")
    assert note.attributes[6, 10] == {"polarity": "POS"}
    assert note.skipped == {
        "aspectual links": 1,
        "links to a body part or another mention that is no event or time": 1,
        "links from a mention to itself": 1,
    }


def test_a_text_that_lost_its_carriage_returns_is_refused(tmp_path):
    with pytest.raises(ValueError, match="do not fit its text"):
        read(tmp_path, XMI.replace("&#13;", ""))
