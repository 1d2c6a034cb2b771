"""An event's name, and what two names have in common."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..lexicons import Concept, concept_of, families_of, spelling_key
from ..reasoning.link import Mention
from .event import ALLERGY, ENCOUNTER, MEDICATION, OCCURRED, TEST, Event
from .reading import KINDS

_SIDES = {
    **dict.fromkeys(("left", "l", "lt", "lle", "lue", "lll", "lul", "llq", "luq", "os"), "left"),
    **dict.fromkeys(("right", "r", "rt", "rle", "rue", "rll", "rul", "rml", "rlq", "ruq"), "right"),
}
_EDGES = re.compile(r"\A(?:[^\w(]+|(?:the|an?|his|her) )+|[^\w)+%']+\Z| \+\Z", re.IGNORECASE)
# The first half of "w/", "s/p" or "d/t", which the tokenizer splits.
_CUT_SHORTHAND = re.compile(r"(?<=\w) [wsd]/\Z")
_SMALL_WORDS = frozenset({"of", "the", "and", "with", "to", "in", "on", "a", "s"})
_FILLER = ("filler", "filler")
_STEM = 5
_LONGEST_ABBREVIATION, _LONGEST_TEST_NAME = 5, 2


class Name(NamedTuple):
    key: str
    words: frozenset[str]
    stems: frozenset[str]
    initials: str
    side: str | None
    concept: Concept | None


@lru_cache(maxsize=4096)
def _split_name(text: str) -> tuple[str, tuple[str, ...], str | None]:
    """Its spelling, its telling words, and its side."""
    key = spelling_key(text)
    words = [word for word in key.split() if word not in _SMALL_WORDS]
    # On its own, "RT" is radiotherapy.
    sides = {_SIDES[word] for word in words if word in _SIDES} if len(words) > 1 else set()
    rest = tuple(word for word in words if not (sides and word in _SIDES))
    return key, rest, sides.pop() if len(sides) == 1 else None


def known_concept(text: str, kind: str) -> Concept | None:
    key, rest, _ = _split_name(text)
    return concept_of(key, kind) or concept_of(" ".join(rest), kind)


@lru_cache(maxsize=4096)
def read_name(text: str, kind: str) -> Name:
    (key, rest, side), concept = _split_name(text), known_concept(text, kind)
    # The lexicon's words join the name's own, so that "acute CHF" meets "heart failure".
    parts = [concept] if concept else [concept_of(word, kind) for word in rest]
    known = [word for part in parts if part for word in spelling_key(part.name).split()]
    return Name(
        key,
        frozenset(rest),
        frozenset(word[:_STEM] for word in [*rest, *known] if word not in _SMALL_WORDS),
        "".join(word[0] for word in rest),
        side,
        concept,
    )


def whole_names(text: str, found: Iterable[tuple[Mention, int]]) -> list[Mention]:
    """Join the pieces of one name, as "grade IV" and "encephalopathy". Each comes with its kind."""
    names: list[Mention] = []
    last_kind = None
    for (start, end), kind in found:
        if cut := _CUT_SHORTHAND.search(text, start, end + 1):
            end = min(end, cut.start())
        if names and kind == last_kind and text[names[-1][1] : start] == " ":
            # A list may have lost its commas.
            pieces = text[slice(*names[-1])], text[start:end]
            if not known_concept(pieces[0], KINDS[kind]) or known_concept(
                " ".join(pieces), KINDS[kind]
            ):
                start = names.pop()[0]
        names.append((start, end))
        last_kind = kind
    return names


def names_nothing(name: str) -> bool:
    """Whether it is only a side, a part of the body or a small word, as in "the left knee"."""
    words = [word for word in spelling_key(name).split() if word not in _SIDES]
    return all(word.isdigit() or _FILLER in families_of(word) for word in words)


def is_death(event: Event) -> bool:
    return (event.kind, event.status, event.name) == (ENCOUNTER, OCCURRED, "death")


def trigrams(key: str) -> frozenset[str]:
    return frozenset(f" {key} "[i : i + 3] for i in range(len(key)))


def name_event(texts: Sequence[str], kind: str) -> str:
    """The fullest of the note's own names. A lone brand or abbreviation is spelled out."""
    names = Counter(_tidied(text) or text for text in texts)
    stems = Counter(stem for text in texts for stem in read_name(text, kind).stems)

    def merit(text: str) -> tuple[float, int]:
        name = read_name(text, kind)
        is_standard = name.concept is not None and name.key == spelling_key(name.concept.name)
        is_short = len(name.key) <= _LONGEST_ABBREVIATION and not is_standard
        if kind in (MEDICATION, ALLERGY):
            return 2 * is_standard + (name.concept is not None) - is_short / 2, names[text]
        # Words that several mentions share say what it is, and one's own say it exactly.
        shared = sum(stems[stem] > 1 for stem in name.stems)
        said = min(len(name.words), 4) / 2 + min(shared, 2) / 2
        return said + (name.concept is not None) + is_standard / 2 - 1.5 * is_short, names[text]

    best = max(names, key=merit) if len(names) > 1 else next(iter(names))
    name = read_name(best, kind)
    concept = name.concept if name.side is None else None
    if concept and concept.is_shorthand(name.key):
        if not name.words.isdisjoint(spelling_key(concept.name).split()):
            return concept.name
        # Nobody says "magnetic resonance imaging".
        if kind != TEST or len(concept.name.split()) <= _LONGEST_TEST_NAME:
            return f"{concept.name} ({best})"
    elif concept and (
        kind == ENCOUNTER or name.key.endswith("ed") or best.lower() == concept.name.lower()
    ):
        return concept.name
    is_abbreviation = best.isupper() and len(name.key) <= _LONGEST_ABBREVIATION
    return best if is_abbreviation else _in_plain_case(best)


def _tidied(text: str) -> str:
    if text.count("(") != text.count(")"):
        text = text.replace("(", " ").replace(")", " ")
    return _EDGES.sub("", " ".join(text.split()))


def _in_plain_case(text: str) -> str:
    """Without the capitals of a sentence's start or of a template. Abbreviations keep theirs."""

    # In a name that is all capitals, only the shortest words can be told for abbreviations.
    longest = 3 if text.isupper() else _LONGEST_ABBREVIATION

    def plain(word: re.Match[str]) -> str:
        is_word = len(word[0]) > longest if word[0].isupper() else word[0].istitle()
        is_eponym = text.startswith(("'s", "’s"), word.end())
        return word[0].lower() if is_word and not is_eponym else word[0]

    return re.sub(r"[^\W\d]+", plain, text)
