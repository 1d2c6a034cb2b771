import pytest
from helpers import linked_doc, span, triples

from spacy_temporal import TLink

TEXT = "cough fever rash"
CYCLE = [
    ("cough", "BEFORE", "fever", 0.9),
    ("rash", "BEFORE", "cough", 0.6),
    ("fever", "BEFORE", "rash", 0.8),
]


def dropped(doc):
    return triples(entry.link for entry in doc._.timegraph.dropped)


def test_the_least_confident_link_of_a_cycle_is_dropped(blank):
    doc = blank.add_pipe("timegraph_resolver")(linked_doc(blank, TEXT, *CYCLE))
    assert triples(doc._.tlinks) == [("cough", "BEFORE", "fever"), ("fever", "BEFORE", "rash")]
    [(link, contradicted)] = doc._.timegraph.dropped
    assert link.score == 0.6
    assert set(contradicted) == set(doc._.tlinks)


@pytest.mark.parametrize(("order", "loser"), [("confidence", "rash"), ("time_anchors", "fever")])
def test_links_between_times_come_first_with_time_anchors(blank, order, loser):
    doc = linked_doc(blank, TEXT, *CYCLE)
    doc.spans["times"] = [span(doc, "rash"), span(doc, "cough")]
    blank.add_pipe("timegraph_resolver", config={"order": order})(doc)
    assert dropped(doc)[0][0] == loser


def test_the_random_order_depends_on_its_seed_alone(blank):
    def loser(seed, name):
        config = {"order": "random", "seed": seed}
        resolver = blank.add_pipe("timegraph_resolver", f"{name}{seed}", config=config)
        return dropped(resolver(linked_doc(blank, TEXT, *CYCLE)))[0]

    losers = [loser(seed, "first") for seed in range(12)]
    assert len(set(losers)) == 3
    assert losers == [loser(seed, "second") for seed in range(12)]


@pytest.mark.parametrize("origin", ["gold", "rule"])
def test_gold_and_rules_outrank_the_model(blank, origin):
    doc = linked_doc(blank, TEXT, CYCLE[0])
    doc._.tlinks += (TLink(doc[0:1], doc[1:2], "AFTER", 0.1, origin),)
    blank.add_pipe("timegraph_resolver")(doc)
    assert [link.origin for link in doc._.tlinks] == [origin]


@pytest.mark.parametrize(("keep_entailed", "count"), [(True, 3), (False, 2)])
def test_entailed_links_can_be_left_out(blank, keep_entailed, count):
    doc = linked_doc(blank, TEXT, ("cough", "BEFORE", "rash", 1.0), CYCLE[0], CYCLE[2])
    blank.add_pipe("timegraph_resolver", config={"keep_entailed": keep_entailed})(doc)
    assert len(doc._.tlinks) == count
    assert doc._.timegraph.relation(doc[0:1], doc[2:3]) == "BEFORE"
    assert dropped(doc) == []


def test_a_second_run_changes_nothing_and_assigning_clears_the_state(blank):
    resolver = blank.add_pipe("timegraph_resolver")
    doc = resolver(linked_doc(blank, TEXT, *CYCLE))
    links = doc._.tlinks
    assert resolver(doc)._.tlinks == links
    assert dropped(doc) == [("rash", "BEFORE", "cough")]
    doc._.tlinks = links
    assert dropped(doc) == []


def test_arithmetic_overrules_the_model_and_follows_the_notes_date(blank):
    blank.add_pipe("temporal_times")
    blank.add_pipe("timegraph_resolver")
    doc = linked_doc(blank, "Seen on 5 May 2020 and today.", ("5 May 2020", "AFTER", "today"))
    doc._.document_time = "2021-01-01"
    assert triples(blank(doc)._.tlinks) == [("5 May 2020", "BEFORE", "today")]
    assert doc._.tlinks[0].origin == "rule"
    doc._.document_time = "2020-05-05"
    assert triples(blank(doc)._.tlinks) == [("5 May 2020", "OVERLAP", "today")]


def test_an_unknown_order_is_refused(blank):
    with pytest.raises(ValueError, match="random, confidence, time_anchors"):
        blank.add_pipe("timegraph_resolver", config={"order": "best"})
