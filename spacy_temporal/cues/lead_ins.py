"""A line such as "Return for:" governs each item of the list under it."""

import re
from collections.abc import Container, Iterable, Iterator

from .clauses import clauses_of
from .lexicon import Role
from .phrases import words
from .tokens import Token

_BULLET = re.compile(r"\n[ \t]{0,12}(?:[-•*–]|\(?\d\d?[.)])[ \t]{0,8}\Z")
_LONGEST_BULLET = 25
_LONGEST_LEAD_IN = 30
_FILLER = words(": the following these")
_GOVERNING = frozenset(Role) - {Role.NONE, Role.INERT, Role.TURN, Role.REASON, Role.LATER}


def with_lead_ins(
    text: str, sentences: Iterable[list[Token]], headings: Container[int]
) -> Iterator[list[Token]]:
    """The sentences, with each bulleted item made to continue its lead-in."""
    lead_in: list[Token] = []
    for sentence in sentences:
        start = sentence[0].start
        if lead_in and _BULLET.search(text, max(0, start - _LONGEST_BULLET), start):
            yield lead_in + sentence
            continue
        is_lead_in = sentence[-1].text == ":" and start not in headings and _governs(sentence)
        lead_in = [token for token in sentence if token.text not in _FILLER] if is_lead_in else []
        yield sentence


def _governs(sentence: list[Token]) -> bool:
    return len(sentence) <= _LONGEST_LEAD_IN and any(
        word.role in _GOVERNING for clause in clauses_of(sentence, ()) for word in clause.words
    )
