"""Helpers for writing patterns."""

import re
from collections.abc import Iterable

DIGITS = "0"  # Among a rule's first words, this stands for any number.


def word_list(spaced: str) -> list[str]:
    return spaced.split()


def any_of(words: Iterable[str]) -> str:
    """A pattern for one of the words, which prefers the longest."""
    return f"(?:{_trie(words)})"


def _trie(words: Iterable[str]) -> str:
    """Shared prefixes are written once, which matches much faster than a flat list."""
    tails: dict[str, list[str]] = {}
    for word in sorted(words, reverse=True):
        tails.setdefault(word[:1], []).append(word[1:])
    branches = [re.escape(first) + _trie(rest) if first else "" for first, rest in tails.items()]
    return branches[0] if len(branches) == 1 else "(?:" + "|".join(branches) + ")"
