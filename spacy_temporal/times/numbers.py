"""Numbers in digits and in words."""

import re
from fractions import Fraction

from .patterns import DIGITS, any_of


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
