import os
from datetime import date
from pathlib import Path

import pytest
import spacy
from dating import bounds, days, marked_doc, read, rule_pipeline, whens
from helpers import ROOT, span, steps
from spacy.tokens import DocBin

from spacy_temporal.doc.when import grounds_of

CORPORA = Path(os.environ.get("TEMPORAL_CORPORA", ROOT.parent / "shared" / "corpora"))
THYME_NOTE = CORPORA / "thyme-example" / "ID000_clinic_demo" / "ID000_clinic_demo.txt"
STORY = "He {fell} on 2 March. He had {an X-ray}. He had {surgery} on 6 March."


def flagged(doc):
    conflicts = (grounds_of(event).conflict for event in doc.spans["events"])
    return [doc.text[slice(*time)] for time in conflicts if time]


@pytest.mark.parametrize(
    ("marked", "to_note"),
    [
        ("{Cough} x 3 days.", "BEFORE"),
        ("PMH: {asthma}.", "BEFORE"),
        ("She had {an appendectomy}.", "BEFORE"),
        ("She takes {metformin}.", "OVERLAP"),
        ("Today's {ECG} is normal.", "OVERLAP"),
        ("Examination: {wheeze}.", "OVERLAP"),
        ("We will arrange {an MRI}.", "AFTER"),
        ("Return if {fever} develops.", None),
    ],
)
def test_relation_to_the_note(marked, to_note):
    assert whens(read(marked))[0].to_note == to_note


def test_bounds_spread_along_sure_links():
    doc = read(STORY, links=[(0, "BEFORE", 1, 0.95), (1, "BEFORE", 2, 0.95)])
    assert bounds(whens(doc)[1]) == days("2024-03-02..2024-03-06")
    grounds = grounds_of(doc.spans["events"][1])
    cited = [doc.text[slice(*time)] for time in (grounds.earliest_from, grounds.latest_from)]
    assert cited == ["2 March", "6 March"]


def test_an_unsure_link_carries_no_date():
    doc = read(STORY, links=[(0, "BEFORE", 1, 0.6), (1, "BEFORE", 2, 0.6)])
    assert bounds(whens(doc)[1]) == days("..2024-03-15")


def test_min_score_says_which_links_are_sure():
    dater = spacy.blank("en").add_pipe("temporal_dates", config={"min_score": 0.5})
    doc = dater(read(STORY, links=[(0, "BEFORE", 1, 0.6)]))
    assert whens(doc)[1].earliest == date(2024, 3, 2)


def test_a_wrong_setting_is_named(blank):
    with pytest.raises(ValueError, match="min_score 90"):
        blank.add_pipe("temporal_dates", config={"min_score": 90})


def test_the_model_does_not_give_a_lasting_illness_the_date_of_its_neighbour():
    doc = read("He {fell} on 2 March. He has {diabetes}.", links=[(0, "OVERLAP", 1, 0.99)])
    assert whens(doc)[1].earliest is None


def test_unresolved_links_that_contradict_each_other_give_no_crossed_bounds():
    doc = marked_doc(STORY, links=[(2, "BEFORE", 1, 0.99), (1, "BEFORE", 0, 0.95)])
    doc = rule_pipeline()(doc, disable=["timegraph_resolver"])
    assert bounds(whens(doc)[1]) == days("2024-03-06..2024-03-15")


@pytest.mark.parametrize(
    ("marked", "dates", "times"),
    [
        (
            "She was {admitted} on 10 March 2024 and {discharged} on 5 March 2024.",
            ["2024-03-10", "2024-03-05"],
            ["10 March 2024", "5 March 2024"],
        ),
        (
            "She developed {a rash} on 1 March after starting {amoxicillin} on 5 March.",
            ["2024-03-01", "2024-03-05"],
            ["1 March", "5 March"],
        ),
        ("He underwent {a colectomy} on 2 June 2025.", ["2025-06-02"], ["2 June 2025"]),
        ("{Stroke} in 2042.", ["2042"], ["2042"]),
        ("He {fell} on 2 March and had {surgery} on 6 March.", ["2024-03-02", "2024-03-06"], []),
    ],
)
def test_dates_that_contradict_the_story_are_kept_and_flagged(marked, dates, times):
    doc = read(marked)
    assert [bounds(when) for when in whens(doc)] == [days(day) for day in dates]
    assert flagged(doc) == times


def test_the_timeline_has_dated_steps_and_sets_the_rest_apart():
    doc = read(
        "{Cough} x 3 days. No {fever}. She has {asthma}. {Appendectomy} in 2005. "
        "{Review} in 2 weeks."
    )
    timeline = doc._.timeline
    assert steps(doc) == [("Appendectomy",), ("Cough",)]
    assert [bounds(step) for step in timeline] == [days("2005"), days("2024-03-12")]
    assert [event.text for event in timeline.unplaced] == ["asthma"]
    assert [event.text for event in timeline.apart] == ["fever", "Review"]


def test_dates_and_flags_come_back_from_a_docbin():
    doc = read("{Cough} x 3 days. No {fever}. He underwent {a colectomy} on 2 June 2025.")
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    [loaded] = DocBin(store_user_data=True).from_bytes(stored).get_docs(spacy.blank("en").vocab)
    assert whens(loaded) == whens(doc)
    assert flagged(loaded) == ["2 June 2025"]
    assert list(map(bounds, loaded._.timeline)) == list(map(bounds, doc._.timeline))


def test_when_is_only_on_events():
    assert read("{Cough} x 3 days.")[1:2]._.when is None


@pytest.mark.skipif(not THYME_NOTE.exists(), reason=f"{THYME_NOTE} is absent")
def test_the_thyme_example_agrees_with_its_timeline():
    doc = rule_pipeline().make_doc(THYME_NOTE.read_text("utf-8"))
    # Each event, the character from which to look for it, and its period in the timeline file.
    at_scope, at_history = doc.text.index("March 16") - 30, doc.text.index("PAST MEDICAL")
    periods = {
        ("blood", 0): "2013-10-18..2013-11-30",
        ("colonoscopy", at_scope): "2014-03-16",
        ("cancer", at_scope): "2014-03-16",
        ("CT", at_scope): "2014-04",
        ("spread", at_scope): "2014-04",
        ("lesions", at_scope): "2014-04",
        ("methotrexate", at_history): "2004",
        ("Synthroid", at_history): "1989",
    }
    starts = [doc.text.index(word, after) for word, after in periods]
    events = [doc.char_span(at, at + 2, "EVENT", alignment_mode="expand") for at in starts]
    doc.spans["events"] = [*events, span(doc, "hemicolectomy")]
    doc = rule_pipeline()(doc)
    assert doc._.document_time.date() == date(2014, 5, 2)
    dated = [pair for pair in zip(whens(doc), periods.values(), strict=False) if pair[0].earliest]
    # A scan's findings may stay undated. None may have a wrong date.
    assert len(dated) >= len(periods) - 2
    for when, period in dated:
        first, last = days(period)
        assert first <= when.earliest <= when.latest <= last
    assert whens(doc)[-1].to_note != "BEFORE"
