"""Phrases that count from a point in the story: two days later, the next day, hospital day 2.

They get no value, since the note's date is not their anchor.
"""

import re

from ..lengths import point_type
from ..lookalikes import is_false_quantity, is_measurement
from ..names import DAY_PART
from ..note import Note
from ..numbers import INTEGER, ORDINAL, ORDINAL_WORDS
from ..quantities import PLURAL_UNITS, QUANTITY, QUANTITY_WORDS, UNITS, Quantity, read_quantity
from ..scanner import any_of, rule, word_list
from ..timex import Timex
from .durations import STRETCH_CUE

_BACK = r"(?:earlier|before(?:hand)?|previously|prior|preceding|pre-?op(?:eratively)?|pta)"
_AHEAD = (
    r"(?!post\S{0,10} (?:period|course|visit))"
    r"(?:later|after(?:wards?)?|thereafter|following|post(?:-?op(?:erative(?:ly)?)?|-?partum)?|into)"
)
_DIRECTION = rf"(?:(?P<back>{_BACK})|{_AHEAD})"
_HEDGE = r"(?:(?:about|approximately|around|nearly|almost|only|just|another|a further) )?"
_LASTING = re.compile(
    r"\b(?:for|over|during|within|lasting|lasted|x|first|last|past|the)"
    rf" {_HEDGE}(?:at least |up to |more than )?$"
)
_BOUND = re.compile(r"(?:\b(?:more than|less than|at least|up to) |[<>] ?)$")
_OF_SOMETHING = re.compile(r"(?:'s?)? (?:of|on)\b|'")
_POSTOPERATIVE = r"post[ -]?(?:op(?:erative)?|partum|natal|transplant|procedure)"
_COUNTED_FROM = rf"(?:{_POSTOPERATIVE}|hospital|icu|admission|illness|treatment|cycle|study)"
_COUNTER_WORDS = word_list(
    "post postop postoperative postpartum postnatal posttransplant postprocedure hospital icu "
    "admission illness treatment cycle study day days week month pod hd"
)
_RATE_BEFORE = re.compile(r"(?:\b(?:per|a|each|every|one|that|same|next) |[/-]|\d ?)$")
_GESTATION = re.compile(r" of (?:gestation|pregnancy|life)")
_MILESTONE = "(?:admission|discharge|presentation|surgery|operation|procedure|transfer)"
_STEPS = {"next": 1, "following": 1, "previous": -1, "preceding": -1, "prior": -1, "same": 0}


def _from_story(quantity: Quantity, direction: int) -> Timex:
    plain = quantity.low if quantity.high is None else None
    return Timex(point_type(quantity.unit), None, offset=plain and plain.times(direction).iso())


@rule(QUANTITY_WORDS, rf"{QUANTITY}\.? {_DIRECTION}")
def before_or_after(match: re.Match[str], note: Note) -> Timex | None:
    if is_false_quantity(match, note) or note.before(_LASTING, match.start()):
        return None
    quantity = read_quantity(match)
    if note.before(_BOUND, match.start()):
        return Timex(point_type(quantity.unit), None)
    return _from_story(quantity, -1 if match["back"] else 1)


@rule(PLURAL_UNITS, rf"(?P<unit>{any_of(PLURAL_UNITS)}) (?:later|earlier|after|before|prior)")
def vaguely_before_or_after(match: re.Match[str], note: Note) -> Timex | None:
    if note.before(_LASTING, match.start()):
        return None
    return Timex(point_type(UNITS[match["unit"]].unit), None)


@rule({"after"}, rf"after {_HEDGE}{QUANTITY}")
def after_quantity(match: re.Match[str], note: Note) -> Timex | None:
    """In "after 3 days of fever" and "after a 3-day course" the quantity is a duration."""
    is_adjective = note.text[match.start("unit") - 1] == "-"
    if is_adjective or is_false_quantity(match, note) or note.after(_OF_SOMETHING, match.end()):
        return None
    return _from_story(read_quantity(match), 1)


@rule(
    {"the", "that", *_STEPS},
    rf"(?:(?:the )?(?P<step>{any_of(_STEPS)})|that(?: same)?) "
    rf"(?P<unit>day|week|month|year|{DAY_PART})"
    rf"|the (?P<single>day|week|month|year|{DAY_PART}) (?:(?P<back>before|prior)|after)"
    r"(?! yesterday| tomorrow)",
)
def adjacent(match: re.Match[str], note: Note) -> Timex | None:
    if note.before(STRETCH_CUE, match.start()) and match["step"] not in (None, "same"):
        return None
    step = (-1 if match["back"] else 1) if match["single"] else _STEPS.get(match["step"], 0)
    unit = UNITS.get(match["unit"] or match["single"], UNITS["day"])
    if step == 0 and unit.unit != "day":
        return Timex("DATE", None)
    return Timex("DATE", None, offset=unit.times(step).iso())


@rule(
    _COUNTER_WORDS,
    rf"(?:(?:{_COUNTED_FROM} )?(?P<unit>days?|week|month) (?:# ?|no\. |number |\+)?{INTEGER}"
    r"|(?:pod|hd)(?: ?# ?|[ -])?\d{1,3})(?:(?:-| to )\d{1,3})?(?![.:/]\d)",
)
def numbered_day(match: re.Match[str], note: Note) -> Timex | None:
    if is_measurement(match, note) and not note.text.startswith(" of", match.end()):
        return None
    if match.start("unit") == match.start() and note.before(_RATE_BEFORE, match.start()):
        return None
    return None if note.after(_GESTATION, match.end()) else Timex("DATE", None)


@rule(ORDINAL_WORDS, rf"{ORDINAL} (?:{_COUNTED_FROM} )?(?:day|pod|week|month|{DAY_PART})")
def ordinal_day(match: re.Match[str], note: Note) -> Timex | None:
    return None if note.after(_GESTATION, match.end()) else Timex("DATE", None)


@rule(
    {"day", "morning", "evening", "night"}, rf"(?:day|{DAY_PART})(?= of (?:\w{{3}} )?{_MILESTONE})"
)
def day_of_milestone(match: re.Match[str], note: Note) -> Timex | None:
    return Timex("DATE", None) if note.text.endswith(("the ", "on "), 0, match.start()) else None


RULES = (
    before_or_after,
    vaguely_before_or_after,
    after_quantity,
    adjacent,
    numbered_day,
    ordinal_day,
    day_of_milestone,
)
