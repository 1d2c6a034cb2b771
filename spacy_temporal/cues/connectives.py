"""Links that an explicit connective settles.

A link compares two starts, so "stopped X after Y" says nothing about X. Only neighbouring events
are linked, and only if every word between them is accounted for.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ..reasoning.link import Link, Mention
from .connective_patterns import (
    BETWEEN,
    CONNECTIVE,
    DENIED,
    DOUBTFUL_TAIL,
    FRONTED,
    FRONTED_GAP,
    IN_PHRASE,
    NOT_A_START,
    STATUS_POST,
    TIME,
    TREATED,
)
from .event_kinds import Kind, kind_of
from .tokens import sentences_of

_LONGEST_GAP = 120
_CONTEXT_WORDS = 14
_compiled = cache(re.compile)
_CLAUSE_END = re.compile(r" (?:[,;:]|and|but|which|who) ")


class _Pair(NamedTuple):
    """The words around two events, in lower case with a space after each."""

    lead: str  # from the start of the first one's sentence
    first: str
    gap: str
    second: str
    tail: str  # to the end of the second one's sentence


def connective_links(text: str, events: Sequence[Mention], times: Sequence[Mention]) -> list[Link]:
    """Rule links in the default scheme, each from an event to the next in the text."""
    return [
        Link(first, second, label, origin="rule")
        for first, second, pair in _pairs(text, events, times)
        if (label := _label(pair))
    ]


def _label(pair: _Pair) -> str | None:
    label = _stated_label(pair)
    if label is None or DOUBTFUL_TAIL.match(pair.tail):
        return None
    # The earlier event may be told by its end, but the later one must be told by its start.
    doubt = DENIED if label == "BEFORE" else NOT_A_START
    return None if doubt.search(_CLAUSE_END.split(f" {pair.lead}")[-1]) else label


def _stated_label(pair: _Pair) -> str | None:
    if match := _compiled(BETWEEN).fullmatch(pair.gap):
        label = str(match.lastgroup).partition("_")[0]
        return None if label != "BEFORE" and _compiled(IN_PHRASE).search(f" {pair.lead}") else label
    if (match := _compiled(FRONTED).fullmatch(pair.lead)) and _compiled(FRONTED_GAP).fullmatch(
        pair.gap
    ):
        return match.lastgroup
    if match := _compiled(STATUS_POST).fullmatch(pair.gap):
        # "Cancer s/p resection" came before it, and "seizures s/p stroke" after it.
        kind = kind_of(pair.second.split())
        if kind is Kind.INTERVENTION and TREATED.search(pair.first):
            return "BEFORE"
        if kind is Kind.CONDITION and not match["comma"]:
            return "AFTER"
    return None


def _pairs(
    text: str, events: Sequence[Mention], times: Sequence[Mention]
) -> Iterator[tuple[Mention, Mention, _Pair]]:
    words, starts = _words(text, times)
    for first, second in pairwise(sorted(set(events))):
        if 0 < second[0] - first[1] <= _LONGEST_GAP:
            a, b, c, d = (bisect_left(starts, edge) for edge in (*first, *second))
            _, stop, lead = "".join(words[max(0, a - _CONTEXT_WORDS) : a]).rpartition(". ")
            if not stop and a > _CONTEXT_WORDS:
                lead = f"… {lead}"
            tail = "".join(words[d : d + _CONTEXT_WORDS]).partition(". ")[0]
            name, gap, next_name = map("".join, (words[a:b], words[b:c], words[c:d]))
            yield first, second, _Pair(lead, name, gap, next_name, tail)


def _words(text: str, times: Sequence[Mention]) -> tuple[list[str], list[int]]:
    """The words and where each starts. A time without a connective in it is one word."""
    plain = {start: end for start, end in times if not CONNECTIVE.search(text, start, end)}
    words, starts, skip_to = [], [], 0
    for sentence in sentences_of(text):
        for token in sentence:
            if token.start >= skip_to:
                skip_to = plain.get(token.start, 0)
                words.append(f"{TIME if skip_to else token.text.replace('.', '')} ")
                starts.append(token.start)
        words.append(". ")
        starts.append(sentence[-1].end)
    return words, starts
