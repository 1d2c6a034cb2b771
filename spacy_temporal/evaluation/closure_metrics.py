"""Metrics that verify each side's links in the other side's closure."""

from collections.abc import Callable, Iterator

from ..reasoning.graph import TimeGraph
from ..reasoning.link import Link, Mention
from .note import Annotation, ScoredNote, Triple
from .verdicts import Verdict, judge_links

_CONTAINS = "CONTAINS"


def judge_tempeval(note: ScoredNote) -> Iterator[Verdict]:
    """The official TLINK score of i2b2 2012: `i2b2Evaluation.py --tempeval`, made sound.

    A predicted link with an unmatched end costs nothing, and a gold one is a miss.
    """
    matched = filter(None, map(note.on_gold_mentions, note.predicted.links))
    gold = _Reduced(note.gold, note.gold.in_text_order(note.gold.links))
    predicted = _Reduced(note.predicted, note.predicted.in_text_order(matched))
    yield from judge_links(gold.counted, note.gold, predicted.verifies, is_gold=True)
    yield from judge_links(predicted.counted, note.gold, gold.verifies, is_gold=False)


class _Reduced:
    """Links in file order. Those that earlier ones entail don't count; contradictions do."""

    def __init__(self, side: Annotation, links: list[Triple]) -> None:
        self._listed = set(links)
        self._graph = TimeGraph(side.scheme, (Link(*link) for link in links))
        counted = self._graph.informative + self._graph.rejected
        self.counted = [Triple(link.source, link.target, link.label) for link in counted]

    def verifies(self, link: Triple) -> bool:
        return link in self._listed or self._graph.relation(link.source, link.target) == link.label


def judge_contains(note: ScoredNote) -> Iterator[Verdict]:
    """Clinical TempEval's score: `anafora.evaluate -i TLINK:Type:CONTAINS --temporal-closure`."""
    gold, predicted = _containments(note.gold), _containments(note.predicted)
    yield from judge_links(gold, note.gold, _follows_from(predicted), is_gold=True)
    yield from judge_links(predicted, note.predicted, _follows_from(gold), is_gold=False)


def _containments(side: Annotation) -> set[Triple]:
    inverse = side.scheme.inverse.get(_CONTAINS)
    return {
        Triple(a, b, _CONTAINS) if label == _CONTAINS else Triple(b, a, _CONTAINS)
        for a, b, label, *_ in side.links
        if label in (_CONTAINS, inverse)
    }


def _follows_from(links: set[Triple]) -> Callable[[Triple], bool]:
    """Warshall's closure. Not a TimeGraph, as the official scorer lets cycles stand."""
    inside: dict[Mention, set[Mention]] = {}
    for source, target, _ in links:
        inside.setdefault(source, set()).add(target)
    for middle, within_middle in inside.items():
        for contained in inside.values():
            if middle in contained:
                contained |= within_middle
    return lambda link: link.target in inside.get(link.source, ())
