import json
from itertools import permutations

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


@pytest.fixture(scope="module")
def notes():
    first = chart(
        "Start {Lipitor|a|s=NOW}. {Chest CT|b|s=1/4/23} 1/4/23. {Colonoscopy|c|plan} ordered.",
        "2023-01-10",
        a="medication | occurred | ? | ongoing",
        b="test",
        c="test | planned | ? | ?",
    )
    second = chart(
        "{Atorvastatin|a|stop|e=NOW} stopped. {Chest CT|b|s=5/2} 5/2, {colonoscopy|c|s=3/3} 3/3.",
        a="medication | occurred | H | over",
        b="test",
        c="test",
    )
    return history_by_labels(first, "n1"), history_by_labels(second, "n2")


def test_notes_merge_in_any_order_and_ids_stay(notes):
    merged, other = (History.merge(order) for order in permutations(notes))
    assert merged.events == other.events
    assert [(str(e.start), e.name.lower(), e.status, str(e.end)) for e in merged] == [
        ("2023-01-04", "chest ct", "occurred", ".."),
        ("2023-01-10", "atorvastatin", "occurred", "2023-05-17"),
        ("2023-03-03", "colonoscopy", "occurred", ".."),
        ("2023-05-02", "chest ct", "occurred", ".."),
    ]
    assert {event.id for event in notes[0]} < {event.id for event in merged}


def test_a_history_comes_back_from_json(notes):
    history = History.merge(notes)
    record = json.loads(json.dumps(history.to_dict()))
    assert History.from_dict(record) == history
    with pytest.raises(ValueError, match="Upgrade spacy-temporal"):
        History.from_dict(record | {"format_version": 99})
