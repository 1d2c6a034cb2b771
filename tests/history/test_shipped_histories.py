"""Whole histories from raw text, with the shipped weights."""

import pytest
import spacy
from chart_labels import expected_history
from charts import read_charts
from helpers import ROOT, ruler_host
from score_charts import read_notes
from spacy.tokens import Span
from variation import LAYOUTS, in_layout

from spacy_temporal.evaluation.histories import HistoryScores, judge

FAULTS = read_charts([ROOT / "tests/data/faults.chart"])
NOTE = "She took Lasix from 2 May 2023 to 9 May 2023. The furosemide helped. No rash. Has gout."


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("en_temporal_clinical")


def right(nlp, charts):
    scores = HistoryScores()
    for chart, doc in zip(charts, read_notes(nlp, charts), strict=True):
        scores.add(expected_history(chart), doc._.history)
    return scores.shares()["right"]


@pytest.mark.parametrize("chart", FAULTS, ids=lambda chart: chart.name)
def test_a_kind_of_fault_is_gone(nlp, chart):
    [doc] = read_notes(nlp, [chart])
    assert [each for each in judge(expected_history(chart), doc._.history) if each.faults] == []


@pytest.mark.parametrize("layout", [None, *LAYOUTS])
def test_whole_notes_stay_above_a_floor(nlp, layout):
    charts = read_charts(sorted(ROOT.glob("project/charts/dev/dev*.chart")))[::4]
    assert right(nlp, [in_layout(chart, layout) if layout else chart for chart in charts]) > 0.7


@pytest.mark.parametrize(
    ("text", "own", "relatives"),
    [
        ("She has diabetes. She had a stroke.", {"diabetes", "stroke"}, set()),
        ("He has gout. His mother had a stroke. She has asthma.", {"gout"}, {"stroke", "asthma"}),
        ("Family history: negative. She has gout.", {"gout"}, set()),
        ("She has a FH of breast cancer.", set(), {"breast cancer"}),
        ("She has gout.\n\nFH:\n- asthma\n- stroke", {"gout"}, {"asthma", "stroke"}),
    ],
)
def test_a_short_note_says_whose_illness_it_is(nlp, text, own, relatives):
    expected = dict.fromkeys(own, "occurred") | dict.fromkeys(relatives, "family")
    assert {event.name: event.status for event in nlp(text)._.history} == expected


@pytest.mark.parametrize("text", ["MRI yesterday.", "Colonoscopy last week.", "Echo last month."])
def test_what_is_dated_in_the_past_is_no_plan(nlp, text):
    doc = nlp.make_doc(text)
    doc._.document_time = "2023-06-25"
    assert [event.status for event in nlp(doc)._.history] == ["occurred"]


def test_the_timeline_agrees_with_the_history(nlp):
    doc = nlp("Allergies: sulfa\nStarted Januvia 9/18/22. The sitagliptin is well tolerated.")
    whens = {event.text: event._.when for event in doc.spans["events"]}
    allergy, drug = doc._.history
    assert (allergy.kind, allergy.status) == ("allergy", "occurred")
    assert whens["sitagliptin"].earliest == drug.start.day is not None


def test_a_hosts_entities_are_merged_and_dated_and_no_others_are_added():
    host = ruler_host(DRUG=["Lasix", "furosemide"], PROBLEM=["rash"])
    host.add_pipe("temporal")
    assert {(e.name, e.status, str(e.start), str(e.end)) for e in host(NOTE)._.history} == {
        ("furosemide", "occurred", "2023-05-02", "2023-05-09"),
        ("rash", "negated", "..", ".."),
    }


def test_a_hosts_flag_overrules_the_model(nlp):
    doc = nlp.make_doc(NOTE)
    doc.spans["events"] = [doc[-2:-1]]
    is_new = not Span.has_extension("is_family")
    Span.set_extension("is_family", default=False, force=True)
    doc.spans["events"][0]._.is_family = True
    [event] = nlp(doc)._.history
    if is_new:
        Span.remove_extension("is_family")
    assert (event.name, event.status) == ("gout", "family")


def test_a_status_or_date_that_the_caller_sets_is_kept(nlp):
    doc = nlp("She had a stroke on 2 May 2023. No fever.")
    stroke, fever = doc.spans["events"]
    stroke._.when = {"earliest": "2020-01-05", "latest": "2020-01-05"}
    fever._.when = {"status": "occurred"}
    doc = nlp(doc)
    stroke, fever = (event._.when for event in doc.spans["events"])
    assert (str(stroke.latest), fever.status) == ("2020-01-05", "occurred")
    found = {event.name: event for event in doc._.history}
    assert (str(found["stroke"].start), found["fever"].status) == ("2020-01-05", "occurred")
    assert {event.origin for event in found.values()} == {"gold"}
    with pytest.raises(ValueError, match="takes a status"):
        doc.spans["events"][0]._.when = {"status": "maybe"}
