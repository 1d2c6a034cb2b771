"""Phrases that count from the note's date: yesterday, 3 days ago, in 2 weeks, on Monday."""

import re
from fractions import Fraction

from ..lengths import Length, point_type, shift
from ..lookalikes import is_false_quantity, starts_inside_number
from ..names import DAY_PART, FULL_WEEKDAYS, WEEKDAY, WEEKDAYS
from ..note import Note
from ..quantities import (
    PLURAL_UNITS,
    QUANTITY,
    QUANTITY_WORDS,
    UNITS,
    Quantity,
    read_quantity,
)
from ..scanner import Role, any_of, rule
from ..tense import FUTURE, PAST, UNKNOWN, tense_at
from ..timex import Timex

_DAYS_FROM_TODAY = {
    "day before yesterday": -2,
    "yesterday": -1,
    "last night": -1,
    "last evening": -1,
    "today": 0,
    "tonight": 0,
    "this morning": 0,
    "this afternoon": 0,
    "this evening": 0,
    "this am": 0,
    "this pm": 0,
    "tomorrow": 1,
    "day after tomorrow": 2,
}
_STEPS = {"last": -1, "this": 0, "next": 1}
_ABOUT = r"(?:(?:about|approximately|approx\.?|around|roughly|another) |~ ?)?"

_BOUND = re.compile(
    r"(?:\b(?:more than|less than|over|under|at least|up to|between \w{1,9} and) |[<>] ?)$"
)
_DETERMINER = re.compile(r"\b(?:the|his|their|my|its|that) $")
_OWNER = re.compile(r"\b(?:the|his|her|my|from|after|during|with) $")
_ELAPSED = re.compile(
    r"\b(?:(?:not|never|[a-z]{2,5}n't) (?:[a-z]{2,12}ed|been|had|seen|eaten|taken|slept|done)|worst"
    r"|first time|once|twice|times|episodes)\b|\b(?:1|one) $"
)
_OTHER_ANCHOR = re.compile(r" (?:after|following|post|of|before|prior)\b")
_STORY_WEEKDAY = re.compile(
    r"\b(?:following|previous|preceding|that|the next|the last|one|a|ago|weeks? from) $"
)
_WEEKDAY_CUE = re.compile(r"\b(?:on|since|until|till|by|from) $")
_OTHER_WEEK = re.compile(
    r",? (?:of )?(?:last|next|that|the following|the previous) week|[ -]week\b"
)
_WEEKDAY_LIST = re.compile(rf"(?:,|,? and|,? or|/|-| to| through) ?{WEEKDAY}\b")
_IN_WEEKDAY_LIST = re.compile(rf"\b{WEEKDAY}(?:,|,? and|,? or|/|-| to| through) ?$")


def from_note(note: Note, length: Length) -> Timex:
    """The point that lies `length` from the note's date, or the offset if that is unknown."""
    value = shift(note.today, length, note.now)
    if value:
        return Timex(point_type(length.unit), value)
    return Timex(point_type(length.unit), None, offset=length.iso(), anchor="note")


def _quantity_from_note(note: Note, quantity: Quantity, direction: int) -> Timex:
    type_ = point_type(quantity.unit)
    if quantity.low is None:
        return Timex(type_, None)
    if quantity.high is None:
        return from_note(note, quantity.low.times(direction))
    lengths = sorted(length.times(direction) for length in (quantity.low, quantity.high))
    first, last = (shift(note.today, length, note.now) for length in lengths)
    return Timex(type_, first, last) if first and last else Timex(type_, None)


@rule(
    {phrase.split()[0] for phrase in _DAYS_FROM_TODAY},
    rf"(?P<phrase>{any_of(_DAYS_FROM_TODAY)})(?: {DAY_PART})?",
    Role.DAY,
)
def named_day(match: re.Match[str], note: Note) -> Timex | None:
    if match["phrase"].startswith("last") and note.before(_DETERMINER, match.start()):
        return None
    return from_note(note, Length(Fraction(_DAYS_FROM_TODAY[match["phrase"]]), "day"))


@rule(
    QUANTITY_WORDS, rf"{QUANTITY}\.? (?:or so )?(?:(?P<past>ago|back(?! pain))|from (?:now|today))"
)
def ago(match: re.Match[str], note: Note) -> Timex | None:
    if starts_inside_number(match, note):
        return None
    quantity = read_quantity(match)
    if note.before(_BOUND, match.start()):
        return Timex(point_type(quantity.unit), None)
    return _quantity_from_note(note, quantity, PAST if match["past"] else FUTURE)


@rule(PLURAL_UNITS, rf"(?P<unit>{any_of(PLURAL_UNITS)}) ago")
def long_ago(match: re.Match[str], note: Note) -> Timex:
    return Timex(point_type(UNITS[match["unit"]].unit), None)


@rule({"in"}, rf"in {_ABOUT}{QUANTITY}(?:'?s?'? time)?")
def in_quantity(match: re.Match[str], note: Note) -> Timex | None:
    """In "resolved in 3 days" or "has not eaten in 3 days" the quantity is a duration."""
    start, end = match.span()
    if is_false_quantity(match, note) or note.after(_OTHER_ANCHOR, end):
        return None
    is_adjective = note.text[match.start("unit") - 1] == "-"
    if is_adjective or note.before(_ELAPSED, start) or tense_at(note, start, end) == PAST:
        return None
    return _quantity_from_note(note, read_quantity(match), FUTURE)


@rule(_STEPS, r"(?P<step>last|this|next) (?P<unit>week|month|year)")
def adjacent_unit(match: re.Match[str], note: Note) -> Timex | None:
    if note.before(_DETERMINER, match.start()) or note.text.startswith(" of ", match.end()):
        return None
    if match[0] == "this week":  # No single day stands for it.
        return Timex("DATE", None)
    return from_note(note, UNITS[match["unit"]].times(_STEPS[match["step"]]))


@rule(_STEPS, r"(?:last|this(?: past)?|next) (?:weekend|spring|summer|fall|autumn|winter)")
def season(match: re.Match[str], note: Note) -> Timex | None:
    is_accident = match[0].endswith("fall") and note.before(_OWNER, match.start())
    return None if is_accident else Timex("DATE", None)


@rule(
    {*_STEPS, *WEEKDAYS},
    rf"(?P<step>(?:last|this|next)(?: past| coming)? )?(?P<weekday>{WEEKDAY})(?: {DAY_PART})?",
    Role.DAY,
)
def weekday(match: re.Match[str], note: Note) -> Timex | None:
    start, end = match.span()
    if match["weekday"] not in FULL_WEEKDAYS:
        is_capitalised = note.cased[match.start("weekday") : match.end("weekday")].istitle()
        if not is_capitalised or not (match["step"] or note.before(_WEEKDAY_CUE, start)):
            return None
    is_listed = note.after(_WEEKDAY_LIST, end) or note.before(_IN_WEEKDAY_LIST, start)
    is_elsewhere = note.before(_STORY_WEEKDAY, start) or note.after(_OTHER_WEEK, end)
    direction = tense_at(note, match.start("weekday"), end)
    if note.today is None or is_listed or is_elsewhere or direction == UNKNOWN:
        return Timex("DATE", None)
    days = direction * (WEEKDAYS[match["weekday"]] - note.today.weekday()) % 7 or 7
    return from_note(note, Length(Fraction(direction * days), "day"))


RULES = (named_day, ago, long_ago, in_quantity, adjacent_unit, season, weekday)
