"""Metrics that put a list of gold pairs to the prediction."""

from collections.abc import Iterable, Iterator

from ..reasoning.link import Mention
from .note import ScoredNote
from .verdicts import BLANK, Verdict, judge_answer


def judge_gold_pairs(note: ScoredNote) -> Iterator[Verdict]:
    """TimeBank-Dense's micro F1, as in Zhou et al. (2021). It equals accuracy."""
    scheme = note.predicted.scheme
    vague = next(filter(scheme.is_vague, scheme.labels), None)
    for a, b, label in note.gold.in_text_order(note.gold.links):
        answer = None
        if a in note.found and b in note.found:
            answer = note.predicted.answer(note.found[a], note.found[b]) or vague
        yield from judge_answer(note.gold.kind(a, b), label, answer)


def judge_gold_pairs_without_vague(note: ScoredNote) -> Iterator[Verdict]:
    """TimeBank-Dense's micro F1, with VAGUE read as giving no answer."""
    for verdict in judge_gold_pairs(note):
        if verdict.label != BLANK and not note.predicted.scheme.is_vague(verdict.label):
            yield verdict


def judge_closure(note: ScoredNote) -> Iterator[Verdict]:
    """This package's own score: every pair in the closure of the gold links, proposed or not."""
    return _ask_graph(note, note.gold.graph.closure())


def judge_near_closure(note: ScoredNote) -> Iterator[Verdict]:
    """As `judge_closure`, on the pairs that lie in the same or the next sentence."""
    return _ask_graph(note, (p for p in note.gold.graph.closure() if note.are_near(p[0], p[1])))


def _ask_graph(
    note: ScoredNote, pairs: Iterable[tuple[Mention, Mention, str]]
) -> Iterator[Verdict]:
    found, graph = note.found, note.predicted.graph
    for a, b, label in pairs:
        answer = graph.relation(found[a], found[b]) if a in found and b in found else None
        on_gold, on_answer = judge_answer(note.gold.kind(a, b), label, answer)
        yield on_gold
        if answer is not None:
            yield on_answer
