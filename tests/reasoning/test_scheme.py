import pytest

from spacy_temporal.reasoning.scheme import Scheme
from spacy_temporal.reasoning.schemes import DEFAULT_SCHEME


def test_derived_rules_are_table_1_of_the_paper():
    rules = DEFAULT_SCHEME.transitivity
    transitivity = {a[0] + b[0] + head[0] for (a, b), head in rules.items()}
    symmetry = {label[0] + inverse[0] for label, inverse in DEFAULT_SCHEME.inverse.items()}
    assert transitivity == {"BBB", "BOB", "OBB", "OOO", "AAA", "AOA", "OAA"}
    assert symmetry == {"BA", "AB", "OO"}


def test_intersecting_is_not_transitive():
    labels = {"MEET": {"inverse": "MEET", "means": ["a.start < b.end", "b.start < a.end"]}}
    assert Scheme("loose", labels).transitivity == {}


@pytest.mark.parametrize(
    ("means", "message"),
    [
        (["a.end < b.start"], "not the inverse"),
        (["a.end < a.start"], "no two intervals"),
        (["a.end > b.start"], "Cannot read the constraint"),
    ],
)
def test_a_faulty_table_is_refused(means, message):
    with pytest.raises(ValueError, match=message):
        Scheme("faulty", {"X": {"inverse": "X", "means": means}})
