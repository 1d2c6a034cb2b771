"""The year of a date that gives only two digits of it, or none."""

import re
from datetime import MAXYEAR

from .direction import FUTURE, PAST, UNKNOWN, direction_at, tense_at
from .note import NoteText
from .scanner import is_birth_date
from .words import FULL_YEAR, MONTH, MONTHS

_LATEST_SHORT_YEAR = 2039  # Without an anchor; a constant, so that results never drift.
_YEARS_AHEAD = 10
_STORY_REACH = 300
_RECENT_MONTHS = 2
_MONTHS_BACK = 3

_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_JOINT = r"(?: ?- ?|, |,? (?:to|and|or|until|through) )"
_SHARED_YEAR = re.compile(
    rf"(?:{_JOINT}(?:(?:{_DAY} )?(?P<month>{MONTH})\.?(?: {_DAY})?|{_DAY})){{1,4}},? "
    rf"(?P<year>{FULL_YEAR})\b"
)
_RELATIVE_YEAR = re.compile(
    r",? (?:of )?(?:(?P<word>last|this|next)|that|the (?:same|following|previous|next)) year\b"
)
_YEAR_STEPS = {"last": -1, "this": 0, "next": 1}


def read_year(digits: str, note: NoteText, position: int) -> int:
    """The year that two or four digits mean in the date that starts at `position`."""
    if len(digits) == 4:
        return int(digits)
    if note.today is None:
        latest = _LATEST_SHORT_YEAR
    else:
        latest = note.today.year + (0 if is_birth_date(note, position) else _YEARS_AHEAD)
    latest = min(latest, MAXYEAR)
    return latest - (latest - int(digits)) % 100


def shared_year(note: NoteText, end: int) -> re.Match[str] | None:
    """The month and year that close a list such as "from March to June 2019"."""
    return note.after(_SHARED_YEAR, end)


def infer_year(note: NoteText, span: tuple[int, int], month: int, day: int | None) -> int | None:
    """The year of a month or day that the text gives without one, or None if unsure."""
    start, end = span
    if shared := shared_year(note, end):
        return int(shared["year"]) - (month > MONTHS.get(shared["month"], month))
    if is_birth_date(note, start) and (note.today is None or day is None):
        return None
    relative = note.after(_RELATIVE_YEAR, end)
    if relative and not relative["word"]:
        steps = (
            -1
            if "previous" in relative[0]
            else int("following" in relative[0] or "next" in relative[0])
        )
        return int(note.dates_read[-1][1][:4]) + steps if note.dates_read else None
    if note.today is None:
        return None if relative else year_of_story(note, start, month)
    year = note.today.year
    if relative:
        return year + _YEAR_STEPS[relative["word"]]
    ahead = month - note.today.month or (day - note.today.day if day else 0)
    tense = tense_at(note, start, end)
    if tense == UNKNOWN and 0 <= month - note.today.month <= 1:
        return year
    if (tense or direction_at(note, start, end)) == FUTURE:
        return year + (ahead < 0)
    latest = year - (ahead > 0)
    # After "In March 2010 ...", a bare "in June" goes on with that story, unless it is recent.
    read_end, value = note.dates_read[-1] if note.dates_read else (0, "")
    if tense == PAST and len(value) > 4 and start - read_end < _STORY_REACH:
        is_recent = (year - latest) * 12 + note.today.month - month <= _RECENT_MONTHS
        is_near = note.sentence_index(start) - note.sentence_index(read_end) <= 1
        follows = 0 <= month - int(value[5:7]) <= 1
        # A day of the last weeks is of this stay or visit, whatever old date stands before it.
        if (
            (follows or is_near)
            and not (is_recent and (day or not follows))
            and not note.text.endswith("since ", 0, start)
        ):
            return min(latest, year_of_story(note, start, month) or latest)
    return latest


def year_of_story(note: NoteText, start: int, month: int) -> int | None:
    """The year that puts the month soon after the last date read, or a little before it."""
    if not note.dates_read:
        return None
    read_end, value = note.dates_read[-1]
    if len(value) == 4:
        is_near = note.sentence_index(start) - note.sentence_index(read_end) <= 1
        return int(value) if is_near else None
    ahead = (month - int(value[5:7]) + _MONTHS_BACK) % 12 - _MONTHS_BACK
    return int(value[:4]) + (int(value[5:7]) - 1 + ahead) // 12
