"""A notation for lists of phrases: `no (sign|signs) of, ruled out (for|)`."""

import re
from itertools import product

_CHOICE = re.compile(r"\(([^()]*)\)")


def phrases(listed: str) -> frozenset[str]:
    """Every phrase of a comma-separated list, with each bracket's choices spelled out."""
    found: set[str] = set()
    for pattern in listed.split(","):
        parts = _CHOICE.split(pattern)
        choices = [part.split("|") if odd % 2 else [part] for odd, part in enumerate(parts)]
        found.update(" ".join("".join(choice).split()) for choice in product(*choices))
    return frozenset(found - {""})


def words(listed: str) -> frozenset[str]:
    """The same for single words, parted by white space."""
    return phrases(",".join(listed.split()))
