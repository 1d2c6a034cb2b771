"""Dates that name their month: 3 March 2021, 02-May-2014, last June, the second week of May."""

import re
from calendar import monthrange

from ...lexicons import word_list
from ..lookalikes import is_measurement, starts_inside_number
from ..note import NoteText
from ..quantities import UNIT
from ..scanner import Grain, rule
from ..timex import Timex, calendar_value
from ..words import (
    DIGITS,
    FULL_MONTHS,
    FULL_YEAR,
    LEADING_WEEKDAY,
    MONTH,
    MONTHS,
    ORDINAL_IN_WORDS,
    ORDINAL_WORDS,
    WEEKDAY,
    WEEKDAYS,
    any_of,
    read_number,
)
from ..years import infer_year, read_year, shared_year

_DAY = rf"(?:[0-3]?\d(?:st|nd|rd|th)?|{ORDINAL_IN_WORDS})"
_DAYS = (
    rf"(?P<between>(?<=between ))?(?P<day>{_DAY})(?:(?: ?- ?| (?:to|through|until|"
    rf"(?(between)and|to)) (?:the )?)(?P<last_day>{_DAY}))?"
)
NAMED_MONTH = rf"(?P<month>{MONTH})"
_NOT_A_DOSE = r"(?! ?(?:mg|mcg|ml|units?|iu|hours|hrs|h)\b)"
_YEAR = (
    rf"(?:\.?(?:, ?| of | |(?='))(?:(?P<year>{FULL_YEAR}|"
    rf"(?<=, )2[12]\d\d){_NOT_A_DOSE}|'(?P<short_year>\d\d)))"
)
_RELATIVE_YEAR = r"(?:,? (?:of )?(?:last|this|next|that|the (?:same|following|previous|next)) year)"
_NUMBER_ENDS = r"(?![.:/]\d)"

MONTH_CUE = re.compile(
    r"\b(?:in|on|since|until|till|from|to|by|during|through|between|of|for|before|after|around"
    r"|early|late|mid|dated?)(?: the)?:?[ -]$"
)
_ITEM_NUMBER = re.compile(r"(?:(?<=\. )\d\d?[.)]|\d\d?\)) ")
_VERB_FOLLOWS = re.compile(r" (?:be|have|not|also|need|help|cause|take|require|[a-z]{3,12}ly)\b")
OTHER_MEANING = frozenset(word_list("ambiguous_months"))


def is_month(match: re.Match[str], note: NoteText) -> bool:
    """Whether a month's name with no year is a month."""
    if match["month"] not in OTHER_MEANING:
        return True
    written = note.cased[match.start("month") : match.end("month")]
    if match["month"] == "may" and note.after(_VERB_FOLLOWS, match.end("month")):
        return False
    if written.istitle() or note.before(MONTH_CUE, match.start()):
        return True
    has_day = match.groupdict().get("day")
    is_ordinal = has_day and not has_day.isdigit()
    return bool(is_ordinal or (has_day and note.in_capitals(*match.span("month"))))


def read_month_year(match: re.Match[str], note: NoteText, day: int | None) -> int | None:
    if digits := match["year"] or match["short_year"]:
        return read_year(digits, note, match.start())
    end = match.start("relative") if match["relative"] else match.end()
    return infer_year(note, (match.start(), end), MONTHS[match["month"]], day)


def _read_days(match: re.Match[str], note: NoteText) -> Timex | None:
    if not (match["year"] or match["short_year"]):
        if not is_month(match, note) or is_measurement(match, note):
            return None
        if not 1 <= read_number(match["day"]) <= 31:
            return None
    month, day = MONTHS[match["month"]], int(read_number(match["day"]))
    last_day = int(read_number(match["last_day"])) if match["last_day"] else None
    year = read_month_year(match, note, day)
    if last_day is not None and last_day <= day:
        return None
    if year is None:
        return Timex("DATE", None)
    value = calendar_value(year, month, day)
    return Timex(
        "DATE", value, calendar_value(year, month, last_day) if value and last_day else None
    )


ANY_YEAR = rf"(?:{_YEAR}|(?P<relative>{_RELATIVE_YEAR}))?"


@rule(
    {*ORDINAL_WORDS, *WEEKDAYS},
    (
        rf"{LEADING_WEEKDAY}{_DAYS}(?: (?:day )?of |[ -]|\. |(?<=\d)"
        rf"|(?<=\d[a-z]{{2}})){NAMED_MONTH}{ANY_YEAR}"
    ),
    Grain.DAY,
)
def day_then_month(match: re.Match[str], note: NoteText) -> Timex | None:
    return None if starts_inside_number(match, note) else _read_days(match, note)


@rule(
    {*MONTHS, *WEEKDAYS},
    (
        rf"{LEADING_WEEKDAY}{NAMED_MONTH}(?:\.? ?|-)(?:the )?{_DAYS}{_NUMBER_ENDS}"
        rf"(?(last_day)(?! {UNIT}\b| ?[ap]m\b)){ANY_YEAR}"
    ),
    Grain.DAY,
)
def month_then_day(match: re.Match[str], note: NoteText) -> Timex | None:
    # A line may end in a month, and the next open with the number of its item.
    is_item = "\n" in note.cased[match.end("month") : match.start("day")] and note.after(
        _ITEM_NUMBER, match.start("day")
    )
    return None if is_item else _read_days(match, note)


def _read_compact(match: re.Match[str], note: NoteText) -> Timex | None:
    if len(match["year"]) == 2 and is_measurement(match, note):
        return None
    year = read_year(match["year"], note, match.start())
    return Timex("DATE", calendar_value(year, MONTHS[match["month"]], int(match["day"])))


_COMPACT_YEAR = rf"(?P<year>{FULL_YEAR}|\d\d){_NUMBER_ENDS}(?! ?[ap]\.?m\b)"
_COMPACT_DAY = r"(?P<day>[0-3]?\d)"
compact_day_first = rule(
    {DIGITS, *WEEKDAYS},
    rf"{LEADING_WEEKDAY}{_COMPACT_DAY}(?:st|nd|rd|th)?(?P<mark>[/. -]?){NAMED_MONTH}"
    rf"(?:(?P=mark)|- ){_COMPACT_YEAR}",
    Grain.DAY,
)(_read_compact)
compact_month_first = rule(
    MONTHS, rf"{NAMED_MONTH}(?P<mark>[/-]){_COMPACT_DAY}(?P=mark){_COMPACT_YEAR}", Grain.DAY
)(_read_compact)
compact_year_first = rule(
    {DIGITS},
    rf"(?P<year>{FULL_YEAR})(?P<mark>[/ -]){NAMED_MONTH}(?P=mark){_COMPACT_DAY}{_NUMBER_ENDS}",
    Grain.DAY,
)(_read_compact)


# "This may help", "from which may", "prior to march": these cues alone prove nothing.
_STRONG_CUE = re.compile(r"\b(?:in|since|until|during|early|late|mid|(?:end|start) of)[ -]$")
_GIVEN_NAMES = ("april", "may", "june", "august", "jan")
_RESULT = re.compile(r"\d%? \($")
_SURNAME = re.compile(r" [A-Z][a-z]{2}")


@rule(MONTHS, rf"{NAMED_MONTH}(?:[/-]?(?P<year>{FULL_YEAR})|[ /-](?P<short>3[2-9]|[4-9]\d|00))")
def compact_month(match: re.Match[str], note: NoteText) -> Timex | None:
    if match["short"] and (is_measurement(match, note) or not is_month(match, note)):
        return None
    year = read_year(match["year"] or match["short"], note, match.start())
    return Timex("DATE", calendar_value(year, MONTHS[match["month"]]))


@rule({DIGITS}, rf"(?P<year>{FULL_YEAR})[ /-]{NAMED_MONTH}")
def year_then_month(match: re.Match[str], note: NoteText) -> Timex | None:
    if starts_inside_number(match, note) or not is_month(match, note):
        return None
    return Timex("DATE", calendar_value(int(match["year"]), MONTHS[match["month"]]))


@rule(MONTHS, NAMED_MONTH + ANY_YEAR)
def month(match: re.Match[str], note: NoteText) -> Timex | None:
    is_dated = match["year"] or match["short_year"] or match["relative"]
    if not (is_dated or shared_year(note, match.end()) or _is_lone_month(match, note)):
        return None
    year = read_month_year(match, note, None)
    return Timex("DATE", None if year is None else calendar_value(year, MONTHS[match["month"]]))


def _is_lone_month(match: re.Match[str], note: NoteText) -> bool:
    written, in_capitals = note.cased[match.start() : match.end()], note.in_capitals(*match.span())
    if match["month"] not in FULL_MONTHS and written.isupper() and not in_capitals:
        return False
    is_bracketed = note.cased[match.start() - 1 : match.end() + 1] == f"({written.title()})"
    if note.before(_STRONG_CUE, match.start()) or (
        is_bracketed and note.before(_RESULT, match.start())
    ):
        return is_month(match, note)
    is_name = match["month"] in ("april", "june", "jan") and note.text.endswith(
        ("to ", "by ", "for ", "of "), 0, match.start()
    )
    if match["month"] in _GIVEN_NAMES and _SURNAME.match(note.cased, match.end()):
        return False
    is_plain = match["month"] in FULL_MONTHS - {"march", "april", "may", "june", "august"}
    is_capitalised = (written.istitle() or (in_capitals and written != "MAY")) and is_month(
        match, note
    )
    return is_plain or (
        is_capitalised and not is_name and bool(note.before(MONTH_CUE, match.start()))
    )


@rule(
    {"last", "next", "this"},
    rf"(?P<word>last|next|this)(?: past| coming)? {NAMED_MONTH}(?!\.?,? \d)",
)
def relative_month(match: re.Match[str], note: NoteText) -> Timex | None:
    written = note.cased[match.start("month") : match.end("month")]
    is_verb = match[0] == "this may" and not note.text.startswith((".", ","), match.end())
    if (is_verb or match["month"] in OTHER_MEANING - FULL_MONTHS) and not written.istitle():
        return None
    number = MONTHS[match["month"]]
    if note.today is None:
        return Timex("DATE", None)
    year: int | None
    if match["word"] == "last":
        year = note.today.year - (number >= note.today.month)
    elif match["word"] == "next":
        year = note.today.year + (number <= note.today.month)
    else:
        year = infer_year(note, match.span("month"), number, None)
    return Timex("DATE", None if year is None else calendar_value(year, number))


@rule({"that", "following"}, rf"(?P<word>that|following) {NAMED_MONTH}(?!\.?,? \d)")
def month_in_story(match: re.Match[str], note: NoteText) -> Timex | None:
    if not note.cased[match.start("month") : match.end()].istitle() or not is_month(match, note):
        return None
    if not note.dates_read:
        return Timex("DATE", None)
    number, reached = MONTHS[match["month"]], note.dates_read[-1][1]
    is_next_year = match["word"] == "following" and number <= int(reached[5:7] or 12)
    return Timex("DATE", calendar_value(int(reached[:4]) + is_next_year, number))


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
def numbered_quarter(match: re.Match[str], note: NoteText) -> Timex | None:
    year = read_year(match["year"] or match["short"], note, match.start())
    return _months(year, int(match["number"]) - 1, _MONTHS_IN["quarter"])


@rule(_FIRST_WORDS, rf"{_RANK} (?P<part>quarter|half) (?:of )?(?P<year>{FULL_YEAR})")
def part_of_year(match: re.Match[str], note: NoteText) -> Timex | None:
    return _months(int(match["year"]), _RANKS[match["rank"]], _MONTHS_IN[match["part"]])


@rule(
    _FIRST_WORDS,
    rf"{_RANK} (?:(?P<weekday>{WEEKDAY})|week) (?:of|in) {NAMED_MONTH}{ANY_YEAR}",
    Grain.DAY,
)
def part_of_month(match: re.Match[str], note: NoteText) -> Timex:
    year, month = read_month_year(match, note, None), MONTHS[match["month"]]
    if year is None or calendar_value(year, month) is None:
        return Timex("DATE", None)
    (opens_on, length), rank = monthrange(year, month), _RANKS[match["rank"]]
    first = length - 6 if rank < 0 else 7 * rank + 1
    if match["weekday"]:
        day = first + (WEEKDAYS[match["weekday"]] - opens_on - first + 1) % 7
        return Timex("DATE", calendar_value(year, month, day))
    return Timex("DATE", calendar_value(year, month, first), calendar_value(year, month, first + 6))
