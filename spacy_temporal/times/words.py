"""Numbers, months, weekdays and parts of the day, as words and as patterns."""

import re
from collections.abc import Iterable
from fractions import Fraction

from ..lexicons import word_list

DIGITS = "0"  # Among a rule's first words, this stands for any number.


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


def _numbered(words: str, first: int, step: int = 1) -> dict[str, int]:
    return {word: first + index * step for index, word in enumerate(words.split())}


_ONES = _numbered("one two three four five six seven eight nine", 1)
_TEENS = _numbered(
    "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10
)
_TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_ORDINAL_ONES = _numbered("first second third fourth fifth sixth seventh eighth ninth", 1)
_ORDINALS = {
    **_ORDINAL_ONES,
    **_numbered("tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth", 10),
    **_numbered("seventeenth eighteenth nineteenth twentieth", 17),
    "thirtieth": 30,
}
_WORD_VALUES = _ONES | _TEENS | _TENS | _ORDINALS
_FRACTIONS = {
    "1/2": Fraction(1, 2),
    "\u00bd": Fraction(1, 2),
    "half": Fraction(1, 2),
}

NUMBER_WORDS = frozenset({DIGITS, *_ONES, *_TEENS, *_TENS})
ORDINAL_WORDS = frozenset({DIGITS, *_ORDINALS, *_TENS})

_BELOW_HUNDRED = rf"(?:{any_of(_TENS)}(?:[ -]{any_of(_ONES)})?|{any_of(_ONES | _TEENS)})"
_IN_WORDS = rf"(?:{any_of(_ONES)} hundred(?: (?:and )?{_BELOW_HUNDRED})?|{_BELOW_HUNDRED})"
_HALF = r"(?:[ -]and[ -](?:a|one)[ -]half|[ -]1/2| ?\u00bd)"
INTEGER = rf"(?:\d{{1,3}}|{_IN_WORDS})"
NUMBER = rf"(?:1/2|\d{{1,4}}\.\d{{1,2}}|(?:\d{{1,4}}|{_IN_WORDS}){_HALF}?)"
ORDINAL_IN_WORDS = rf"(?:{any_of(_TENS)}[ -]{any_of(_ORDINAL_ONES)}|{any_of(_ORDINALS)})"
ORDINAL = rf"(?:\d{{1,3}}(?:st|nd|rd|th)|{ORDINAL_IN_WORDS})"

_PART = re.compile(r"1/2|\u00bd|\d+(?:\.\d+)?|[a-z]+")


def read_number(phrase: str) -> Fraction:
    """The value of a phrase that matches NUMBER or ORDINAL."""
    total = Fraction(0)
    for part in _PART.findall(phrase.replace("one half", "half").replace("one-half", "half")):
        if part in _FRACTIONS:
            total += _FRACTIONS[part]
        elif part == "hundred":
            total *= 100
        else:
            total += Fraction(part) if part[0].isdigit() else _WORD_VALUES.get(part, 0)
    return total


_MONTH_NAMES = word_list("months")
FULL_MONTHS = frozenset(_MONTH_NAMES)
MONTHS = {
    spelling: number for number, name in enumerate(_MONTH_NAMES, 1) for spelling in (name, name[:3])
} | {"sept": 9, "janurary": 1, "febuary": 2, "feburary": 2}
MONTH = rf"{any_of(MONTHS)}(?![a-z])"

FULL_WEEKDAYS = word_list("weekdays")
WEEKDAYS = {
    spelling: number for number, name in enumerate(FULL_WEEKDAYS) for spelling in (name, name[:3])
} | {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}
WEEKDAY = any_of(WEEKDAYS)
# The weekday adds nothing to the date that follows it.
LEADING_WEEKDAY = rf"(?:{WEEKDAY}\.?,? (?:the )?)?"

DAY_PART = "(?:morning|afternoon|evening|night)"
FULL_YEAR = r"(?:19|20)\d\d"
# De-identification shifts dates into the next centuries. Only a whole date can be told by that.
SHIFTED_YEAR = r"(?:19|2[0-2])\d\d"
