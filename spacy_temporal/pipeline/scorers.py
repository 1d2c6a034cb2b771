"""Scores for `spacy train` and `nlp.evaluate`."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..evaluation.metrics import LabelCounts, f_score, match_mentions
from ..reasoning.link import Mention
from ..sentences import sentence_numbers
from .mentions import EVENTS, TIMES, is_callers, read_group
from .timegraph import graph_of


def _match(example: Example, key: str) -> dict[Mention, Mention]:
    return match_mentions(read_group(example.reference, key), read_group(example.predicted, key))


def score_events(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    """Overlap counts as a hit, labels are ignored, and events that were given are not scored."""
    hits = gold = predicted = 0
    for example in examples:
        if EVENTS in example.reference.spans and not is_callers(example.predicted, EVENTS):
            hits += len(_match(example, EVENTS))
            gold += len(read_group(example.reference, EVENTS))
            predicted += len(read_group(example.predicted, EVENTS))
    if not gold + predicted:
        return dict.fromkeys(("events_p", "events_r", "events_f"))
    return {
        "events_p": hits / max(predicted, 1),
        "events_r": hits / max(gold, 1),
        "events_f": f_score(hits, gold, predicted),
    }


def score_links(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    """Macro F1 on every pair in the closure of the gold links, proposed or not.

    "Near" pairs lie in the same or the next sentence.
    """
    near, everywhere = LabelCounts(), LabelCounts()
    for example in examples:
        found = _match(example, EVENTS) | _match(example, TIMES)
        graph, sentence = graph_of(example.predicted), _sentences(example.reference)
        for a, b, label in graph_of(example.reference).closure():
            answer = graph.relation(found[a], found[b]) if a in found and b in found else None
            everywhere.add(label, answer)
            if sentence[b] - sentence[a] <= 1:
                near.add(label, answer)
    return {
        "tlinks_near_f": near.macro_f(),
        "tlinks_all_f": everywhere.macro_f(),
        "tlinks_per_label": {"near": near.f_per_label(), "all": everywhere.f_per_label()},
    }


def _sentences(doc: Doc) -> dict[Mention, int]:
    mentions = list(graph_of(doc).starts)
    return dict(zip(mentions, sentence_numbers(doc.text, (m[0] for m in mentions)), strict=True))


@registry.scorers("spacy-temporal.EventScorer.v1")
def build_event_scorer() -> Callable[..., dict[str, Any]]:
    return score_events


@registry.scorers("spacy-temporal.LinkScorer.v1")
def build_link_scorer() -> Callable[..., dict[str, Any]]:
    return score_links
