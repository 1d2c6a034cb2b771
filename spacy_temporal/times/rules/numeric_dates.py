"""Dates in digits alone: 2021-03-04, 3/4/21, 03/2021, 2019."""

import re

from ..lookalikes import is_code, is_measurement
from ..names import FULL_YEAR, LEADING_WEEKDAY, WEEKDAYS
from ..note import Note
from ..scanner import DIGITS, Role, rule
from ..timex import Timex
from ..values import calendar_value
from ..years import infer_year, read_year

_YEAR_LAST = (
    r"(?P<first>\d\d?)(?P<mark>[/.-])(?P<second>\d\d?)(?P=mark)" rf"(?P<year>{FULL_YEAR}|\d\d)"
)
_ANY_YEAR_LAST = re.compile(rf"(?<!\w){_YEAR_LAST}(?!\w)")
_DATE_CUE = re.compile(r"\b(?:on|since|until|till|dated?|dob|dos|as of|service|for|from):? $")
_DAY_CUE = re.compile(r"\b(?:on|since|until|till|dated|as of|scheduled for) $")
_SERIES_LABEL = re.compile(
    r"\b(?:apgars?|scores?|gcs|scale|doses?|dosing|days|weeks|months|sizes?|grades?|levels?)"
    r"(?: of| were| was|:)? $"
)
_RATIO_LABEL = re.compile(
    r"\b(?:tit(?:er|re)s?|dilution|ratio|incidence|prevalence|risk)\b.{0,20}$"
)
_CHAIN_BEFORE = re.compile(r"(?<![\d/.])\d{1,4}-$|[a-z]-$")
_CHAIN_AFTER = re.compile(r"-\d{1,9}(?![\d/.:-])")
_YEAR_CUE = re.compile(
    r"(?:\b(?:in|since|during|until|till|circa|year|early|late|mid|dx|diagnosed"
    r"|(?:spring|summer|fall|autumn|winter|end|beginning|start|middle|as|year|half) of"
    r"|spring|summer|autumn|winter|[a-z]{2,20}(?:ectomy|otomy|plasty|scopy)|surgery|repair)[ -]"
    rf"|\b(?:in|since|from|between) (?:{FULL_YEAR}(?:,|,? (?:and|to|or|through)) ){{1,4}})$"
)
_WEAK_YEAR_CUE = re.compile(
    r"(?:\b(?:from|between|by|before|after|around|through|on|approximately) |\()$"
)
_PAIRED_YEAR = re.compile(rf" (?:to|and|through|until) ({FULL_YEAR})\b(?! ?[a-z]{{1,4}}/)")
_SCORED = re.compile(r" (?:pain|strength|power|murmur|scale)\b")
_SCALE_TOPS = (2, 3, 4, 5, 6, 10)
_UK_SHORTHAND = (7, 12, 52)


def prefers_day_first(note: Note) -> bool:
    """The order that most of the note's unambiguous numeric dates have, else its setting."""
    votes = 0
    for match in _ANY_YEAR_LAST.finditer(note.text):
        first, second = int(match["first"]), int(match["second"])
        if (first > 12) != (second > 12) and max(first, second) <= 31 and _is_date(match, note):
            votes += 1 if first > 12 else -1
    return votes > 0 if votes else note.day_first


def _month_and_day(match: re.Match[str], note: Note) -> tuple[int, int]:
    first, second = int(match["first"]), int(match["second"])
    day_first = first > 12 or (note.day_first and second <= 12)
    return (second, first) if day_first else (first, second)


def _is_date(match: re.Match[str], note: Note) -> bool:
    start, end = match.span()
    smaller, larger = sorted((int(match["first"]), int(match["second"])))
    if smaller == 0 or larger > 39 or is_code(match, note):
        return False
    if match["mark"] == "-" and (
        note.before(_CHAIN_BEFORE, start) or note.after(_CHAIN_AFTER, end)
    ):
        return False
    if len(match["year"]) == 4:
        return True
    if smaller > 12 or larger > 31 or is_measurement(match, note):
        return False
    if note.before(_SERIES_LABEL, start):
        return False
    is_padded = len(match["first"]) == len(match["second"]) == 2
    return match["mark"] == "/" or is_padded or bool(note.before(_DATE_CUE, start))


@rule({DIGITS, *WEEKDAYS}, LEADING_WEEKDAY + _YEAR_LAST, Role.DAY)
def year_last(match: re.Match[str], note: Note) -> Timex | None:
    if not _is_date(match, note):
        return None
    year = read_year(match["year"], note, match.start())
    return Timex("DATE", calendar_value(year, *_month_and_day(match, note)))


@rule(
    {DIGITS, *WEEKDAYS},
    rf"{LEADING_WEEKDAY}(?P<year>{FULL_YEAR})(?P<mark>[/.-])(?P<month>[01]?\d)(?P=mark)"
    r"(?P<day>[0-3]?\d)",
    Role.DAY,
)
def year_first(match: re.Match[str], note: Note) -> Timex | None:
    if is_code(match, note) or note.after(_CHAIN_AFTER, match.end()):
        return None
    return Timex("DATE", calendar_value(*map(int, match.group("year", "month", "day"))))


@rule(
    {DIGITS},
    r"(\d{4})-(\d\d)-(\d\d)t((?:[01]\d|2[0-3]):[0-5]\d)(:[0-5]\d)?(?:\.\d{1,9})?"
    r"(?:z|[+-]\d\d:?\d\d)?",
)
def timestamp(match: re.Match[str], note: Note) -> Timex:
    day = calendar_value(*map(int, match.group(1, 2, 3)))
    return Timex("TIME", day and f"{day}T{match[4]}{match[5] or ''}")


@rule({DIGITS}, rf"(?P<month>0?[1-9]|1[0-2])/(?P<year>{FULL_YEAR})")
def month_and_year(match: re.Match[str], note: Note) -> Timex | None:
    if is_code(match, note) or is_measurement(match, note):
        return None
    if note.before(_RATIO_LABEL, match.start()):
        return None
    return Timex("DATE", calendar_value(int(match["year"]), int(match["month"])))


@rule({DIGITS}, rf"(?P<year>{FULL_YEAR})-(?P<month>0[1-9]|1[0-2])(?!-\d)")
def year_and_month(match: re.Match[str], note: Note) -> Timex | None:
    if is_code(match, note) or note.before(_CHAIN_BEFORE, match.start()):
        return None
    if int(match["month"]) == (int(match["year"]) + 1) % 100:  # "2010-11" may be two years.
        return Timex("DATE", None)
    return Timex("DATE", calendar_value(int(match["year"]), int(match["month"])))


@rule({DIGITS}, r"(?P<first>\d\d?)/(?P<second>\d\d?)", Role.DAY)
def without_year(match: re.Match[str], note: Note) -> Timex | None:
    """Most such pairs are scores or fractions, so only "on 3/15" and the like are dates."""
    month, day = _month_and_day(match, note)
    if not calendar_value(2000, month, day) or not note.before(_DAY_CUE, match.start()):
        return None
    if is_code(match, note) or is_measurement(match, note):
        return None
    if note.after(_SCORED, match.end()):
        return None
    first, second = int(match["first"]), int(match["second"])
    is_fraction = second in _UK_SHORTHAND or (first <= second and second in _SCALE_TOPS)
    is_after_on = note.text.endswith("on ", 0, match.start())
    if is_fraction and match[0][0] != "0" and (second <= 4 or not is_after_on):
        return None
    year = infer_year(note, match.span(), month, day)
    return Timex("DATE", None if year is None else calendar_value(year, month, day))


@rule({DIGITS}, rf"(?P<year>{FULL_YEAR})(?:(?: ?- ?|/)(?P<end>{FULL_YEAR}))?")
def bare_year(match: re.Match[str], note: Note) -> Timex | None:
    start, end = match.span()
    if match["end"] and match["end"] <= match["year"]:
        return None
    paired = note.after(_PAIRED_YEAR, end)
    if is_code(match, note) or is_measurement(paired or match, note):
        return None
    if not note.before(_YEAR_CUE, start):
        if not match["end"] and not note.before(_WEAK_YEAR_CUE, start):
            return None
        # Doses and counts tend to be round, so a round number needs a second, unround year.
        years = (match["year"], match["end"] or (paired[1] if paired else match["year"]))
        if all(int(year) % 50 == 0 for year in years) or int(years[1]) > 2050:
            return None
    return Timex("DATE", match["year"], match["end"])


@rule({DIGITS}, r"(?:19|20)\d0'?s")
def decade(match: re.Match[str], note: Note) -> Timex:
    return Timex("DATE", None)


RULES = (
    year_last,
    year_first,
    timestamp,
    month_and_year,
    year_and_month,
    without_year,
    bare_year,
    decade,
)
