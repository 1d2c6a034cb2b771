"""How long something lasts: 3 days, x5d, several weeks, the past month."""

import re

from ..lookalikes import is_false_quantity
from ..note import Note
from ..quantities import (
    PLURAL_UNITS,
    QUANTITY,
    QUANTITY_WORDS,
    SINGULAR_UNIT,
    UNITS,
    read_quantity,
)
from ..scanner import any_of, rule
from ..timex import Timex

STRETCH_CUE = re.compile(r"\b(?:for|over|during|within|throughout|in|of) (?:the |this )?$")
_PLURAL_CUE = re.compile(r"\b(?:for|over|within|lasting|lasted|lasts|last) (?:the )?$")
_SIDES = ("past", "last", "next", "previous", "prior", "preceding", "following", "coming")


@rule({"x", *QUANTITY_WORDS}, rf"(?:x(?=\d))?{QUANTITY}")
def duration(match: re.Match[str], note: Note) -> Timex | None:
    return None if is_false_quantity(match, note) else read_quantity(match).timex("DURATION")


@rule(_SIDES, rf"{any_of(_SIDES)} (?P<unit>{SINGULAR_UNIT}|{any_of(PLURAL_UNITS)})")
def stretch(match: re.Match[str], note: Note) -> Timex | None:
    """One unit next to the present: "over the past week"."""
    if not match[0].startswith("past") and not note.before(STRETCH_CUE, match.start()):
        return None
    return Timex("DURATION", None if match["unit"] in PLURAL_UNITS else UNITS[match["unit"]].iso())


@rule(PLURAL_UNITS, any_of(PLURAL_UNITS))
def bare_plural(match: re.Match[str], note: Note) -> Timex | None:
    return Timex("DURATION", None) if note.before(_PLURAL_CUE, match.start()) else None


@rule({"overnight"}, "overnight")
def overnight(match: re.Match[str], note: Note) -> Timex:
    return Timex("DURATION", None)


RULES = (duration, stretch, bare_plural, overnight)
