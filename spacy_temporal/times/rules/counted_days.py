"""Numbered days: POD#2, hospital day 3, day of life 2, the third postoperative day, week 12."""

import re
from fractions import Fraction

from ...lexicons import word_list
from ..landmarks import DAY_COUNT, read_origin
from ..lookalikes import is_measurement
from ..note import NoteText
from ..quantities import UNITS, Quantity
from ..scanner import Grain, rule
from ..steps import Step, days
from ..timex import ADMISSION, BIRTH, OPERATION
from ..words import DAY_PART, INTEGER, ORDINAL, ORDINAL_WORDS, read_number

_POST = r"post[ -]?(?:op(?:erative(?:ly)?)?\.?|surgical|surgery|procedur(?:e|al)|transplant)"
_POSTPARTUM = r"post[ -]?(?:partum|natal)"
_COUNTER = (
    rf"(?P<counter>{_POST}|{_POSTPARTUM}|hospital(?:i[sz]ation)?|inpatient|admission|icu|illness"
    r"|treatment|antibiotic|study|cycle(?: \d\d?,?)?)"
)
_COUNTER_WORDS = word_list("day_counters")
_AFTER_COUNT = (
    rf"(?: (?P<suffix>{_POST}|{_POSTPARTUM}|of (?:the |his |her |this )?(?:life|admission"
    r"|hospitali[sz]ation|(?:hospital |inpatient )?stay)))?"
)
_NUMBERS = rf"(?P<number>{INTEGER}|zero)(?:(?: ?- ?| to | through )(?P<last>\d{{1,3}}))?"
_ABBREVIATIONS = {
    "pod": (OPERATION, 0),
    "hd": (ADMISSION, 1),
    "dol": (BIRTH, 1),
    "ppd": ("delivery", 0),
}
_RATE_BEFORE = re.compile(r"(?:\b(?:per|a|each|every|one|that|same|next|all) |[/-]|(?<!:\d)\d ?)$")
_GESTATION = re.compile(r" of (?:the |her |his mother's )?(?:gestation|pregnancy|amenorrh)")
_NOT_A_COUNT = re.compile(r" of (?:the )?(?:week|month|each|every|(?:her |the )?(?:last )?men[s])")
_FROM_EVENT = re.compile(r" (?:(?P<of>of|into)|after|following|post|s/p|status post)\b")
_ON = re.compile(r"\b(?:on|by|at|from|until|since) $")


def _origin(match: re.Match[str], note: NoteText) -> tuple[str, int, int | None]:
    """What the count starts from, the number of that first day, and where its name ends."""
    name = match["counter"] or match["suffix"] or ""
    if name.startswith("post"):
        return ("delivery" if name.endswith(("partum", "natal")) else OPERATION), 0, None
    if name.endswith("life"):
        return BIRTH, 1, None
    if any(word in name for word in ("hospital", "admission", "inpatient", "stay")):
        return ADMISSION, 1, None
    if name:
        return name.rstrip(","), 1, None
    if link := note.after(_FROM_EVENT, match.end()):
        origin, end = read_origin(note, link.end())
        if end is not None:
            return origin, int(bool(link["of"]) and origin != OPERATION), end
    return (OPERATION, 0, None) if "+" in match[0] else (DAY_COUNT, 1, None)


def _counted(match: re.Match[str], unit: str, first_day: int) -> Quantity:
    number = read_number(match["number"])
    last = Fraction(match["last"]) if match.groupdict().get("last") else number
    if unit in ("week", "month"):  # The third week is any of its days; "week 3" may be its end.
        size = UNITS[unit].days()
        reach = max(float(number) - 1, 0) * size, float(max(last, number)) * size - first_day
        return Quantity("day", None, reach=(reach[0], max(reach)))
    low, high = (days(max(each - first_day, Fraction(0))).low for each in (number, last))
    return Quantity("day", low, high if last > number else None)


@rule(
    _COUNTER_WORDS,
    rf"(?:{_COUNTER} )?(?P<unit>days?|week|month|d)(?: ?# ?| no\.? | number | ?\+|[ -])?{_NUMBERS}"
    rf"(?![.:]\d)(?:(?:/| of )\d\d?\b)?{_AFTER_COUNT}",
    Grain.DAY,
)
def numbered_day(match: re.Match[str], note: NoteText) -> Step | None:
    start, end = match.span()
    if is_measurement(match, note) and not note.text.startswith(" of", end):
        return None
    if note.after(_GESTATION, end) or (not match["counter"] and note.before(_RATE_BEFORE, start)):
        return None
    origin, first_day, origin_end = _origin(match, note)
    # D2 is also a vitamin, a vertebra and a part of the duodenum.
    is_bare = match["unit"] == "d" and origin == DAY_COUNT
    if is_bare and (not note.before(_ON, start) or note.text[start + 1] != " "):
        return None
    if match["unit"] == "d" and note.text.endswith(("vitamin ", "vit "), 0, start):
        return None
    return Step(_counted(match, match["unit"], first_day), origin, origin_end)


@rule(
    {*_ABBREVIATIONS, "day", "p"},
    rf"(?P<name>pod|p\.o\.d\.?|hd|dol|ppd(?= ?#|\d)|day of life)"
    rf"(?: ?# ?|[ :-]| no\.? | day )?{_NUMBERS}"
    r"(?![.:/]\d| ?x\b)",
    Grain.DAY,
)
def abbreviated_day(match: re.Match[str], note: NoteText) -> Step | None:
    if match["name"] == "hd" and "#" not in match[0] and is_measurement(match, note):
        return None
    origin, first_day = _ABBREVIATIONS.get(match["name"].replace(".", ""), (BIRTH, 1))
    return Step(_counted(match, "day", first_day), origin)


@rule({"c"}, r"c(?P<cycle>\d\d?) ?d(?P<number>\d\d?)", Grain.DAY)
def cycle_day(match: re.Match[str], note: NoteText) -> Step:
    return Step(_counted(match, "day", 1), f"cycle {match['cycle']}")


@rule(
    ORDINAL_WORDS,
    rf"(?P<number>{ORDINAL})[ -](?:{_COUNTER} )?(?P<unit>day|pod|week|month|{DAY_PART})"
    rf"{_AFTER_COUNT}",
    Grain.DAY,
)
def ordinal_day(match: re.Match[str], note: NoteText) -> Step | None:
    if note.after(_GESTATION, match.end()) or note.after(_NOT_A_COUNT, match.end()):
        return None
    origin, first_day, end = (
        (OPERATION, 0, None) if match["unit"] == "pod" else _origin(match, note)
    )
    part = match["unit"] if re.fullmatch(DAY_PART, match["unit"]) else None
    return Step(_counted(match, match["unit"], first_day), origin, end, part)
