"""Days of the week: on Monday, last Tues, Friday next week, the following Monday, the weekend."""

import re

from ..direction import FUTURE, PAST, UNKNOWN, direction_at, tense_at
from ..note import NoteText
from ..quantities import QUANTITY, QUANTITY_WORDS, Quantity, read_quantity
from ..scanner import Grain, rule
from ..steps import Step, days, days_to_weekday, from_note, take_step
from ..timex import Timex
from ..words import DAY_PART, FULL_WEEKDAYS, WEEKDAY, WEEKDAYS
from .relative import STEPS

_WEEKDAY = rf"(?P<weekday>{WEEKDAY})"
_PART = rf"(?: (?:(?P<part>{DAY_PART})|[ap]m))?"
_CUE = re.compile(r"\b(?:on|since|until|till|by|from|for|before|after) $")
_OTHER_MEANING = re.compile(r" (?:exposure|protection|screen|damage|down|up|probe|of|\d{2,3} ?%)")
_NOT_FROM_NOTE = re.compile(r"\b(?:the last|one|a|first|second|third) $")
_IS_TODAY = re.compile(r"\b(?:today|it)(?: is |'s |, | \()$")
_ENDS_CLAUSE = re.compile(r"[,.;)]|$")
_WITHIN_WEEK = {PAST: (-7, -1), FUTURE: (1, 7)}
_SATURDAY = 5


def _is_weekday(match: re.Match[str], note: NoteText, has_cue: bool) -> bool:
    name, (start, end) = match["weekday"], match.span("weekday")
    if name in FULL_WEEKDAYS:
        return True
    if name in ("sat", "sun") and note.after(_OTHER_MEANING, end):
        return False
    has_cue = has_cue or end < match.end()
    if name in ("sat", "sun"):
        is_on = note.text.endswith((" on ", "since "), 0, start)
        is_placed = note.before(_CUE, start) or (start and note.after(_ENDS_CLAUSE, end))
        return has_cue or is_on or (note.cased[start:end].istitle() and bool(is_placed))
    is_plain = name not in ("mon", "wed") or note.cased[start:end].istitle()
    return has_cue or is_plain or bool(note.before(_CUE, start))


def nearest_weekday(note: NoteText, weekday: int, direction: int, part: str | None = None) -> Timex:
    if note.today is None:
        return from_note(note, Quantity("day", None, reach=_WITHIN_WEEK[direction]))
    return from_note(note, days(days_to_weekday(note.today, weekday, direction)), part)


@rule(
    {*STEPS, *WEEKDAYS},
    rf"(?P<step>(?:last|this|next)(?: past| coming)? )?{_WEEKDAY}{_PART}",
    Grain.DAY,
)
def weekday(match: re.Match[str], note: NoteText) -> Timex | None:
    start, end = match.span()
    if not _is_weekday(match, note, bool(match["step"])):
        return None
    if note.before(_NOT_FROM_NOTE, start):
        return Timex("DATE", None)
    direction = direction_at(note, match.start("weekday"), end)
    number = WEEKDAYS[match["weekday"]]
    may_be_today = match["step"] == "this " or note.before(_IS_TODAY, start)
    if may_be_today and note.today and note.today.weekday() == number:
        return from_note(note, days(0), match["part"])
    return nearest_weekday(note, number, direction, match["part"])


@rule(WEEKDAYS, rf"{_WEEKDAY}(?:(?:,? and |,? or |, ?|/|-| to | through ){WEEKDAY}){{1,6}}")
def weekday_list(match: re.Match[str], note: NoteText) -> Timex:
    """Two days in a past or a planned week, or else a weekly schedule."""
    names = re.findall(rf"\b{WEEKDAY}\b", match[0])
    start, end = match.span()
    tense = tense_at(note, start, end)
    if len(names) > 2 or "/" in match[0] or tense == UNKNOWN:
        return Timex("SET", "P1W")
    if note.today is None or " or " in match[0]:
        return from_note(note, Quantity("day", None, reach=_WITHIN_WEEK[tense]))
    first, last = (WEEKDAYS[name] for name in names)
    gap = (last - first) % 7 or 7
    begins = days_to_weekday(note.today, first, tense)
    if tense == PAST and begins + gap > 0:
        begins -= 7
    return from_note(note, Quantity("day", days(begins).low, days(begins + gap).low))


@rule(
    {*WEEKDAYS, *STEPS},
    rf"(?:(?P<before>last|this|next) week,? (?:on )?)?{_WEEKDAY}{_PART}"
    r"(?(before)|,? (?:of )?(?P<after>last|this|next) week)",
    Grain.DAY,
)
def in_named_week(match: re.Match[str], note: NoteText) -> Timex:
    weeks = STEPS[match["before"] or match["after"]]
    if note.today is None:
        return from_note(note, Quantity("day", None, reach=(7 * weeks - 6, 7 * weeks + 6)))
    count = 7 * weeks + WEEKDAYS[match["weekday"]] - note.today.weekday()
    return from_note(note, days(count), match["part"])


@rule(
    QUANTITY_WORDS,
    rf"{QUANTITY} (?:(?P<ago>ago)(?: on| last)?|from(?: next| this)?|(?<=week )on) "
    rf"(?:{_WEEKDAY}|(?P<day>yesterday|tomorrow))",
    Grain.DAY,
)
def weeks_from_day(match: re.Match[str], note: NoteText) -> Timex | None:
    """As in "a week ago Monday", "two weeks from tomorrow"."""
    quantity, direction = read_quantity(match), PAST if match["ago"] else FUTURE
    if quantity.unit != "week":
        return None
    if match["day"]:
        day = from_note(note, days(1 if match["day"] == "tomorrow" else -1))
    else:
        day = nearest_weekday(note, WEEKDAYS[match["weekday"]], direction)
    return take_step(day, Step(quantity.times(direction)))


@rule(
    {"the", "that", "following", "previous"},
    rf"(?:(?:the )?(?:following|(?P<back>previous|preceding))|the next|that) {_WEEKDAY}{_PART}",
    Grain.DAY,
)
def in_story(match: re.Match[str], note: NoteText) -> Step | None:
    if match["weekday"] not in FULL_WEEKDAYS:
        return None
    quantity = Quantity("day", None, reach=_WITHIN_WEEK[PAST if match["back"] else FUTURE])
    return Step(quantity, part=match["part"], weekday=WEEKDAYS[match["weekday"]])


@rule({*STEPS, "the"}, r"(?:last|(?:this|the)(?: past| coming)?|next) (?P<name>weekend)")
def weekend(match: re.Match[str], note: NoteText) -> Timex:
    direction = direction_at(note, *match.span("name"))
    if note.today is None:
        return from_note(note, Quantity("day", None, reach=(-8, 0) if direction < 0 else (0, 8)))
    saturday = days_to_weekday(note.today, _SATURDAY, direction)
    if note.today.weekday() >= _SATURDAY:
        this = _SATURDAY - note.today.weekday()
        saturday = this + 7 * STEPS.get(match[0].split()[0], 0)
    return from_note(note, Quantity("day", days(saturday).low, days(saturday + 1).low))
