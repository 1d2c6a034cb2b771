from itertools import pairwise

import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from spacy_temporal.render.order import arrange

SIZE = 9
PAIRS = st.sets(st.tuples(st.integers(0, SIZE - 1), st.integers(0, SIZE - 1)))


def labels(size, pairs):
    return [place.label for place in arrange([1] * size, lambda i, j: (i, j) in pairs)]


@given(PAIRS, st.lists(st.integers(1, 3), min_size=SIZE, max_size=SIZE))
def test_the_list_claims_the_order_that_is_known_and_no_more(pairs, weights):
    known = nx.DiGraph((i, j) for i, j in pairs if i < j)
    known.add_nodes_from(range(SIZE))
    places = arrange(weights, known.has_edge)
    numbered = [step for step, place in enumerate(places) if place.label.isdigit()]
    assert all(nx.has_path(known, *pair) for pair in pairwise(numbered))
    direct = {(other, step) for step, place in enumerate(places) for other in place.previous}
    assert direct == set(nx.transitive_reduction(known).edges)
    assert len({place.label for place in places}) == SIZE


def test_neither_of_two_like_steps_gets_a_number():
    assert labels(4, {(0, 1), (0, 2), (1, 3), (2, 3)}) == ["1", "A", "B", "2"]


def test_letters_never_run_out():
    assert labels(29, set())[25:] == ["Z", "AA", "AB", "AC"]
