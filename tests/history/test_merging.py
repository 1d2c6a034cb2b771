import json

import pytest
from marked_charts import chart, history_by_labels

from spacy_temporal import History
from spacy_temporal.history.names import name_event


@pytest.mark.parametrize(
    ("mentions", "kind", "name"),
    [
        (["AFib", "Atrial fibrillation", "the arrhythmia"], "problem", "atrial fibrillation"),
        (["HTN"], "problem", "hypertension (HTN)"),
        (["Coumadin", "WARFARIN"], "medication", "warfarin"),
        (["Coumadin"], "medication", "warfarin (Coumadin)"),
        (["surgery", "Left total\nknee revision"], "procedure", "left total knee revision"),
        (["Admit", "discharged"], "encounter", "hospital admission"),
        (["zoster) vaccine"], "procedure", "zoster vaccine"),
        (["XYZ"], "problem", "XYZ"),
    ],
)
def test_an_event_takes_a_name_that_stands_on_its_own(mentions, kind, name):
    assert name_event(mentions, kind) == name


def test_the_two_sides_are_never_one_event():
    history = history_by_labels(chart("{Left otitis|x}, then {right otitis|x}.", x="problem"))
    assert [event.name for event in history] == ["left otitis", "right otitis"]


def test_a_denial_stands_once_and_apart_from_what_happened():
    marked = "{Nausea|x} at first. Now no {nausea|P|no}. ROS: no {Nausea|P|no}."
    history = history_by_labels(chart(marked, x="problem"))
    assert {(e.status, len(e.mentions)) for e in history} == {("occurred", 1), ("negated", 2)}


def test_a_history_comes_back_from_json():
    marked = "{Fever|a|s=2 days<3 May} for 2 days before the {biopsy|b|s=3 May} of 3 May."
    history = history_by_labels(chart(marked, a="problem", b="test"))
    assert str(history[0].reasons[0].anchor_day) == "2023-05-03"
    record = json.loads(json.dumps(history.to_dict()))
    assert History.from_dict(record) == history
    with pytest.raises(ValueError, match="Upgrade spacy-temporal"):
        History.from_dict(record | {"format_version": 99})
