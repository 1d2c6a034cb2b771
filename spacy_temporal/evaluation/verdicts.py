"""What every metric reports about a note: a verdict on each gold and each predicted item."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from .note import Annotation, Triple

# The label of a missing answer, and the kind of an item that is not a link.
BLANK = ""


class Verdict(NamedTuple):
    """Gold items make up recall, and predicted ones precision."""

    kind: str
    label: str
    is_gold: bool
    is_right: bool


def judge_answer(kind: str, gold: str, answer: str | None) -> tuple[Verdict, Verdict]:
    is_right = gold == answer
    return Verdict(kind, gold, True, is_right), Verdict(kind, answer or BLANK, False, is_right)


def judge_links(
    links: Iterable[Triple], side: Annotation, is_right: Callable[[Triple], bool], *, is_gold: bool
) -> Iterator[Verdict]:
    for link in links:
        yield Verdict(side.kind(link.source, link.target), link.label, is_gold, is_right(link))
