import json

import pytest
from helpers import triples

from spacy_temporal import TLink
from spacy_temporal.reasoning.schemes import SCHEMES, TBDENSE, THYME


@pytest.mark.parametrize("scheme", SCHEMES.values(), ids=SCHEMES)
def test_vague_and_none_are_in_no_rule(scheme):
    used = {label for body, head in scheme.transitivity.items() for label in (*body, head)}
    assert "BEFORE" in used
    assert used.isdisjoint({"VAGUE", "NONE"})


def test_interval_rules():
    assert (len(TBDENSE.labels), len(THYME.labels)) == (6, 10)
    assert TBDENSE.transitivity["IS_INCLUDED", "BEFORE"] == "BEFORE"
    assert ("INCLUDES", "BEFORE") not in TBDENSE.transitivity
    assert THYME.transitivity["CONTAINS", "CONTAINS"] == "CONTAINS"
    assert THYME.transitivity["CONTAINS", "OVERLAP"] == "OVERLAP"
    assert ("OVERLAP", "OVERLAP") not in THYME.transitivity


def test_a_users_scheme_is_resolved(blank, tmp_path):
    labels = {
        "FIRST": {"inverse": "SECOND", "means": ["a.start < b.start"]},
        "SECOND": {"inverse": "FIRST", "means": ["b.start < a.start"]},
    }
    (tmp_path / "mine.json").write_text(json.dumps({"name": "mine", "labels": labels}))
    doc = blank("a b c")
    doc._.tlink_scheme = tmp_path / "mine.json"
    a, b, c = doc[:1], doc[1:2], doc[2:]
    doc._.tlinks = [TLink(a, b, "FIRST"), TLink(b, c, "FIRST"), TLink(a, c, "SECOND", 0.5)]
    blank.add_pipe("timegraph_resolver")(doc)
    assert triples(doc._.tlinks) == [("a", "FIRST", "b"), ("b", "FIRST", "c")]
    assert doc._.timegraph.relation(c, a) == "SECOND"
    with pytest.raises(ValueError, match='"FIRST" is not a label'):
        doc._.tlink_scheme = "thyme"


@pytest.mark.parametrize("source", ["thime", {"name": "x"}, {"name": "x", "labels": {"A": {}}}])
def test_a_bad_scheme_is_refused(blank, source):
    with pytest.raises(ValueError, match="label scheme"):
        blank("a")._.tlink_scheme = source
