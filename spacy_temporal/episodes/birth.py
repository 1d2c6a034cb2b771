"""Placing an age on the calendar or before the note, by the date of birth or the current age."""

import re
from calendar import monthrange
from dataclasses import replace
from datetime import date
from math import ceil, floor

from ..times.axes import LAST_DAY, positions
from ..times.lengths import Length, read_length
from ..times.note import NoteText
from ..times.quantities import UNITS
from ..times.steps import day_of
from ..times.timex import BIRTH, CALENDAR, NOTE, Position, Timex
from ..times.words import INTEGER, read_number

_PERSON = r"(?:(?:fe)?male|(?:wo)?man|boy|girl|lady|gentleman|patient)"
_CURRENT_AGE = re.compile(
    rf"(?:(?P<label>\bage(?:/(?:sex|gender))? ?[:=] ?|{_PERSON},? aged? "
    r"|\b(?:s?he|patient) is (?:now )?)|(?P<field>\bage ))?"
    rf"\b(?P<number>{INTEGER})(?:[ -]?(?P<unit>year|yr|month|mo|week|wk|day)s?[ -]old\b"
    rf"|[ -]?y(?:/o|\.?o|o[mf])\b|[ -]?(?:years?|yrs?|y)[ /](?:{_PERSON}|[mf]\b)"
    r"|(?<=\d\d)[mf]\b(?! cath| foley)|(?<=\d\d)[ /][mf]\b(?! ?[/.])|[mf] (?:with|w/|present|p/w)"
    r"|(?(label)(?= ?(?:years?|yrs?|y)\b|[,;/ ]|\.(?!\d)|$|\r)|(?(field)(?=[ \r])|(?!))))"
)
_NOT_CURRENT = re.compile(r"\b(?:at|was|since|until|turned|his|her|their|as an?|has an?|when) $")
_AGE_REACH = 3000


def birth_by_current_age(note: NoteText) -> Position | None:
    """When the patient was born, counted from the note, by the first age that it states."""
    for match in _CURRENT_AGE.finditer(note.text, 0, _AGE_REACH):
        is_in_story = match["field"] and not note.cased.startswith(("Age", "AGE"), match.start())
        if not is_in_story and not note.before(_NOT_CURRENT, match.start()):
            unit, number = UNITS[match["unit"] or "year"], read_number(match["number"])
            oldest, youngest = unit.times(number + 1).days(), unit.times(number).days()
            return Position(NOTE, 1 - ceil(oldest), 1 - floor(youngest))
    return None


def place_age(age: Timex, birth: Timex, is_planned: bool) -> Timex:
    """The age with a position on each axis that the birth has one on."""
    _, youngest, oldest = age.bounds[0]
    born, length = day_of(birth), read_length(age.age)
    if born and length and (exact := _calendar_at_age(born, length, oldest - youngest)):
        value = _settled_value(exact)
        return replace(
            age, value=value, offset=None if value else age.offset, bounds=(exact, *age.bounds)
        )
    found = []
    for axis, earliest, latest in positions(birth):
        first, last = floor(earliest + youngest), ceil(latest - 1 + oldest)
        if axis == NOTE and not is_planned:
            last = min(last, 1)
        if axis != BIRTH and first < last:
            found.append(Position(axis, first, last))
    return replace(age, bounds=(*found, *age.bounds))


def _calendar_at_age(born: date, age: Length, width: float) -> Position | None:
    """From one birthday to the next, or the like in months."""
    step = {"year": 12, "month": 1}.get(age.unit)
    is_one_unit = abs(width - UNITS[age.unit].days()) < 0.01
    if step is None or age.amount % 1 or not is_one_unit:
        first = born.toordinal() + age.days()
        return Position(CALENDAR, first, first + width) if first + width < LAST_DAY else None
    ends = []
    for months in (int(age.amount) * step, (int(age.amount) + 1) * step):
        year, month = divmod(born.year * 12 + born.month - 1 + months, 12)
        if year > date.max.year:
            return None
        ends.append(date(year, month + 1, min(born.day, monthrange(year, month + 1)[1])))
    return Position(CALENDAR, ends[0].toordinal(), ends[1].toordinal())


def _settled_value(position: Position) -> str | None:
    """The day, month or year that holds the whole position."""
    first = date.fromordinal(floor(position.earliest)).isoformat()
    last = date.fromordinal(ceil(position.latest) - 1).isoformat()
    return next((first[:size] for size in (10, 7, 4) if first[:size] == last[:size]), None)
