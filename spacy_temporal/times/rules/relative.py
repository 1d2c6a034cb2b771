"""Phrases that count from the note's date: yesterday, 3 days ago, in 2 weeks, next month."""

import re

from ..direction import FUTURE, PAST, is_proposed, tense_at
from ..lookalikes import (
    FOLLOW_UP,
    FOLLOW_UP_OF,
    is_false_quantity,
    is_false_unit,
    starts_inside_number,
)
from ..note import NoteText
from ..quantities import (
    PLURAL_UNITS,
    QUANTITY,
    QUANTITY_WORDS,
    UNITS,
    Quantity,
    bounded,
    read_quantity,
    some,
)
from ..scanner import Grain, rule
from ..steps import days, from_note
from ..timex import Timex
from ..words import DAY_PART, any_of

_DAYS_FROM_TODAY = {
    "day before yesterday": -2,
    "night before last": -2,
    "yesterday": -1,
    "yest": -1,
    "yday": -1,
    "y'day": -1,
    "last nite": -1,
    "today": 0,
    "tonight": 0,
    "tonite": 0,
    "tomorrow": 1,
    "tmrw": 1,
    "tmr": 1,
    "day after tomorrow": 2,
}
_PART = rf"(?P<part>{DAY_PART}|[ap]m|[ap]\.m\.?|eve|lunchtime)"
_PARTS = {"a": "morning", "p": None, "e": "evening", "l": None}
STEPS = {"last": -1, "this": 0, "next": 1}
_ABOUT = r"(?:(?:about|approximately|approx\.?|around|roughly|another|a further) |~ ?)?"

_DETERMINER = re.compile(r"\b(?:the|his|their|my|its|that) $")
_ELAPSED = re.compile(
    r"\b(?:(?:not|never|[a-z]{2,5}n't) (?:[a-z]{2,12}ed|been|had|seen|eaten|taken|slept|done)|worst"
    r"|first (?!dose|visit|review|cycle)[a-z]{3,12}(?= $)"
    r"|first time|once|twice|times|episodes)\b|\b(?:1|one) $|\d ?(?:kg|lbs?|pounds|mg|g|ml) $"
    r"|\b(?:no (?!better|improv|change|relief)(?:[a-z]{1,12} ){1,3}"
    r"|(?:\d\d?|two|three|four|five|six) (?!views)[a-z]{3,12}s )$"
)
_OTHER_ANCHOR = re.compile(r" (?:after|following|post|of|before|prior)\b")
_FOLLOW_UP = re.compile(
    rf"(?:{FOLLOW_UP}|{FOLLOW_UP_OF}|\b(?P<past>lmp))(?: appt| appointment| visit)?[: -]{{1,3}}$"
)
_NOT_AHEAD = re.compile(r" (?:after|following|post|of|before|prior|later|hx|history)\b")


def _part(word: str | None) -> str | None:
    return word if word is None or re.fullmatch(DAY_PART, word) else _PARTS[word[0]]


@rule(
    {"y", *(phrase.split()[0] for phrase in _DAYS_FROM_TODAY)},
    rf"(?P<phrase>{any_of(_DAYS_FROM_TODAY)})(?: (?:in the )?{_PART})?",
    Grain.DAY,
)
def named_day(match: re.Match[str], note: NoteText) -> Timex:
    part = "night" if "ni" in match["phrase"] else _part(match["part"])
    return from_note(note, days(_DAYS_FROM_TODAY[match["phrase"]]), part)


@rule(
    {"this", "last", "morning", "lunchtime"},
    rf"(?:this |(?P<last>last )(?=night|eve|pm)|(?<=since )){_PART}",
    Grain.DAY,
)
def part_of_day(match: re.Match[str], note: NoteText) -> Timex | None:
    if match["last"] and note.before(_DETERMINER, match.start()):
        return None
    return from_note(note, days(-1 if match["last"] else 0), _part(match["part"]))


@rule(
    QUANTITY_WORDS,
    rf"{QUANTITY}\.?'? ?(?:or so |hx )?(?:(?P<past>ago(?: today)?|back(?! pain|ache))"
    r"|from (?:now|today)|time(?<=s' time)|(?<=week )today)",
    Grain.DAY,
)
def ago(match: re.Match[str], note: NoteText) -> Timex | None:
    if starts_inside_number(match, note) or is_false_unit(match, note):
        return None
    quantity = bounded(read_quantity(match), note, match.start())
    return from_note(note, quantity.times(PAST if match["past"] else FUTURE))


@rule(PLURAL_UNITS, rf"(?P<unit>{any_of(PLURAL_UNITS)}) ago")
def long_ago(match: re.Match[str], note: NoteText) -> Timex:
    return from_note(note, some(match["unit"]).times(PAST))


@rule({"in"}, rf"in {_ABOUT}{QUANTITY}(?P<time>'?s?'? time)?", Grain.DAY)
def in_quantity(match: re.Match[str], note: NoteText) -> Timex | None:
    """In "resolved in 3 days" or "has not eaten in 3 days" the quantity is a duration."""
    start, end = match.span()
    if is_false_quantity(match, note) or note.after(_OTHER_ANCHOR, end):
        return None
    is_adjective = note.text[match.start("unit") - 1] == "-" and not match["unit"].endswith("s")
    if is_adjective:
        return None
    is_ahead = match["time"] or is_proposed(note, start)
    if not is_ahead and (note.before(_ELAPSED, start) or tense_at(note, start, end) == PAST):
        return None
    return from_note(note, read_quantity(match))


@rule(QUANTITY_WORDS, QUANTITY)
def follow_up(match: re.Match[str], note: NoteText) -> Timex | None:
    """Shorthand leaves out "in" and "ago": "RTC 3 months", "LMP 2/52"."""
    start, end = match.span()
    cue = note.before(_FOLLOW_UP, start)
    if not cue or is_false_quantity(match, note) or note.after(_NOT_AHEAD, end):
        return None
    is_adjective = note.text[match.start("unit") - 1] == "-"
    if is_adjective or (not cue["past"] and tense_at(note, start, end) == PAST):
        return None
    return from_note(note, read_quantity(match).times(PAST if cue["past"] else FUTURE))


@rule(
    {*STEPS, "week", "month", "year"},
    r"(?P<step>last|this|next)(?: coming)? (?P<unit>week|wk|month|mth|mo|year|yr)"
    r"|(?P<far>week|month|year) (?:(?P<back>before last)|after next)",
)
def adjacent_unit(match: re.Match[str], note: NoteText) -> Timex | None:
    unit = UNITS[match["unit"] or match["far"]]
    if match["far"]:
        count = -2 if match["back"] else 2
    elif note.before(_DETERMINER, match.start()) or note.text.startswith(" of ", match.end()):
        return None
    else:
        count = STEPS[match["step"]]
    if unit.unit != "week":
        return from_note(note, Quantity(unit.unit, unit.times(count)))
    if note.today is None:
        return from_note(note, Quantity("day", None, reach=(7 * count - 6, 7 * count + 6)))
    monday = 7 * count - note.today.weekday()
    return from_note(note, Quantity("day", days(monday).low, days(monday + 6).low))


@rule(
    {"the", "a"},
    r"the other (?P<near>day|night)|a (?:(?:long |little )?while|long time) (?:ago|back)",
)
def vaguely_ago(match: re.Match[str], note: NoteText) -> Timex:
    reach = (-10, -1) if match["near"] else (-36525, -7)
    return from_note(note, Quantity("day", None, reach=reach))
