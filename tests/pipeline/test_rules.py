from datetime import date
from itertools import combinations

import pytest
from dating import marked_doc, read, rule_pipeline
from helpers import span, triples
from hypothesis import given, settings
from hypothesis import strategies as st


def relation(doc):
    return doc._.timegraph.relation(*doc.spans["events"])


@pytest.mark.parametrize(
    ("marked", "label"),
    [
        ("She had {a rash} after starting {amoxicillin}.", "AFTER"),
        ("After {the fall}, she developed {hip pain}.", "BEFORE"),
        ("He had {hypotension} during {dialysis}.", "OVERLAP"),
        ("She has {asthma} and {eczema}.", None),
    ],
)
def test_a_connective_gives_a_rule_link_in_a_pipeline_without_a_classifier(marked, label):
    doc = read(marked)
    assert [(link.label, link.origin) for link in doc._.tlinks] == [(label, "rule")] * bool(label)


@pytest.mark.parametrize(
    ("marked", "label"),
    [
        ("{Rash} today. {Fever} yesterday.", "AFTER"),
        ("{Cough} for 3 weeks and {haemoptysis} for 2 days.", "BEFORE"),
        ("{Stroke} 2 years ago, {MI} 10 years ago.", "AFTER"),
        ("{Review} in 3 months, {bloods} next week.", "AFTER"),
        ("On hospital day 3 he had {a seizure}. On hospital day 2 he had {a CT}.", "AFTER"),
    ],
)
def test_offsets_order_events_without_a_note_date(marked, label):
    assert relation(read(marked, None)) == label


@settings(max_examples=40)
@given(st.lists(st.dates(date(1990, 1, 1), date(2024, 3, 14)), min_size=2, max_size=6))
def test_dated_events_are_ordered_as_their_dates(dates):
    doc = read(" ".join(f"She had {{a scan}} on {day.isoformat()}." for day in dates))
    for (a, first), (b, second) in combinations(zip(doc.spans["events"], dates, strict=True), 2):
        expected = "BEFORE" if first < second else "AFTER" if first > second else "OVERLAP"
        assert doc._.timegraph.relation(a, b) == expected


def test_an_event_is_tied_to_its_own_time_by_a_rule():
    doc = read("She had {a biopsy} on 4 March.")
    assert triples(doc._.tlinks) == [("a biopsy", "OVERLAP", "4 March")]
    assert doc._.tlinks[0].origin == "rule"


def test_dates_outrank_the_model():
    doc = read("{Stroke} in 2020. {Gout} in 2010.", links=[(0, "BEFORE", 1, 0.99)])
    assert relation(doc) == "AFTER"
    assert [dropped.link.origin for dropped in doc._.timegraph.dropped] == ["model"]


def test_gold_links_outrank_dates():
    doc = read("{Stroke} in 2020. {Gout} in 2010.", links=[(0, "BEFORE", 1, 1.0)], origin="gold")
    assert relation(doc) == "BEFORE"


@pytest.mark.parametrize(("score", "label"), [(0.95, "BEFORE"), (0.5, "OVERLAP")])
def test_a_sure_model_orders_the_events_of_one_year(score, label):
    doc = read("In 2019 she had {a fall} and {a hip replacement}.", links=[(0, "BEFORE", 1, score)])
    assert relation(doc) == label
    assert {event._.when.earliest for event in doc.spans["events"]} == {date(2019, 1, 1)}


def test_a_second_run_replaces_the_rule_links():
    doc = read("{Stroke} in 2020. {Gout} last month.")
    links = triples(doc._.tlinks)
    assert triples(rule_pipeline()(doc)._.tlinks) == links
    doc._.document_time = "2015-06-01"
    assert relation(rule_pipeline()(doc)) == "AFTER"


def test_events_that_change_between_the_components_are_dated():
    doc = marked_doc("{Stroke} in 2020. Gout in 2010.")
    doc = rule_pipeline()(doc, disable=["temporal_dates"])
    doc.spans["events"].append(span(doc, "Gout"))
    doc = rule_pipeline().get_pipe("temporal_dates")(doc)
    assert doc.spans["events"][1]._.when.latest == date(2010, 12, 31)


def test_links_grow_linearly_with_the_events():
    def count(repeats):
        return len(read("She had {a fall} in 2019 and {a scan} in 2020.\n" * repeats)._.tlinks)

    assert count(200) < 2.2 * count(100)
