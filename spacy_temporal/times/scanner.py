"""Rules, and the single pass that applies them.

To add a kind of phrase, write a module in `rules/` and list its rules in `rules/__init__.py`.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from .note import Note
from .timex import Timex

DIGITS = "0"  # Among a rule's first words, this stands for any number.
_WORD_START = re.compile(r"(?<!\w)(?:x(?=[0-9])|[a-z]+|[0-9])")

Reader = Callable[[re.Match[str], Note], Timex | None]


class Role(Enum):
    """The part that a phrase plays when clock times are given their days."""

    DAY = auto()
    CLOCK = auto()
    OTHER = auto()


class Rule(NamedTuple):
    first_words: frozenset[str]
    pattern: re.Pattern[str]
    read: Reader
    role: Role


class Mention(NamedTuple):
    """A phrase at `note.text[start:end]`."""

    start: int
    end: int
    timex: Timex
    role: Role


def rule(
    first_words: Iterable[str], pattern: str, role: Role = Role.OTHER
) -> Callable[[Reader], Rule]:
    """Make a rule of a reader, which gives a match's meaning, or None for a look-alike.

    The pattern is tried on `note.text` wherever one of `first_words` starts. It must end at the
    end of a word and have no unbounded repeats.
    """
    compiled = re.compile(rf"(?:{pattern})(?!\w)")
    return lambda read: Rule(frozenset(first_words), compiled, read, role)


def word_list(spaced: str) -> list[str]:
    return spaced.split()


def any_of(words: Iterable[str]) -> str:
    """A pattern for one of the words, which prefers the longest."""
    return "(?:" + "|".join(sorted(words, key=lambda word: (-len(word), word))) + ")"


class Scanner:
    """Finds the leftmost, longest phrases. Of two equally long, the earlier rule wins."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._rules: dict[str, list[Rule]] = {}
        for each in rules:
            for word in each.first_words:
                for key in "0123456789" if word == DIGITS else [word]:
                    self._rules.setdefault(key, []).append(each)

    def scan(self, note: Note) -> Iterator[Mention]:
        covered = 0
        for word in _WORD_START.finditer(note.text):
            rules = self._rules.get(word[0])
            if rules and word.start() >= covered:
                mention = _longest(rules, note, word.start())
                if mention:
                    covered = mention.end
                    yield mention


def _longest(rules: list[Rule], note: Note, start: int) -> Mention | None:
    best = None
    for each in rules:
        match = each.pattern.match(note.text, start)
        if match and (best is None or match.end() > best.end):
            timex = each.read(match, note)
            if timex:
                best = Mention(start, match.end(), timex, each.role)
    return best
