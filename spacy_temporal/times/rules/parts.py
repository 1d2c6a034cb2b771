"""Counted parts of a year or a month: Q3 2021, the second week of May, the last Monday in June."""

import re
from calendar import monthrange

from ..names import FULL_YEAR, MONTHS, WEEKDAY, WEEKDAYS
from ..note import Note
from ..patterns import DIGITS, any_of
from ..scanner import Role, rule
from ..timex import Timex
from ..values import calendar_value
from ..years import read_year
from .named_dates import ANY_YEAR, NAMED_MONTH, read_month_year

_RANKS = {
    word: rank
    for rank, words in enumerate(("first 1st", "second 2nd", "third 3rd", "fourth 4th"))
    for word in words.split()
} | {"last": -1, "final": -1}
_RANK = rf"(?P<rank>{any_of(_RANKS)})"
_FIRST_WORDS = {DIGITS, *filter(str.isalpha, _RANKS)}
_MONTHS_IN = {"quarter": 3, "half": 6}


def _months(year: int, rank: int, size: int) -> Timex | None:
    first = rank % (12 // size) * size + 1
    if rank >= 12 // size:
        return None
    return Timex("DATE", calendar_value(year, first), calendar_value(year, first + size - 1))


@rule({"q"}, rf"q(?P<number>[1-4])(?:(?:[ /-]| of )(?P<year>{FULL_YEAR})| ?'(?P<short>\d\d))")
def numbered_quarter(match: re.Match[str], note: Note) -> Timex | None:
    year = read_year(match["year"] or match["short"], note, match.start())
    return _months(year, int(match["number"]) - 1, _MONTHS_IN["quarter"])


@rule(_FIRST_WORDS, rf"{_RANK} (?P<part>quarter|half) (?:of )?(?P<year>{FULL_YEAR})")
def part_of_year(match: re.Match[str], note: Note) -> Timex | None:
    return _months(int(match["year"]), _RANKS[match["rank"]], _MONTHS_IN[match["part"]])


@rule(
    _FIRST_WORDS,
    rf"{_RANK} (?:(?P<weekday>{WEEKDAY})|week) (?:of|in) {NAMED_MONTH}{ANY_YEAR}",
    Role.DAY,
)
def part_of_month(match: re.Match[str], note: Note) -> Timex:
    year, month = read_month_year(match, note, None), MONTHS[match["month"]]
    if year is None or calendar_value(year, month) is None:
        return Timex("DATE", None)
    (opens_on, length), rank = monthrange(year, month), _RANKS[match["rank"]]
    first = length - 6 if rank < 0 else 7 * rank + 1
    if match["weekday"]:
        day = first + (WEEKDAYS[match["weekday"]] - opens_on - first + 1) % 7
        return Timex("DATE", calendar_value(year, month, day))
    return Timex("DATE", calendar_value(year, month, first), calendar_value(year, month, first + 6))


RULES = (numbered_quarter, part_of_year, part_of_month)
