"""Months without a day: June 2019, in May, last March, the following April."""

import re

from ..lookalikes import is_measurement, starts_inside_number
from ..names import FULL_MONTHS, FULL_YEAR, MONTHS
from ..note import Note
from ..patterns import DIGITS
from ..scanner import rule
from ..timex import Timex
from ..values import calendar_value
from ..years import infer_year, read_year, shared_year
from .named_dates import ANY_YEAR, MONTH_CUE, NAMED_MONTH, OTHER_MEANING, is_month, read_month_year

# "This may help", "from which may", "prior to march": these cues alone prove nothing.
_STRONG_CUE = re.compile(r"\b(?:in|since|until|during|early|late|mid|(?:end|start) of)[ -]$")
_GIVEN_NAMES = ("april", "may", "june", "august", "jan")
_RESULT = re.compile(r"\d%? \($")
_SURNAME = re.compile(r" [A-Z][a-z]{2}")


@rule(MONTHS, rf"{NAMED_MONTH}(?:[/-]?(?P<year>{FULL_YEAR})|[ /-](?P<short>3[2-9]|[4-9]\d|00))")
def compact_month(match: re.Match[str], note: Note) -> Timex | None:
    if match["short"] and (is_measurement(match, note) or not is_month(match, note)):
        return None
    year = read_year(match["year"] or match["short"], note, match.start())
    return Timex("DATE", calendar_value(year, MONTHS[match["month"]]))


@rule({DIGITS}, rf"(?P<year>{FULL_YEAR})[ /-]{NAMED_MONTH}")
def year_then_month(match: re.Match[str], note: Note) -> Timex | None:
    if starts_inside_number(match, note) or not is_month(match, note):
        return None
    return Timex("DATE", calendar_value(int(match["year"]), MONTHS[match["month"]]))


@rule(MONTHS, NAMED_MONTH + ANY_YEAR)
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
def relative_month(match: re.Match[str], note: Note) -> Timex | None:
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
def month_in_story(match: re.Match[str], note: Note) -> Timex | None:
    if not note.cased[match.start("month") : match.end()].istitle() or not is_month(match, note):
        return None
    if not note.dates_read:
        return Timex("DATE", None)
    number, reached = MONTHS[match["month"]], note.dates_read[-1][1]
    is_next_year = match["word"] == "following" and number <= int(reached[5:7] or 12)
    return Timex("DATE", calendar_value(int(reached[:4]) + is_next_year, number))


RULES = (compact_month, year_then_month, month, relative_month, month_in_story)
