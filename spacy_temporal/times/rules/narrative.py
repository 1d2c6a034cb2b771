"""Phrases that count from a point in the story: two days later, the day before surgery."""

import re

from ..landmarks import TREATMENT, read_origin
from ..lookalikes import is_false_quantity, is_gestational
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
from ..steps import Step, days
from ..timex import ADMISSION, OPERATION
from ..words import DAY_PART, any_of
from .durations import STRETCH_CUE

_NO_OBJECT = r"earlier|previously|beforehand|later|afterwards?|thereafter|hence"
_DIRECTION = (
    r"(?!post\S{0,10} (?:period|course))"
    r"(?P<direction>(?:pre|post)[ -]?op(?:erative(?:ly)?)?|post[ -]?(?:partum|natal(?:ly)?)|pta"
    rf"|{_NO_OBJECT}|before|prior|preceding|after|following|post|into|s/p|status post|out from"
    r"|on(?=,)"
    r"|from(?= (?:the |his |her )?(?:date of )?(?:admission|discharge|surgery|operation|onset)))"
)
_BACK = ("earlier", "before", "pre", "prior", "pta")
_HEDGE = r"(?:(?:about|approximately|around|nearly|almost|only|just|another|a further) )?"
_LASTING = re.compile(
    r"\b(?:for|over|during|within|lasting|lasted|x|first|last|past|the)"
    rf" {_HEDGE}(?:at least |up to |more than )?$"
)
_OF_SOMETHING = re.compile(r"(?:'s?)? (?:of|on|without|off)\b|'")
_STEPS = {"next": 1, "following": 1, "subsequent": 1, "previous": -1, "preceding": -1, "prior": -1}
_CHECK_UP = re.compile(r"[ -](?:post\S{0,10} )?(?:follow[ -]?up|f/u|visit|review|check|mark)\b")
_AT_CHECK_UP = re.compile(r"\b(?:at|on|by) (?:the |his |her |an? )?$")
_CHECK_UP_AT = re.compile(r"\b(?:follow[ -]?up|review(?:ed)?|visit|seen) at $")
_UNIT_OR_PART = rf"(?P<unit>day|week|month|year|{DAY_PART})"


def _step(quantity: Quantity, match: re.Match[str], note: NoteText) -> Step:
    """The step of a match that ends with a word of direction."""
    word = match["direction"]
    quantity = quantity.times(-1 if word.startswith(_BACK) else 1)
    if word == "pta":
        return Step(quantity, ADMISSION)
    if word.startswith(("pre", "post")) and "op" in word:
        return Step(quantity, OPERATION)
    if word.endswith(("partum", "natal", "natally")):
        return Step(quantity, "delivery")
    if word == "on" or re.fullmatch(_NO_OBJECT, word):
        return Step(quantity)
    # "Three days prior she fell" names no event.
    if word == "prior" and not note.text.startswith(" to ", match.end()):
        return Step(quantity)
    return Step(quantity, *read_origin(note, match.end()))


@rule(QUANTITY_WORDS, rf"{QUANTITY}\.?(?: or so)?[ -]{_DIRECTION}", Grain.DAY)
def before_or_after(match: re.Match[str], note: NoteText) -> Step | None:
    if is_false_quantity(match, note) or note.before(_LASTING, match.start()):
        return None
    return _step(bounded(read_quantity(match), note, match.start()), match, note)


@rule(
    PLURAL_UNITS,
    rf"(?P<unit>{any_of(PLURAL_UNITS)}) (?P<direction>later|earlier|after|before|prior|previously)",
)
def vaguely_before_or_after(match: re.Match[str], note: NoteText) -> Step | None:
    return None if note.before(_LASTING, match.start()) else _step(some(match["unit"]), match, note)


@rule({"after"}, rf"after {_HEDGE}{QUANTITY}")
def after_quantity(match: re.Match[str], note: NoteText) -> Step | None:
    """In "after 3 days of fever" and "after a 3-day course" the quantity is a duration."""
    is_adjective = note.text[match.start("unit") - 1] == "-"
    if is_adjective or is_false_quantity(match, note) or note.after(_OF_SOMETHING, match.end()):
        return None
    return Step(read_quantity(match))


@rule(QUANTITY_WORDS, QUANTITY)
def check_up(match: re.Match[str], note: NoteText) -> Step | None:
    """A "6-month follow-up" counts from the treatment, not from the last visit."""
    start, end = match.span()
    is_named = note.after(_CHECK_UP, end) and note.before(_AT_CHECK_UP, start)
    opens = note.text.endswith("at ", 0, start) and note.sentence_around(start)[0] == start - 3
    if not (is_named or opens or note.before(_CHECK_UP_AT, start)):
        return None
    if is_false_quantity(match, note) or is_gestational(match, note, 400):
        return None
    return Step(read_quantity(match), TREATMENT)


def _unit_step(word: str, count: int) -> tuple[Quantity, str | None]:
    if word in ("day", "week", "month", "year"):
        unit = UNITS[word]
        return Quantity(unit.unit, unit.times(count)), None
    return days(count), word


@rule(
    {"the", "that", "same", "later", "earlier", *_STEPS},
    rf"(?:(?:the )?(?:very )?(?P<step>{any_of(_STEPS)})"
    rf"|(?:(?:later|earlier) (?:on )?)?(?:that(?: same)?|(?:the )?same)) {_UNIT_OR_PART}",
    Grain.DAY,
)
def adjacent(match: re.Match[str], note: NoteText) -> Step | None:
    if match["step"] and note.before(STRETCH_CUE, match.start()):
        is_a_day = match["unit"] not in ("week", "month", "year")
        if not (is_a_day and note.text.endswith((" of ", " of the ", " for "), 0, match.start())):
            return None
    quantity, part = _unit_step(match["unit"], _STEPS.get(match["step"], 0))
    if match["unit"] == "week" and not match["step"]:
        quantity = Quantity("day", None, reach=(0, 6) if "later" in match[0] else (-6, 6))
    return Step(quantity, part=part)


@rule(
    {"the", "day", "night", "morning", "evening"},
    rf"(?:the )?{_UNIT_OR_PART} (?P<direction>before|prior|after|following|preceding)"
    r"(?! yesterday| tomorrow| last| next|[ -]pill)",
    Grain.DAY,
)
def one_before_or_after(match: re.Match[str], note: NoteText) -> Step | None:
    if not match[0].startswith("the") and not note.text.endswith("on ", 0, match.start()):
        return None
    if note.before(STRETCH_CUE, match.start()) and match["unit"] in ("week", "month", "year"):
        return None
    quantity, part = _unit_step(match["unit"], 1)
    step = _step(quantity, match, note)
    # In "the morning after breakfast" the day stays the same.
    if part and step.origin in ("breakfast", "waking", "dinner", "bed", "meals", "food", "eating"):
        return None
    return step._replace(part=part)


@rule(
    {"day", "morning", "afternoon", "evening", "night"},
    rf"(?P<unit>day|{DAY_PART}) of (?:the |his |her )?(?:hospital )?"
    r"(?:admission|discharge|presentation|surgery|operation|procedure|transfer|birth|delivery)",
    Grain.DAY,
)
def day_of_milestone(match: re.Match[str], note: NoteText) -> Step | None:
    if not note.text.endswith(("the ", "on "), 0, match.start()):
        return None
    origin, _ = read_origin(note, match.end("unit") + len(" of"))
    quantity, part = _unit_step(match["unit"], 0)
    return Step(quantity, origin, part=part)
