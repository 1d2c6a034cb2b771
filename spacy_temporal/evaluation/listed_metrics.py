"""Metrics on what each side lists, without closure."""

from collections.abc import Iterator

from .note import Annotation, ScoredNote, Triple
from .verdicts import BLANK, Verdict, judge_links

_INVERSE_SUFFIX = "-1"
_GRAPHTREX_LABELS = {"CONTAINS": "OVERLAP", "SIMULTANEOUS": "OVERLAP", "ENDS-ON": "BEFORE"}


def judge_labels(note: ScoredNote) -> Iterator[Verdict]:
    """The THYME++ score of Wang et al. (2022), Table 1. A link on an unannotated pair is wrong."""
    gold = {link for link in note.gold.in_text_order(note.gold.links) if _says(note.gold, link)}
    answers = _answers(note.predicted)
    matched = set(note.predicted.in_text_order(filter(None, map(note.on_gold_mentions, answers))))
    unmatched = (link for link in answers if note.on_gold_mentions(link) is None)
    yield from judge_links(gold, note.gold, matched.__contains__, is_gold=True)
    yield from judge_links(matched, note.gold, gold.__contains__, is_gold=False)
    yield from judge_links(unmatched, note.predicted, lambda _: False, is_gold=False)


def _answers(side: Annotation) -> list[Triple]:
    # Every pair that the resolver took out gets the graph's answer. Were it only the gold pairs,
    # the resolver would lose its false positives and keep its hits.
    pairs = {(a, b) for a, b, _ in side.in_text_order([*side.links, *side.set_aside])}
    answers = (Triple(a, b, label) for a, b in pairs if (label := side.answer(a, b)))
    return [link for link in answers if _says(side, link)]


def _says(side: Annotation, link: Triple) -> bool:
    return not side.scheme.is_vague(link.label)


def judge_graphtrex(note: ScoredNote) -> Iterator[Verdict]:
    """GraphTREx's score on E3C (`scorer/e3c.py`): exact, directed links between events."""
    gold, predicted = _as_graphtrex(note.gold), _as_graphtrex(note.predicted)
    yield from judge_links(gold, note.gold, predicted.__contains__, is_gold=True)
    yield from judge_links(predicted, note.predicted, gold.__contains__, is_gold=False)


def _as_graphtrex(side: Annotation) -> set[Triple]:
    links = set()
    for a, b, label, *_ in side.links:
        if a in side.events and b in side.events and not side.scheme.is_vague(label):
            if label.endswith(_INVERSE_SUFFIX):
                a, b, label = b, a, side.scheme.inverse[label]
            if label == "BEGINS-ON":
                a, b, label = b, a, "BEFORE"
            links.add(Triple(a, b, _GRAPHTREX_LABELS.get(label, label)))
    return links


def judge_events(note: ScoredNote) -> Iterator[Verdict]:
    """Events match one to one by overlap, as in i2b2 2012, whatever their labels."""
    hits = set(note.found_events.values())
    for mention, label in note.gold.events.items():
        yield Verdict(BLANK, label, True, mention in note.found_events)
    for mention, label in note.predicted.events.items():
        yield Verdict(BLANK, label, False, mention in hits)


def judge_contradictions(note: ScoredNote) -> Iterator[Verdict]:
    """The predicted links that check-and-add (Zhou et al. 2021) rejects in confidence order."""
    side = note.predicted
    for link in side.graph.rejected:
        yield from judge_links(side.in_text_order([link]), side, lambda _: False, is_gold=False)
