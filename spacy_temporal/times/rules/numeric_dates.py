"""Dates in digits alone: 2021-03-04, 3/4/21, 03/2021, 2019."""

import re
from collections.abc import Iterator

from ..lookalikes import is_code, is_measurement
from ..names import FULL_YEAR, LEADING_WEEKDAY, SHIFTED_YEAR, WEEKDAYS
from ..note import Note
from ..patterns import DIGITS
from ..scanner import Role, rule
from ..timex import Timex
from ..values import calendar_value
from ..years import read_year

_YEAR_LAST = (
    # Only a full year vouches for a date with gaps, such as a line break after a slash.
    rf"(?P<first>\d\d?)(?P<gaps>(?= ?[/-] ?\d\d? ?[/-] ?{FULL_YEAR}))?(?(gaps) ?)(?P<mark>[/.-])"
    rf"(?(gaps) ?)(?P<second>\d\d?)(?(gaps) ?)(?P=mark)(?(gaps) ?)(?P<year>{SHIFTED_YEAR}|\d\d)"
)
_ANY_YEAR_LAST = re.compile(rf"(?<!\w){_YEAR_LAST}(?!\w)")
_THREE_PARTS = re.compile(r"[/.-]\d\d?[/.-]\d\d")
_PAIR = re.compile(
    r"(?P<cue>\b(?:on|since|until|till|admitted|started|stopped|seen) )?(?<![\w/.])"
    r"(?P<first>\d\d?)/(?P<second>\d\d?)(?![\d/]|\.\d)"
)
_WEAK_VOTE = 0.25
_DATE_CUE = re.compile(
    r"\b(?:on|since|until|till|dated?|dob|dos|as of|service|for"
    r"|from|to|seen|admitted|discharged|lmp):? $"
)
_SERIES_LABEL = re.compile(
    r"\b(?:apgars?|scores?|gcs|scale|doses?|dosing|days|weeks|months|sizes?|grades?|levels?)"
    r"(?: of| were| was|:)? $"
)
_RATIO_LABEL = re.compile(
    r"\b(?:tit(?:er|re)s?|dilution|ratio|incidence|prevalence|risk)\b.{0,20}$"
)
_CHAIN_BEFORE = re.compile(r"(?<![\d/.])\d{1,4}-$|[a-z]-$")
_CHAIN_AFTER = re.compile(r"-\d{1,9}(?![\d/.:-])")


def prefers_day_first(note: Note) -> bool:
    """The order that most of the note's unambiguous numeric dates have, else its setting.

    A date that is the note's own in one order only is unambiguous too.
    """
    votes = 0.0
    today = note.today and (note.today.month, note.today.day)
    for match in _ANY_YEAR_LAST.finditer(note.text) if _THREE_PARTS.search(note.text) else ():
        pair = first, second = int(match["first"]), int(match["second"])
        if (first > 12) != (second > 12) and max(pair) <= 31:
            votes += (1 if first > 12 else -1) * (1 if _is_date(match, note) else _WEAK_VOTE)
        elif note.today and str(note.today.year).endswith(match["year"]):
            votes += (pair[::-1] == today) - (pair == today)
    votes = votes or round(sum(_votes_of_short_dates(note)))
    return votes > 0 if votes else note.day_first


def _votes_of_short_dates(note: Note) -> Iterator[float]:
    """A pair such as 14/9 counts after "on", and for half where its month is about the note's."""
    for match in _PAIR.finditer(note.text):
        month, day = sorted((int(match["first"]), int(match["second"])))
        if 0 < month <= 12 < day <= 31:
            is_near = note.today and (note.today.month - month) % 12 in (0, 1, 11)
            weight = 1 if match["cue"] else 0.5 if is_near and match["second"] != "24" else 0
            yield weight if int(match["first"]) == day else -weight


def month_and_day(match: re.Match[str], note: Note) -> tuple[int, int]:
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
    return Timex("DATE", calendar_value(year, *month_and_day(match, note)))


@rule(
    {DIGITS, *WEEKDAYS},
    rf"{LEADING_WEEKDAY}(?P<year>{SHIFTED_YEAR})(?P<mark>[/.-])(?P<month>[01]?\d)(?P=mark)"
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


@rule({DIGITS}, rf"(?P<month>0?[1-9](?=/)|0[1-9]|1[0-2])[/.-](?P<year>{FULL_YEAR})")
def month_and_year(match: re.Match[str], note: Note) -> Timex | None:
    if is_code(match, note) or is_measurement(match, note):
        return None
    if note.before(_RATIO_LABEL, match.start()) or note.before(_CHAIN_BEFORE, match.start()):
        return None
    return Timex("DATE", calendar_value(int(match["year"]), int(match["month"])))


@rule({DIGITS}, rf"(?P<year>{FULL_YEAR})[/-](?P<month>0[1-9]|1[0-2])(?!-\d)")
def year_and_month(match: re.Match[str], note: Note) -> Timex | None:
    if is_code(match, note) or note.before(_CHAIN_BEFORE, match.start()):
        return None
    if int(match["month"]) == (int(match["year"]) + 1) % 100:  # "2010-11" may be two years.
        return Timex("DATE", None)
    return Timex("DATE", calendar_value(int(match["year"]), int(match["month"])))


@rule({DIGITS}, rf"(?P<year>{FULL_YEAR})(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)", Role.DAY)
def unbroken(match: re.Match[str], note: Note) -> Timex | None:
    if not note.before(_DATE_CUE, match.start()):
        return None
    return Timex("DATE", calendar_value(*map(int, match.group("year", "month", "day"))))


RULES = (year_last, year_first, timestamp, month_and_year, year_and_month, unbroken)
