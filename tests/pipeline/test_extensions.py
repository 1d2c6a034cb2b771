import pickle
import warnings
from datetime import date, datetime

import pytest
from helpers import linked_doc, span, steps, triples
from spacy.tokens import Doc, DocBin, Span

from spacy_temporal import TLink
from spacy_temporal.doc.extensions import register_extensions

TEXT = "A dry cough on 2020-01-05, then fever, then rash and nausea."
LINKS = [("rash", "AFTER", "fever"), ("cough", "BEFORE", "fever")]


@pytest.fixture
def doc(blank):
    return linked_doc(blank, TEXT, *LINKS)


@pytest.fixture
def note_datetime():
    Doc.set_extension("note_datetime", default=None)
    yield
    Doc.remove_extension("note_datetime")


def through_docbin(doc):
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return next(DocBin(store_user_data=True).from_bytes(stored).get_docs(doc.vocab))


def test_links_come_back_as_assigned(doc):
    rash = Span(doc, 11, 12, label="SIGN", kb_id="C1", span_id="7")
    links = [TLink(rash, doc[2:3], "AFTER", 0.3, "rule"), TLink(rash, doc[2:3], "OVERLAP")]
    doc._.tlinks = iter(links)
    assert doc._.tlinks == tuple(links)
    assert doc._.tlinks[0].source == rash


@pytest.mark.parametrize(
    "copy",
    [
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: pickle.loads(pickle.dumps(doc)),
        lambda doc: doc.copy(),
        through_docbin,
    ],
)
def test_everything_survives_storage(blank, copy):
    blank.add_pipe("temporal_times")
    blank.add_pipe("timegraph_resolver")
    doc = linked_doc(blank, TEXT, *LINKS, ("rash", "BEFORE", "cough", 0.5))
    doc.spans["events"] = [span(doc, "nausea")]
    doc._.document_time = datetime(2020, 2, 1, 9, 30)
    restored = copy(blank(doc))
    assert restored._.tlinks == doc._.tlinks
    assert restored._.document_time == datetime(2020, 2, 1, 9, 30)
    assert restored.spans["times"][0]._.timex.value == "2020-01-05"
    assert triples(d.link for d in restored._.timegraph.dropped) == [("rash", "BEFORE", "cough")]
    assert steps(restored) == [("cough",), ("fever",), ("rash",)]
    assert [event.text for event in restored._.timeline.unplaced] == ["nausea"]


def test_links_survive_joining_docs(blank, doc):
    with warnings.catch_warnings(action="error"):
        joined = Doc.from_docs([blank("No links here."), doc, doc])
    assert triples(joined._.tlinks) == LINKS * 2
    assert len({link.source.start for link in joined._.tlinks}) == 4


def test_a_part_of_a_doc_keeps_the_links_within_it(doc):
    assert triples(doc[9:].as_doc(copy_user_data=True)._.tlinks) == LINKS[:1]


@pytest.mark.parametrize("ending", ["", " Two more tokens."], ids=["past the end", "shifted"])
def test_links_and_timeline_survive_retokenising(blank, ending):
    doc = linked_doc(blank, TEXT + ending, *LINKS)
    doc.spans["events"] = [span(doc, word) for word in ("cough", "fever", "rash", "nausea")]
    assert steps(doc)[0] == ("cough",)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(span(doc, "A dry cough"))
    assert triples(doc._.tlinks) == [LINKS[0], ("A dry cough", "BEFORE", "fever")]
    assert doc._.timegraph.relation(doc[:1], span(doc, "rash")) == "BEFORE"
    assert steps(doc) == [("A dry cough",), ("fever",), ("rash",)]
    assert [event.text for event in doc._.timeline.unplaced] == ["nausea"]


def test_the_graph_answers_and_explains(doc):
    cough, rash, nausea = (span(doc, word) for word in ("cough", "rash", "nausea"))
    graph = doc._.timegraph
    assert graph.relation(rash, cough) == "AFTER"
    assert triples(graph.explain(rash, cough)) == LINKS
    assert graph.relation(rash, nausea) is None
    assert graph.explain(rash, nausea) == ()
    network = graph.to_networkx()
    text = dict(network.nodes(data="text"))
    assert {(text[a], label, text[b]) for a, b, label in network.edges(data="label")} == set(LINKS)


def test_the_graph_follows_new_links(doc):
    cough, fever = span(doc, "cough"), span(doc, "fever")
    assert doc._.timegraph.relation(cough, fever) == "BEFORE"
    doc._.tlinks = [TLink(cough, fever, "AFTER"), doc._.tlinks[0]]
    assert doc._.timegraph.relation(cough, fever) == "AFTER"


def test_a_doc_without_links(blank):
    doc = blank("")
    assert (doc._.tlinks, doc._.timegraph.dropped, list(doc._.timeline)) == ((), (), [])
    assert doc._.document_time is None


@pytest.mark.parametrize(
    ("make_link", "message"),
    [
        (lambda doc: TLink(doc[:1], doc[1:2], "DURING"), "Use one of: BEFORE, AFTER, OVERLAP"),
        (lambda doc: TLink(doc[:1], doc.copy()[1:2], "AFTER"), "another Doc"),
        (lambda doc: TLink(doc[:1], doc[:1], "AFTER"), "to itself"),
        (lambda doc: TLink(doc[:1], doc[2:2], "AFTER"), "empty Span"),
        (lambda doc: TLink(doc[0], doc[1], "AFTER"), "not a Token"),
        (lambda doc: TLink(doc[:1], doc[1:2], "AFTER", float("nan")), "from 0 to 1"),
        (lambda doc: TLink(doc[:1], doc[1:2], "AFTER", origin="me"), "model, rule, gold"),
        (lambda doc: (doc[:1], doc[1:2], "AFTER"), "takes TLinks"),
    ],
)
def test_a_bad_link_is_refused_and_the_old_ones_stay(doc, make_link, message):
    with pytest.raises((ValueError, TypeError), match=message):
        doc._.tlinks = [make_link(doc)]
    assert triples(doc._.tlinks) == LINKS


def test_derived_values_cannot_be_assigned(doc):
    with pytest.raises(AttributeError, match=r"Assign doc._.tlinks"):
        doc._.timeline = []


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("2024-03-15", date(2024, 3, 15)),
        ("2024-03-15 14:30", datetime(2024, 3, 15, 14, 30)),
        (date(2024, 3, 15), date(2024, 3, 15)),
        (None, None),
    ],
)
def test_document_time(doc, given, expected):
    doc._.document_time = "1999-01-01"
    doc._.document_time = given
    assert doc._.document_time == expected


@pytest.mark.parametrize("given", ["15/03/2024", "2024-02-31", 20240315])
def test_a_bad_document_time_is_refused(doc, given):
    with pytest.raises((ValueError, TypeError), match="ISO"):
        doc._.document_time = given


@pytest.mark.usefixtures("note_datetime")
def test_the_callers_date_outranks_the_hosts_which_outranks_the_header(blank):
    blank.add_pipe("temporal_times")
    doc = blank("Visit date: 2020-01-05\nWell.")
    assert doc._.document_time == date(2020, 1, 5)
    doc._.note_datetime = datetime(2021, 1, 1, 8)
    assert doc._.document_time == datetime(2021, 1, 1, 8)
    doc._.document_time = "2022-01-01"
    assert doc._.document_time == date(2022, 1, 1)


def test_a_clash_of_extension_names_warns():
    Doc.set_extension("timeline", default=None, force=True)
    with pytest.warns(UserWarning, match='"timeline"'):
        register_extensions()
