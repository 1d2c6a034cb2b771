import pytest
from helpers import span

TEXT = "BP 120/80. Cough for 3 days, seen 03/04/2021 and at Easter."


def values(doc):
    return [(time.text, time._.timex.type, time._.timex.value) for time in doc.spans["times"]]


@pytest.mark.parametrize(("order", "value"), [("month", "2021-03-04"), ("day", "2021-04-03")])
def test_times_get_spans_and_values(blank, order, value):
    blank.add_pipe("temporal_times", config={"date_order": order})
    doc = blank(TEXT)
    assert values(doc) == [("3 days", "DURATION", "P3D"), ("03/04/2021", "DATE", value)]
    assert doc[:1]._.timex is None


def test_the_callers_times_are_kept_and_get_values(blank):
    doc = blank(TEXT)
    doc.spans["times"] = [span(doc, "for 3 days", "X"), span(doc, "Easter", "Y")]
    blank.add_pipe("temporal_times")(doc)
    assert values(doc) == [("for 3 days", "DURATION", "P3D"), ("Easter", "DATE", None)]
    assert [time.label_ for time in doc.spans["times"]] == ["X", "Y"]


def test_the_callers_empty_group_is_kept(blank):
    doc = blank(TEXT)
    doc.spans["times"] = []
    assert values(blank.add_pipe("temporal_times")(doc)) == []


def test_a_group_of_ours_that_the_caller_edited_is_kept(blank):
    blank.add_pipe("temporal_times")
    doc = blank(TEXT)
    doc.spans["times"].append(span(doc, "Easter"))
    assert len(blank(doc).spans["times"]) == 3


def test_a_discharge_summary_counts_its_history_from_admission(blank):
    blank.add_pipe("temporal_times")
    doc = blank(
        "Admission date: 3/5/2024\nDischarge date: 3/15/2024\n\n"
        "HPI: She fell two days ago.\n\nPlan: clinic in 2 weeks."
    )
    assert [value for *_, value in values(doc)[2:]] == ["2024-03-03", "2024-03-29"]
