"""The year of a date that gives only two digits of it, or none."""

import re

from .names import FULL_YEAR, MONTH, MONTHS
from .note import Note
from .tense import FUTURE, PAST, tense_at

_LATEST_SHORT_YEAR = 2039  # Without an anchor; a constant, so that results never drift.
_YEARS_AHEAD = 10
_STORY_REACH = 300

_BIRTH_LABEL = re.compile(r"\b(?:d\.?o\.?b|birth ?date|birth|born)\b[.: ]{1,3}(?:on )?$")
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_JOINT = r"(?: ?- ?|, |,? (?:to|and|or|until|through) )"
_SHARED_YEAR = re.compile(
    rf"(?:{_JOINT}(?:(?:{_DAY} )?(?P<month>{MONTH})\.?(?: {_DAY})?|{_DAY})){{1,4}},? "
    rf"(?P<year>{FULL_YEAR})\b"
)
_RELATIVE_YEAR = re.compile(
    r",? (?:of )?(?:(?P<word>last|this|next)|that|the (?:same|following|previous|next)) year\b"
)
_STORY_YEAR = re.compile(rf"\b(?:in|{MONTH}(?: {_DAY})?,?) ({FULL_YEAR})\b")
_YEAR_STEPS = {"last": -1, "this": 0, "next": 1}


def read_year(digits: str, note: Note, position: int) -> int:
    """The year that two or four digits mean in the date that starts at `position`."""
    if len(digits) == 4:
        return int(digits)
    if note.today is None:
        latest = _LATEST_SHORT_YEAR
    else:
        latest = note.today.year + (0 if note.before(_BIRTH_LABEL, position) else _YEARS_AHEAD)
    return latest - (latest - int(digits)) % 100


def shared_year(note: Note, end: int) -> re.Match[str] | None:
    """The month and year that close a list such as "from March to June 2019"."""
    return note.after(_SHARED_YEAR, end)


def infer_year(note: Note, span: tuple[int, int], month: int, day: int | None) -> int | None:
    """The year of a month or day that the text gives without one, or None if unsure."""
    start, end = span
    if shared := shared_year(note, end):
        return int(shared["year"]) - (month > MONTHS.get(shared["month"], month))
    if note.today is None or note.before(_BIRTH_LABEL, start):
        return None
    year = note.today.year
    if relative := note.after(_RELATIVE_YEAR, end):
        return year + _YEAR_STEPS[relative["word"]] if relative["word"] else None
    ahead = month - note.today.month or (day - note.today.day if day else 0)
    tense = tense_at(note, start, end)
    if tense == FUTURE:
        return year + (ahead < 0)
    # After "In March 2010 ...", a bare "in June" goes on with that story.
    story = _STORY_YEAR.findall(note.text, max(0, start - _STORY_REACH), start)
    if story and int(story[-1]) < year - 1:
        return None
    if tense == PAST:
        return year - (ahead > 0)
    return year if abs(month - note.today.month) <= 1 else None
