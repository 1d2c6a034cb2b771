"""Amounts of time as text: "3 days", "two to three weeks", "an hour and a half", "a few months"."""

import re
from fractions import Fraction
from typing import NamedTuple

from ..lexicons import word_list
from .lengths import SMALLER_UNIT, Length
from .note import NoteText
from .timex import LENGTH, Position, Timex
from .words import INTEGER, NUMBER, NUMBER_WORDS, any_of, read_number

_ABBREVIATIONS = {
    "year": "yr yrs y",
    "month": "mo mos mth mths mnth mnths mon mons m /12",
    "week": "wk wks w /52",
    "day": "d dy dys night nights /7",
    "hour": "hr hrs h /24",
    "minute": "min mins /60",
    "second": "sec secs s",
}
UNITS = {
    spelling: Length(Fraction(1), unit)
    for unit, abbreviations in _ABBREVIATIONS.items()
    for spelling in (unit, unit + "s", *abbreviations.split())
} | {
    "fortnight": Length(Fraction(2), "week"),
    "fortnights": Length(Fraction(2), "week"),
    "decade": Length(Fraction(10), "year"),
    "decades": Length(Fraction(10), "year"),
}
_ANY_UNIT = any_of(UNITS)
UNIT = any_of(word for word in UNITS if word[0] != "/" and word not in ("m", "mon", "s"))
SINGULAR_UNIT = "(?:minute|hour|day|week|fortnight|month|year|decade)"
PLURAL_UNITS = frozenset(word_list("plural_units"))

VAGUE = r"(?:(?:a )?(?:few|couple(?: of)?)|several|many|some|multiple|numerous|a number of)"
_VAGUE_WORDS = word_list("vague_amounts")
_FILLER = r"(?:(?:more|further|additional|consecutive|straight|full|whole|postoperative) )?"


def _spellings(unit: str) -> list[str]:
    return [
        word
        for word, length in UNITS.items()
        if length == Length(Fraction(1), unit) and word[0] != "/"
    ]


# Only the next smaller unit continues an amount: "2 years and 3 months", "1 h 30 min".
_CONTINUED = "|".join(
    rf"{any_of(_spellings(unit))}(?:,? |, ?and | and )?{INTEGER} ?{any_of(_spellings(smaller))}\b"
    for unit, (_, smaller) in SMALLER_UNIT.items()
)

QUANTITY_WORDS = NUMBER_WORDS | {"an", "another", "half", *_VAGUE_WORDS}
QUANTITY = (
    rf"(?:(?P<between>(?<=between ))?(?P<low>{NUMBER})"
    rf"(?:(?: ?- ?|-?[ -](?:to|or|(?(between)and|to))[ -])(?P<high>{NUMBER}))?"
    r"(?: \(\d{1,3}\))?(?P<plus>\+)?(?: ?- ?| )?"
    rf"|(?P<vague>{VAGUE})[ -](?=[a-z]{{2}})(?!night\b)"
    rf"|(?:(?P<half>(?:a )?half(?: an?)?)|an?|another)[ -](?={SINGULAR_UNIT}\b))"
    rf"{_FILLER}(?P<continued>(?={_CONTINUED}))?(?P<unit>{_ANY_UNIT})"
    rf"(?(continued)(?:,? |, ?and | and )?(?P<rest>{INTEGER}) ?{_ANY_UNIT}"
    r"|(?:(?P<and_half> and (?:a )?half(?! an? ))|(?P<or_two> or two))?)"
)


# How many units a vague word may mean.
_REACH = {"couple": (1.5, 4.0), "few": (2.0, 6.0), "several": (2.0, 10.0)}
_MANY = (2.0, 60.0)
_MANY_TIMES = 10
_BOUND = re.compile(
    r"(?:\b(?:(?P<more>more than|over|at least|greater than)|less than|under|up to) "
    r"|(?:(?P<above>>)|<)=? ?)$"
)


class Quantity(NamedTuple):
    """A length or a range of lengths. Where the text is vague, `reach` bounds it, in units."""

    unit: str
    low: Length | None
    high: Length | None = None
    reach: tuple[float, float] = _MANY

    def days(self) -> tuple[float, float]:
        if self.low:
            return self.low.days(), (self.high or self.low).days()
        size = UNITS[self.unit].days()
        return self.reach[0] * size, self.reach[1] * size

    def times(self, sign: int) -> "Quantity":
        if sign > 0:
            return self
        if self.low is None:
            return self._replace(reach=(-self.reach[1], -self.reach[0]))
        if self.high is None:
            return self._replace(low=self.low.times(-1))
        return self._replace(low=self.high.times(-1), high=self.low.times(-1))

    def timex(self, type_: str) -> Timex:
        if self.low is None:
            return Timex(type_, None, bounds=(Position(LENGTH, *self.days()),))
        return Timex(type_, self.low.iso(), self.high and self.high.iso())


def some(word: str, reach: tuple[float, float] = _MANY) -> Quantity:
    """An unknown number of the unit that `word` spells."""
    size, unit = UNITS[word]
    return Quantity(unit, None, reach=(reach[0] * float(size), reach[1] * float(size)))


def bounded(quantity: Quantity, note: NoteText, start: int) -> Quantity:
    """After "more than" or "less than", the quantity is only a bound."""
    bound = note.before(_BOUND, start)
    if bound is None or quantity.low is None:
        return quantity
    amount = float(quantity.low.amount)
    is_more = bound["more"] or bound["above"]
    return Quantity(
        quantity.low.unit, None, reach=(amount, amount * _MANY_TIMES) if is_more else (0, amount)
    )


def read_quantity(match: re.Match[str]) -> Quantity:
    """The quantity in a match of a pattern that contains QUANTITY."""
    unit = UNITS[match["unit"]]
    if match["vague"]:
        reach = next((_REACH[word] for word in match["vague"].split() if word in _REACH), _MANY)
        return some(match["unit"], reach)
    if match["plus"]:
        least = float(read_number(match["low"]))
        return some(match["unit"], (least, least * _MANY_TIMES))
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
