"""How long something lasts: 3 days, x5d, several weeks, the past month."""

import re

from ..lookalikes import is_false_quantity
from ..note import NoteText
from ..quantities import (
    PLURAL_UNITS,
    QUANTITY,
    QUANTITY_WORDS,
    SINGULAR_UNIT,
    UNITS,
    read_quantity,
    some,
)
from ..scanner import rule
from ..timex import Timex
from ..words import any_of

STRETCH_CUE = re.compile(r"\b(?:for|over|during|within|throughout|in|of) (?:the |this )?$")
_PLURAL_CUE = re.compile(r"\b(?:for|over|within|lasting|lasted|lasts|last) (?:the )?$")
_SIDES = ("past", "last", "next", "previous", "prior", "preceding", "following", "coming")


def _read_duration(match: re.Match[str], note: NoteText) -> Timex | None:
    return None if is_false_quantity(match, note) else read_quantity(match).timex("DURATION")


duration = rule(QUANTITY_WORDS, QUANTITY)(_read_duration)
times_duration = rule({"x"}, rf"x(?=\d){QUANTITY}")(_read_duration)


@rule(_SIDES, rf"{any_of(_SIDES)} (?P<unit>{SINGULAR_UNIT}|{any_of(PLURAL_UNITS)})")
def stretch(match: re.Match[str], note: NoteText) -> Timex | None:
    """One unit next to the present: "over the past week"."""
    if not match[0].startswith("past") and not note.before(STRETCH_CUE, match.start()):
        return None
    if match["unit"] in PLURAL_UNITS:
        return some(match["unit"]).timex("DURATION")
    return Timex("DURATION", UNITS[match["unit"]].iso())


@rule(PLURAL_UNITS, any_of(PLURAL_UNITS))
def bare_plural(match: re.Match[str], note: NoteText) -> Timex | None:
    return some(match[0]).timex("DURATION") if note.before(_PLURAL_CUE, match.start()) else None


@rule({"overnight"}, "overnight")
def overnight(match: re.Match[str], note: NoteText) -> Timex:
    return some("hours", (4, 16)).timex("DURATION")
