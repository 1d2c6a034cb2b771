from datetime import date, timedelta
from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from spacy_temporal.reasoning.bounds import Bound, spread
from spacy_temporal.reasoning.graph import TimeGraph
from spacy_temporal.reasoning.link import Link
from spacy_temporal.reasoning.schemes import DEFAULT_SCHEME

MENTIONS = [(i, i + 1) for i in range(7)]
A, B, C = MENTIONS[:3]
DAY = date(2024, 3, 1)


def spread_of(known, links, forward, may_cross=lambda holder, link, to: True):
    bounds = {mention: Bound(day, mention) for mention, day in known.items()}
    found = spread(
        bounds,
        links,
        DEFAULT_SCHEME,
        forward=forward,
        may_cross=may_cross,
        holds_for_end=lambda mention: False,
    )
    return {mention: bound.day for mention, bound in found.items()}


@st.composite
def stories(draw):
    """Each mention's true day, the days that are known, and some true links."""
    truth = {mention: DAY + timedelta(draw(st.integers(0, 4))) for mention in MENTIONS}
    known = {mention: truth[mention] for mention in draw(st.sets(st.sampled_from(MENTIONS)))}
    pairs = draw(st.lists(st.sampled_from(list(permutations(MENTIONS, 2))), max_size=10))

    def label(a, b):
        return "BEFORE" if truth[a] < truth[b] else "AFTER" if truth[a] > truth[b] else "OVERLAP"

    return truth, known, [Link(a, b, label(a, b)) for a, b in pairs]


@given(stories())
def test_bounds_hold_the_true_day(story):
    truth, known, links = story
    assert all(day <= truth[m] for m, day in spread_of(known, links, True).items())
    assert all(day >= truth[m] for m, day in spread_of(known, links, False).items())


@given(stories(), st.booleans())
def test_bounds_are_the_tightest_that_the_graph_entails(story, forward):
    _, known, links = story
    graph, found = TimeGraph(DEFAULT_SCHEME, links), spread_of(known, links, forward)
    labels, tightest = (("BEFORE", "OVERLAP"), max) if forward else (("AFTER", "OVERLAP"), min)
    for mention in set(MENTIONS) - set(known):
        entailed = [day for other, day in known.items() if graph.relation(other, mention) in labels]
        assert found.get(mention) == tightest(entailed, default=None)


def test_a_bound_stops_at_a_link_that_it_may_not_cross():
    links = [Link(A, B, "BEFORE", 0.9), Link(B, C, "BEFORE", 0.5)]
    assert spread_of({A: DAY}, links, True, lambda holder, link, to: link.score > 0.8) == {B: DAY}
