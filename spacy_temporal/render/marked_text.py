"""Text cut at the edges of its mentions, which may nest or overlap."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from ..reasoning.link import Mention


class Piece(NamedTuple):
    start: int
    text: str
    # The mentions that cover it, the shortest first.
    mentions: list[Mention]


def cut_at_mentions(text: str, mentions: Iterable[Mention]) -> Iterator[Piece]:
    starting: dict[int, list[Mention]] = defaultdict(list)
    edges = {0, len(text)}
    for mention in mentions:
        starting[mention[0]].append(mention)
        edges.update(mention)
    covering: list[Mention] = []
    for start, end in pairwise(sorted(edges)):
        covering = [mention for mention in covering if mention[1] > start] + starting[start]
        yield Piece(start, text[start:end], sorted(covering, key=lambda m: m[1] - m[0]))
