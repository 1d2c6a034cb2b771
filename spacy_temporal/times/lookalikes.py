"""Signs that a phrase which is spelled like a time is something else."""

import re

from .note import Note
from .quantities import UNIT

_MEASURE = re.compile(
    r" ?(?:%|\u00b0|/[a-z\u03bc\u00b5]|[x\u00d7] ?10\b)"
    r"|[ -]?(?:[mk\u03bc\u00b5nup]?g|mcg|gm|grams?|milligrams?|[md\u03bc\u00b5]?l|cc|[cmn]m|mmhg"
    r"|[m\u03bc\u00b5un]mol|meq|m?i?u|units?|k?cal|calories|c?gy|k?hz|[br]pm|ppm|lbs?|feet|ft|m"
    r"|met(?:er|re)s|miles|steps|cells|copies|patients|cases|people|dollars|tabs?|tablets?|ns"
    rf"|pills?|packs?|ppd|cups?|bottles|nodes|times|of the|{UNIT})\b(?![/:&-])"
)
_INSIDE_NUMBER = re.compile(r"(?:\d[.,:/]| \.|[/#$\u00a3\u20ac^])$")
_NUMBER_GOES_ON = re.compile(r"[.:/]\d|,\d{3}(?!\d)")
_IDENTIFIER = re.compile(
    r"(?:\b(?:mrn|id|ssn|phone|tel|fax|pager|ext|lot|serial|accession|version|code|room|number)"
    r"[.:# ]{1,3}|# ?)$"
)

_AGE_BEFORE = re.compile(
    r"\b(?:aged?|ages|(?:age|gestation) (?:of|was|is)|ga|ega):? (?:about |approximately )?"
    r"(?:\w{1,7}(?: ?- ?| to | or | and )|[a-z]{3,5}ty )?$"
)
_NOT_A_LENGTH_BEFORE = re.compile(r"\b(?:fig(?:ure)?s?\.? ?|table |quarters? of |volume in )$")
_AGE_AFTER = re.compile(
    r"(?:s?'s?)?[ -]{1,3}(?:olds?|of age|of life|young|older|younger|(?:of )?(?:gestation|pregnan|"
    r"amenorrh)\w{0,4}|e?ga)\b|[/.]o\b"
)
_PERSON_AFTER = re.compile(r" (?:(?:fe)?male|(?:wo)?man|boy|girl|lady|gentleman|[mf])\b")
_BORN_AT = re.compile(r"\b(?:born|delivered|delivery|gestation|pregnancy)\b[a-z ]{0,20} at $")
_PACK_YEARS = re.compile(r"[ -]packs?\b")
_TIMED_TEST = re.compile(r"\b(?:a?ptt?|\w{0,3}thromb\w{2,8} time|refill|crt|qtc?|range)\b.{0,24}$")
_VALUE_FOLLOWS = re.compile(r"[:= ]{1,2}\d")
_SPAN_CUE = re.compile(r"\b(?:for|x|in|within|over|after|last|past|next) $")
_HYPHENATED_WORD = re.compile(r"-(?!long|hist|hx)[a-z]")


def is_measurement(match: re.Match[str], note: Note) -> bool:
    """Whether a unit follows the number, as in "2000 mg"."""
    found = note.after(_MEASURE, match.end())
    return bool(found) and note.cased[match.end()] != "\n"


def starts_inside_number(match: re.Match[str], note: Note) -> bool:
    """Whether this is the tail of a number or a rate, as in "120/80 h" or "mL/24 h"."""
    start = match.start()
    return bool(_INSIDE_NUMBER.search(note.text, max(0, start - 2), start))


def is_code(match: re.Match[str], note: Note) -> bool:
    """Whether the digits belong to a longer number or an identifier."""
    return bool(
        starts_inside_number(match, note)
        or note.after(_NUMBER_GOES_ON, match.end())
        or note.before(_IDENTIFIER, match.start())
    )


def is_false_quantity(match: re.Match[str], note: Note) -> bool:
    """Whether a match that contains QUANTITY is an age, a lab value or a name such as "3D"."""
    start, end = match.span()
    unit = match["unit"]
    if starts_inside_number(match, note) or note.after(_AGE_AFTER, end):
        return True
    if note.before(_AGE_BEFORE, start) or note.before(_NOT_A_LENGTH_BEFORE, start):
        return True
    if unit.startswith("y") and (note.after(_PERSON_AFTER, end) or note.after(_PACK_YEARS, end)):
        return True
    if unit.startswith("w") and note.before(_BORN_AT, start):
        return True
    if unit.startswith("sec"):
        is_ordinal = unit == "second" and note.text[match.start("unit") - 1] != "-"
        return (is_ordinal and match["low"] not in ("1", "one")) or bool(
            note.before(_TIMED_TEST, start)
        )
    written = note.cased[match.start("unit") : match.end("unit")]
    if written == "HR" and note.after(_VALUE_FOLLOWS, end):
        return True
    if written == "H" and not note.before(_SPAN_CUE, start):  # A lab's flag for "high".
        return True
    if len(unit) == 1:
        return (
            written in ("D", "W", "Y")
            or not (match["low"] or "")[:1].isdigit()
            or note.text.startswith(("/", "&"), end)
            or bool(note.after(_HYPHENATED_WORD, end))
        )
    return False
