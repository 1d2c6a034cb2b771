"""Signs that a phrase which is spelled like a time is something else."""

import re

from .note import Note
from .quantities import UNIT
from .shorthand import FOLLOW_UP, is_shorthand

_MEASURE = re.compile(
    r" ?(?:%|\u00b0|/[a-z\u03bc\u00b5]|[x\u00d7] ?10\b)"
    r"|[ -]?(?:[mk\u03bc\u00b5nup]?g|mcg|gm|grams?|milligrams?|[md\u03bc\u00b5]?l|cc|[cmn]m|mmhg"
    r"|[m\u03bc\u00b5un]mol|meq|m?i?u|units?|k?cal|calories|c?gy|k?hz|[br]pm|ppm|lbs?|feet|ft|m"
    r"|met(?:er|re)s|miles|steps|cells|copies|patients|cases|people|dollars|tabs?|tablets?|ns"
    rf"|pills?|packs?|ppd|cups?|bottles|nodes|times|of the|{UNIT})\b(?![/:&-])"
)
_INSIDE_NUMBER = re.compile(r"(?:\d[.,:/]| \.|[/#$\u00a3\u20ac^])$")
_WORD_AND_SLASH = re.compile(r"[a-z]{4}/$")
_RATE = re.compile(r"(?:\d ?[a-z]{1,12}|units|mmol|grams)/$")
_NUMBER_GOES_ON = re.compile(r"[.:/]\d|,\d{3}(?!\d)")
_IDENTIFIER = re.compile(
    r"(?:\b(?:mrn|id|ssn|phone|tel|fax|pager|ext|lot|serial|accession|version|code|room|number"
    r"|account|acct|bleep|bed|pin|case|ref)"
    r"[.:# ]{1,3}|# ?)$"
)

_AGE_BEFORE = re.compile(
    r"\b(?:aged?|ages|(?:age|gestation) (?:of|was|is)|(?:(?:wo)?man|boy|girl|lady) of|e?ga):? "
    r"(?:about |approximately )?"
    r"(?:\w{1,7}(?: ?- ?| to | or | and )|[a-z]{3,5}ty )?$"
)
_NOT_A_LENGTH_BEFORE = re.compile(r"\b(?:fig(?:ure)?s?\.? ?|table |quarters? of |volume in )$")
_AGE_AFTER = re.compile(
    r"(?:s?'s?)?[ -]{1,3}(?:olds?|of age|of life|young|older|younger|(?:of )?(?:gestation|pregnan|"
    r"amenorrh)\w{0,4}|e?ga)\b|[/.]o\b"
    r"|,? \d\d?[ -]months?[ -]old\b"
)
_COMPOUND_NOUN = re.compile(
    r" (?:job|shift|case|cent(?:er|re)|surgery|unit|hospital|program\w{0,2}|care|patient|bag|nurse"
    r"|fragment|focus|amount|quantity|lesion|nodule|area|perforation|trace|ventilation)\b"
)
_PERSON_AFTER = re.compile(r" (?:(?:fe)?male|(?:wo)?man|boy|girl|lady|gentleman|[mf])\b")
_BORN_AT = re.compile(r"\b(?:born|delivered|delivery|gestation|pregnancy)\b[a-z ]{0,20} at $")
_PREGNANCY = re.compile(
    r"\b(?:pregnan|gestation|(?:primi|multi)?gravid|g\d\d? ?p\d|antenatal|prenatal|fo?etal|fo?etus"
    r"|pre-?term|miscarr|trimester|labou?r\b|pre-?eclampsia|p?prom\b|iup\b|stillb|anomaly scan)"
)
_GESTATION_CUE = re.compile(r"(?:\b(?:at|is|now|currently|by|until|from|p\d{1,4},?) |@ ?)$")
_WEEKS_PLUS = re.compile(r"\d\d ?\+ ?$|\d\d \d/$")
_FROM_EVENT = re.compile(r"[ -](?:post|after|before|prior|later|ago|follow)")
_PACK_YEARS = re.compile(r"[ -]packs?\b")
_TIMED_TEST = re.compile(r"\b(?:a?ptt?|\w{0,3}thromb\w{2,8} time|refill|crt|qtc?|range)\b.{0,24}$")
_VALUE_FOLLOWS = re.compile(r"[:= ]{1,2}\d")
_SPAN_CUE = re.compile(
    rf"(?:\b(?:for|x|in|within|over|after|last|past|next|every|q)|{FOLLOW_UP}|\u00d7) ?$"
)
_SPAN_AFTER = re.compile(r" ?(?:ago|hx|history|later|prior|post|pta)\b")
_MONTHS_CUE = re.compile(rf"(?:(?<![\d ]) ?\bx ?|{FOLLOW_UP}(?: in)? )$")
_SECONDS_CUE = re.compile(r"\b(?:for|lasting|lasted|within|every|pause of) (?:about |~ ?)?$")
_HYPHENATED_WORD = re.compile(r"-(?!long|hist|hx)[a-z]")


def is_measurement(match: re.Match[str], note: Note) -> bool:
    """Whether a unit follows the number, as in "2000 mg"."""
    end = match.end()
    found = note.after(_MEASURE, end)
    # On the next line, only lower case shows that it is no new entry.
    return bool(found) and (note.cased[end] != "\n" or note.cased[end + 1].islower())


def starts_inside_number(match: re.Match[str], note: Note) -> bool:
    """Whether this is the tail of a number or a rate, as in "120/80 h" or "mL/24 h"."""
    start = match.start()
    found = _INSIDE_NUMBER.search(note.text, max(0, start - 2), start)
    if found and found[0] == "/" and note.before(_WORD_AND_SLASH, start):
        return bool(note.before(_RATE, start))
    return bool(found)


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
    if (
        starts_inside_number(match, note)
        or note.after(_AGE_AFTER, end)
        or is_false_unit(match, note)
    ):
        return True
    if note.before(_AGE_BEFORE, start) or note.before(_NOT_A_LENGTH_BEFORE, start):
        return True
    if not match["low"] and unit in ("day", "minute") and note.after(_COMPOUND_NOUN, end):
        return True
    if unit.startswith("y") and (note.after(_PERSON_AFTER, end) or note.after(_PACK_YEARS, end)):
        return True
    if is_gestational(match, note):
        return True
    if unit.startswith("sec"):
        is_ordinal = unit == "second" and note.text[match.start("unit") - 1] != "-"
        return (is_ordinal and match["low"] not in ("1", "one")) or bool(
            note.before(_TIMED_TEST, start)
        )
    return False


def is_false_unit(match: re.Match[str], note: Note) -> bool:
    """Whether a short unit is something else, as in "3D", "5 m", "72 HR" or "vision 6/12"."""
    unit, (unit_start, end) = match["unit"], match.span("unit")
    if unit[0] == "/":
        return not is_shorthand(match, note)
    written = note.cased[unit_start:end]
    if written == "HR" and note.after(_VALUE_FOLLOWS, end):
        return True
    if len(unit) > 1 and unit != "mon":
        return False
    if not (match["low"] or "")[:1].isdigit():
        return True
    start = match.start("low")
    if (note.after(_SPAN_AFTER, end) and unit != "s") or match["rest"]:
        return False
    if unit == "s":  # Mostly a plural, as in "sats in the 80s".
        return not note.before(_SECONDS_CUE, start)
    if unit in ("m", "mon"):
        return not note.before(_MONTHS_CUE, start)
    if written.isupper() and not note.before(_SPAN_CUE, start):  # "H" is a lab's flag for "high".
        return True
    return note.text.startswith(("/", "&"), end) or bool(note.after(_HYPHENATED_WORD, end))


def is_gestational(match: re.Match[str], note: Note, reach: int = 120) -> bool:
    """Whether a number of weeks is the age of a pregnancy, which is no date and no duration."""
    start = match.start()
    if match["unit"][0] != "w" and match["unit"] != "/52":
        return False
    if note.before(_BORN_AT, start) or note.before(_WEEKS_PLUS, start):
        return True
    if match["rest"] and " " not in match[0] and len(match["low"] or "") == 2:  # "32w4d"
        return True
    if not note.before(_GESTATION_CUE, start) or note.after(_FROM_EVENT, match.end("unit")):
        return False
    return bool(_PREGNANCY.search(note.text, max(0, start - reach), match.end() + 60))
