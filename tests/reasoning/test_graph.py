"""The graph against an oracle that tries every way to lay four intervals on a line."""

from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_temporal.reasoning.graph import TimeGraph
from spacy_temporal.reasoning.link import Link
from spacy_temporal.reasoning.resolver import ORDERS, rank_links, resolve
from spacy_temporal.reasoning.scheme import Scheme
from spacy_temporal.reasoning.schemes import DEFAULT_SCHEME
from spacy_temporal.reasoning.timeline import order_steps

MENTIONS = A, B, C, D = [(i, i + 1) for i in range(4)]
INTERVAL_SCHEME = Scheme(
    "intervals",
    {
        "BEFORE": {"inverse": "AFTER", "means": ["a.end < b.start"]},
        "AFTER": {"inverse": "BEFORE", "means": ["b.end < a.start"]},
        "CONTAINS": {"inverse": "DURING", "means": ["a.start < b.start", "b.end < a.end"]},
        "DURING": {"inverse": "CONTAINS", "means": ["b.start < a.start", "a.end < b.end"]},
        "TOUCHES": {"inverse": "TOUCHES", "means": ["a.start < b.end", "b.start < a.end"]},
        "STARTS": {"inverse": "STARTS", "means": ["a.start = b.start"]},
        "VAGUE": {"inverse": "VAGUE", "means": []},
    },
)
SCHEMES = pytest.mark.parametrize("scheme", [DEFAULT_SCHEME, INTERVAL_SCHEME], ids=lambda s: s.name)
MEANING = {
    "BEFORE": lambda a, b: a[1] < b[0],
    "AFTER": lambda a, b: b[1] < a[0],
    "OVERLAP": lambda a, b: (a[0] == b[0]) & (a[1] == b[1]),
    "CONTAINS": lambda a, b: (a[0] < b[0]) & (b[1] < a[1]),
    "DURING": lambda a, b: (b[0] < a[0]) & (a[1] < b[1]),
    "TOUCHES": lambda a, b: (a[0] < b[1]) & (b[0] < a[1]),
    "STARTS": lambda a, b: a[0] == b[0],
    "VAGUE": lambda a, b: a[0] == a[0],
}
INTERVALS = np.array(list(combinations(range(8), 2)), dtype=np.int8)
WORLDS = {
    mention: INTERVALS[choices.ravel()].T.copy()
    for mention, choices in zip(MENTIONS, np.indices([len(INTERVALS)] * 4), strict=True)
}


def holds(a, b, label):
    return MEANING[label](WORLDS[a], WORLDS[b])


def worlds(links):
    possible = holds(A, A, "VAGUE")
    for link in links:
        possible &= holds(*link[:3])
    return possible


def entail(possible, a, b, label):
    return not (possible & ~holds(a, b, label)).any()


def draw_links(data, scheme):
    link = st.builds(
        lambda pair, label, score: Link(*pair, label, score),
        st.sampled_from(list(permutations(MENTIONS, 2))),
        st.sampled_from(scheme.labels),
        st.floats(0, 1),
    )
    return data.draw(st.lists(link, min_size=2, max_size=10))


@SCHEMES
@given(data=st.data())
def test_a_link_is_rejected_exactly_when_it_contradicts_earlier_ones(scheme, data):
    links, expected = draw_links(data, scheme), []
    for link in links:
        if worlds([*expected, link]).any():
            expected.append(link)
    assert TimeGraph(scheme, links).accepted == expected


@SCHEMES
@given(data=st.data())
def test_relations_are_sound_complete_and_explained(scheme, data):
    graph = TimeGraph(scheme, draw_links(data, scheme))
    possible = worlds(graph.accepted)
    for a, b in permutations(MENTIONS, 2):
        label, chain = graph.relation(a, b), graph.explain(a, b)
        if label is None:
            assert not any(entail(possible, a, b, x) for x in scheme.labels if x != "VAGUE")
            assert chain == []
        else:
            assert set(chain) <= set(graph.accepted)
            assert entail(worlds(chain), a, b, label)


@SCHEMES
@settings(max_examples=150)
@given(data=st.data(), order=st.sampled_from(ORDERS), keep_entailed=st.booleans())
def test_resolving_loses_nothing_and_drops_only_contradictions(scheme, data, order, keep_entailed):
    links = draw_links(data, scheme)
    ranked = rank_links(links, order, times={A, B})
    kept, entailed, dropped = resolve(scheme, ranked, keep_entailed=keep_entailed)
    assert sorted(kept + entailed + dropped) == sorted(links)
    possible, graph = worlds(kept), TimeGraph(scheme, kept)
    assert possible.any()
    assert all(entail(possible, *link[:3]) for link in entailed)
    for link in dropped:
        contradicted = graph.contradicted_by(link)
        assert set(contradicted) <= set(kept)
        assert not worlds([*contradicted, link]).any()


@given(data=st.data())
def test_no_kept_link_follows_from_the_others(data):
    links = rank_links(draw_links(data, DEFAULT_SCHEME))
    kept = resolve(DEFAULT_SCHEME, links, keep_entailed=False).kept
    for index, link in enumerate(kept):
        assert not entail(worlds(kept[:index] + kept[index + 1 :]), *link[:3])


@given(data=st.data())
def test_steps_agree_with_the_graph(data):
    graph = TimeGraph(DEFAULT_SCHEME, draw_links(data, DEFAULT_SCHEME))
    step = {mention: n for n, group in enumerate(order_steps(graph)) for mention in group}
    assert set(step) == set(graph.starts)
    for a, b in permutations(step, 2):
        assert (step[a] == step[b]) == (graph.relation(a, b) == "OVERLAP")
        assert step[a] < step[b] or graph.relation(a, b) != "BEFORE"


def test_an_explanation_runs_from_the_first_mention_to_the_second():
    links = [Link(A, B, "BEFORE"), Link(C, B, "OVERLAP"), Link(D, C, "AFTER")]
    graph = TimeGraph(DEFAULT_SCHEME, links)
    assert graph.explain(A, D) == links
    assert graph.explain(D, A) == links[::-1]


def test_a_chain_may_be_longer_than_the_recursion_limit():
    links = [Link((i, i + 1), (i + 1, i + 2), "BEFORE") for i in reversed(range(2000))]
    graph = TimeGraph(DEFAULT_SCHEME, [*links, Link((2000, 2001), (0, 1), "BEFORE")])
    assert len(graph.contradicted_by(graph.rejected[0])) == 2000


def test_a_vague_link_places_nothing():
    graph = TimeGraph(INTERVAL_SCHEME, [Link(A, B, "VAGUE"), Link(D, C, "CONTAINS")])
    assert order_steps(graph) == [[D], [C]]
