"""Dates with the month's name: 3 March 2021, Mar. 3rd, 02-May-2014, June 2019, in May."""

import re

from ..lookalikes import is_measurement, starts_inside_number
from ..names import FULL_MONTHS, FULL_YEAR, LEADING_WEEKDAY, MONTH, MONTHS, WEEKDAYS
from ..note import Note
from ..numbers import ORDINAL_IN_WORDS, ORDINAL_WORDS, read_number
from ..patterns import DIGITS, word_list
from ..quantities import UNIT
from ..scanner import Role, rule
from ..timex import Timex
from ..values import calendar_value
from ..years import infer_year, read_year, shared_year

_DAY = rf"(?:[0-3]?\d(?:st|nd|rd|th)?|{ORDINAL_IN_WORDS})"
_DAYS = (
    rf"(?P<between>(?<=between ))?(?P<day>{_DAY})(?:(?: ?- ?| (?:to|through|until|"
    rf"(?(between)and|to)) (?:the )?)(?P<last_day>{_DAY}))?"
)
_MONTH = rf"(?P<month>{MONTH})"
_NOT_A_DOSE = r"(?! ?(?:mg|mcg|ml|units?|iu|hours|hrs|h)\b)"
_YEAR = (
    rf"(?:\.?(?:, ?| of | |(?='))(?:(?P<year>{FULL_YEAR}|"
    rf"(?<=, )2[12]\d\d){_NOT_A_DOSE}|'(?P<short_year>\d\d)))"
)
_RELATIVE_YEAR = r"(?:,? (?:of )?(?:last|this|next|that|the (?:same|following|previous|next)) year)"
_NUMBER_ENDS = r"(?![.:/]\d)"

_CUE = re.compile(
    r"\b(?:in|on|since|until|till|from|to|by|during|through|between|of|for|before|after|around"
    r"|early|late|mid|dated?)(?: the)?:?[ -]$"
)
# "This may help", "from which may", "prior to march": these cues alone prove nothing.
_STRONG_CUE = re.compile(r"\b(?:in|since|until|during|early|late|mid|(?:end|start) of)[ -]$")
_VERB_FOLLOWS = re.compile(r" (?:be|have|not|also|need|help|cause|take|require|[a-z]{3,12}ly)\b")
# Also a verb, a name or a clinical abbreviation (medication record, tomography, decreased).
_OTHER_MEANING = frozenset(word_list("may march mar oct dec sep aug apr jan"))


def _is_month(match: re.Match[str], note: Note) -> bool:
    """Whether a month's name with no year is a month."""
    if match["month"] not in _OTHER_MEANING:
        return True
    written = note.cased[match.start("month") : match.end("month")]
    if match["month"] == "may" and note.after(_VERB_FOLLOWS, match.end("month")):
        return False
    if written.istitle() or note.before(_CUE, match.start()):
        return True
    has_day = match.groupdict().get("day")
    is_ordinal = has_day and not has_day.isdigit()
    return bool(is_ordinal or (has_day and note.in_capitals(*match.span("month"))))


def read_month_year(match: re.Match[str], note: Note, day: int | None) -> int | None:
    if digits := match["year"] or match["short_year"]:
        return read_year(digits, note, match.start())
    end = match.start("relative") if match["relative"] else match.end()
    return infer_year(note, (match.start(), end), MONTHS[match["month"]], day)


def _read_days(match: re.Match[str], note: Note) -> Timex | None:
    if not (match["year"] or match["short_year"]):
        if not _is_month(match, note) or is_measurement(match, note):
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
        rf"|(?<=\d[a-z]{{2}})){_MONTH}{ANY_YEAR}"
    ),
    Role.DAY,
)
def day_then_month(match: re.Match[str], note: Note) -> Timex | None:
    return None if starts_inside_number(match, note) else _read_days(match, note)


@rule(
    {*MONTHS, *WEEKDAYS},
    (
        rf"{LEADING_WEEKDAY}{_MONTH}(?:\.? ?|-)(?:the )?{_DAYS}{_NUMBER_ENDS}"
        rf"(?(last_day)(?! {UNIT}\b| ?[ap]m\b)){ANY_YEAR}"
    ),
    Role.DAY,
)
def month_then_day(match: re.Match[str], note: Note) -> Timex | None:
    return _read_days(match, note)


def _read_compact(match: re.Match[str], note: Note) -> Timex | None:
    if len(match["year"]) == 2 and is_measurement(match, note):
        return None
    year = read_year(match["year"], note, match.start())
    return Timex("DATE", calendar_value(year, MONTHS[match["month"]], int(match["day"])))


_COMPACT_YEAR = rf"(?P<year>{FULL_YEAR}|\d\d){_NUMBER_ENDS}(?! ?[ap]\.?m\b)"
_COMPACT_DAY = r"(?P<day>[0-3]?\d)"
compact_day_first = rule(
    {DIGITS, *WEEKDAYS},
    rf"{LEADING_WEEKDAY}{_COMPACT_DAY}(?:st|nd|rd|th)?(?P<mark>[/. -]?){_MONTH}"
    rf"(?:(?P=mark)|- ){_COMPACT_YEAR}",
    Role.DAY,
)(_read_compact)
compact_month_first = rule(
    MONTHS, rf"{_MONTH}(?P<mark>[/-]){_COMPACT_DAY}(?P=mark){_COMPACT_YEAR}", Role.DAY
)(_read_compact)
compact_year_first = rule(
    {DIGITS},
    rf"(?P<year>{FULL_YEAR})(?P<mark>[/ -]){_MONTH}(?P=mark){_COMPACT_DAY}{_NUMBER_ENDS}",
    Role.DAY,
)(_read_compact)


@rule(MONTHS, rf"{_MONTH}(?:[/-]?(?P<year>{FULL_YEAR})|[ /-](?P<short>3[2-9]|[4-9]\d|00))")
def compact_month(match: re.Match[str], note: Note) -> Timex | None:
    if match["short"] and (is_measurement(match, note) or not _is_month(match, note)):
        return None
    year = read_year(match["year"] or match["short"], note, match.start())
    return Timex("DATE", calendar_value(year, MONTHS[match["month"]]))


@rule({DIGITS}, rf"(?P<year>{FULL_YEAR})[ /-]{_MONTH}")
def year_then_month(match: re.Match[str], note: Note) -> Timex | None:
    if starts_inside_number(match, note) or not _is_month(match, note):
        return None
    return Timex("DATE", calendar_value(int(match["year"]), MONTHS[match["month"]]))


@rule(MONTHS, _MONTH + ANY_YEAR)
def month(match: re.Match[str], note: Note) -> Timex | None:
    is_dated = match["year"] or match["short_year"] or match["relative"]
    if not (is_dated or shared_year(note, match.end()) or _is_lone_month(match, note)):
        return None
    year = read_month_year(match, note, None)
    return Timex("DATE", None if year is None else calendar_value(year, MONTHS[match["month"]]))


def _is_lone_month(match: re.Match[str], note: Note) -> bool:
    written, in_capitals = note.cased[match.start() : match.end()], note.in_capitals(*match.span())
    if match["month"] not in FULL_MONTHS and written.isupper() and not in_capitals:
        return False
    if note.before(_STRONG_CUE, match.start()):
        return _is_month(match, note)
    is_name = match["month"] in ("april", "june", "jan") and note.text.endswith(
        ("to ", "by ", "for ", "of "), 0, match.start()
    )
    is_plain = match["month"] in FULL_MONTHS - {"march", "april", "may", "june", "august"}
    is_capitalised = (written.istitle() or (in_capitals and written != "MAY")) and _is_month(
        match, note
    )
    return is_plain or (is_capitalised and not is_name and bool(note.before(_CUE, match.start())))


@rule({"last", "next", "this"}, rf"(?P<word>last|next|this)(?: past| coming)? {_MONTH}(?!\.?,? \d)")
def relative_month(match: re.Match[str], note: Note) -> Timex | None:
    written = note.cased[match.start("month") : match.end("month")]
    is_verb = match[0] == "this may" and not note.text.startswith((".", ","), match.end())
    if (is_verb or match["month"] in _OTHER_MEANING - FULL_MONTHS) and not written.istitle():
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


@rule({"that", "following"}, rf"(?P<word>that|following) {_MONTH}(?!\.?,? \d)")
def month_in_story(match: re.Match[str], note: Note) -> Timex | None:
    if not note.cased[match.start("month") : match.end()].istitle() or not _is_month(match, note):
        return None
    if not note.dates_read:
        return Timex("DATE", None)
    number, reached = MONTHS[match["month"]], note.dates_read[-1][1]
    is_next_year = match["word"] == "following" and number <= int(reached[5:7] or 12)
    return Timex("DATE", calendar_value(int(reached[:4]) + is_next_year, number))


RULES = (
    day_then_month,
    month_then_day,
    compact_day_first,
    compact_month_first,
    compact_year_first,
    compact_month,
    year_then_month,
    month,
    relative_month,
    month_in_story,
)
