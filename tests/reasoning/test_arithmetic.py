from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from spacy_temporal.reasoning.arithmetic import arithmetic_links
from spacy_temporal.reasoning.graph import TimeGraph
from spacy_temporal.reasoning.schemes import DEFAULT_SCHEME
from spacy_temporal.times import Timex, positions

DAYS = ["2020-01-01", "2020-01-02", "2020-02-10", "2021-06-30"]
VALUES = [*DAYS, "2019", "2020", "2020-01", "2020-02", "2020-01-02T08:00", "2020-01-02T17:30"]


@given(st.lists(st.sampled_from(VALUES), max_size=8))
def test_disjoint_periods_are_ordered_and_equal_days_tied(values):
    value_of = {(i, i + 1): value for i, value in enumerate(values)}
    periods = {mention: positions(Timex("DATE", value)) for mention, value in value_of.items()}
    graph = TimeGraph(DEFAULT_SCHEME, arithmetic_links(periods, DEFAULT_SCHEME))
    assert graph.rejected == []
    for a, b in permutations(periods, 2):
        assert (graph.relation(a, b) == "BEFORE") == (
            periods[a][0].latest <= periods[b][0].earliest
        )
        if value_of[a] == value_of[b]:
            assert (graph.relation(a, b) == "OVERLAP") == (len(value_of[a]) >= len(DAYS[0]))


def test_links_grow_linearly_with_the_dates():
    periods = {(year, year + 1): positions(Timex("DATE", str(year))) for year in range(1900, 2000)}
    assert len(arithmetic_links(periods, DEFAULT_SCHEME)) == 99
