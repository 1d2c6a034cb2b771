"""Amounts of time as text: "3 days", "two to three weeks", "an hour and a half", "a few months"."""

import re
from fractions import Fraction
from typing import NamedTuple

from .lengths import SMALLER_UNIT, Length
from .numbers import INTEGER, NUMBER, NUMBER_WORDS, read_number
from .scanner import any_of, word_list
from .timex import Timex

_ABBREVIATIONS = {
    "year": "yr yrs y",
    "month": "mo mos mth mths mnth mnths",
    "week": "wk wks w",
    "day": "d night nights",
    "hour": "hr hrs h",
    "minute": "min mins",
    "second": "sec secs",
}
UNITS = {
    spelling: Length(Fraction(1), unit)
    for unit, abbreviations in _ABBREVIATIONS.items()
    for spelling in (unit, unit + "s", *abbreviations.split())
} | {
    "fortnight": Length(Fraction(2), "week"),
    "decade": Length(Fraction(10), "year"),
    "decades": Length(Fraction(10), "year"),
}
UNIT = any_of(UNITS)
SINGULAR_UNIT = "(?:minute|hour|day|week|fortnight|month|year|decade)"
PLURAL_UNITS = frozenset(word_list("seconds minutes hours days weeks months years decades"))

VAGUE = r"(?:(?:a )?(?:few|couple(?: of)?)|several|many|some|multiple|numerous|a number of)"
_VAGUE_WORDS = word_list("a few couple several many some multiple numerous")
_FILLER = r"(?:(?:more|further|additional|consecutive|straight|full|whole) )?"


def _spellings(unit: str) -> list[str]:
    return [word for word, length in UNITS.items() if length == Length(Fraction(1), unit)]


# Only the next smaller unit continues an amount: "2 years and 3 months", "1 h 30 min".
_CONTINUED = "|".join(
    rf"{any_of(_spellings(unit))}(?: and)? {INTEGER} ?{any_of(_spellings(smaller))}\b"
    for unit, (_, smaller) in SMALLER_UNIT.items()
)

QUANTITY_WORDS = NUMBER_WORDS | {"an", "half", *_VAGUE_WORDS}
QUANTITY = (
    rf"(?:(?P<low>{NUMBER})(?:(?: ?- ?|-?[ -](?:to|or)[ -])(?P<high>{NUMBER}))?"
    r"(?P<plus>\+)?(?: ?- ?| )?"
    rf"|(?P<vague>{VAGUE})[ -](?=[a-z]{{2}})(?!night\b)"
    rf"|(?:(?P<half>(?:a )?half(?: an?)?)|an?)[ -](?={SINGULAR_UNIT}\b))"
    rf"{_FILLER}(?P<continued>(?={_CONTINUED}))?(?P<unit>{UNIT})"
    rf"(?(continued)(?: and)? (?P<rest>{INTEGER}) ?{UNIT}"
    r"|(?:(?P<and_half> and (?:a )?half(?! an? ))|(?P<or_two> or two))?)"
)


class Quantity(NamedTuple):
    """A length or a range of lengths. `low` is None where the text is vague."""

    unit: str
    low: Length | None
    high: Length | None = None

    def timex(self, type_: str) -> Timex:
        return Timex(type_, self.low and self.low.iso(), self.high and self.high.iso())


def read_quantity(match: re.Match[str]) -> Quantity:
    """The quantity in a match of a pattern that contains QUANTITY."""
    unit = UNITS[match["unit"]]
    if match["vague"] or match["plus"]:
        return Quantity(unit.unit, None)
    if match["half"]:
        half = unit.times(Fraction(1, 2))
        return Quantity(unit.unit, half.whole() or half)
    amount = read_number(match["low"]) if match["low"] else Fraction(1)
    low = unit.times(amount + Fraction(1, 2) if match["and_half"] else amount)
    if match["high"] or match["or_two"]:
        high = unit.times(read_number(match["high"] or "two"))
        return Quantity(unit.unit, low, high) if low < high else Quantity(unit.unit, None)
    if match["rest"]:
        smaller = low.in_smaller_unit()
        total = Length(smaller.amount + read_number(match["rest"]), smaller.unit)
        return Quantity(total.unit, total)
    return Quantity(unit.unit, low)
