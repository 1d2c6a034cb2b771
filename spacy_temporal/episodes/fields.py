"""The header's dates of the birth, the stay and the operation."""

import re
from datetime import date

from ..times.note import NoteText
from ..times.scanner import Expression
from ..times.steps import day_of
from ..times.timex import ADMISSION, BIRTH, DISCHARGE, OPERATION

_WHEN = r"(?:date|dt)(?: ?(?:/|&|and) ?time)?"
_NAMES = {
    ADMISSION: (
        r"admi(?:ssion|t)|adm\.?|arrival",
        r"admitted(?: on)?|admission|admit|d\.?o\.?a\.?",
    ),
    DISCHARGE: (r"discharge|disch\.?|d/?c", r"discharged(?: on)?|discharge|d\.?o\.?d\.?"),
    OPERATION: (r"surgery|operation|procedure|op", r"operated on"),
    BIRTH: (r"birth", r"d\.?o\.?b\.?|born"),
}
_LABEL = re.compile(
    r"\b(?:"
    + "|".join(
        rf"(?P<{field}>(?:{_WHEN} of (?:{noun})|(?:{noun}) ?{_WHEN})[*_ ]{{0,3}}[:=|-]?"
        rf"|(?:{alone})[*_ ]{{0,3}}[:=|]{'?' if field == BIRTH else ''})"
        for field, (noun, alone) in _NAMES.items()
    ).replace(" of ", r"\sof\s")
    + r")[*_|\s\[.]{0,40}",
    re.IGNORECASE,
)
_LABEL_BEFORE = re.compile(rf"{_LABEL.pattern}\Z", re.IGNORECASE)
_ANOTHER_STAY = re.compile(
    r"\b(?:expected|estimated|anticipated|planned|target|last|prior|previous)\s\Z", re.IGNORECASE
)
_REACH = 60


def field_at(text: str, position: int) -> str | None:
    """What the date at `position` is the date of, by the label before it."""
    label = _LABEL_BEFORE.search(text, max(0, position - _REACH), position)
    return label.lastgroup if label and _is_of_this_stay(label) else None


def field_starts(text: str, field: str, reach: int) -> list[int]:
    """Where the dates of a field begin, in the note's first `reach` characters."""
    labels = _LABEL.finditer(text, 0, reach)
    return [each.end() for each in labels if each.lastgroup == field and _is_of_this_stay(each)]


def _is_of_this_stay(label: re.Match[str]) -> bool:
    return not _ANOTHER_STAY.search(label.string, max(0, label.start() - _REACH), label.start())


_HISTORY = re.compile(
    r"\b(?:history of (?:the )?present(?:ing)? (?:illness|complaint)|hp[ic])[*_]{0,2}(?: ?:|\r)"
)
_NEXT_HEADING = re.compile(
    r"\b(?:(?:medical|surgical|social|family) history|pmhx?|course|medications|allergies|plan"
    r"|exam(?:ination)?|results|discharge [a-z]{3,12}|follow[ -]?up)[*_]{0,2}(?: ?:|\r)"
)


def admission_history(note: NoteText, expressions: list[Expression]) -> tuple[range, date] | None:
    """The stretch of a note that tells the history, and the day of admission."""
    if note.today is None:
        return None
    heading = _HISTORY.search(note.text)
    if heading is None:
        return None
    for expression in expressions:
        if (
            expression.start < heading.start()
            and field_at(note.text, expression.start) == ADMISSION
        ):
            day, end = day_of(expression.timex), _NEXT_HEADING.search(note.text, heading.end())
            if day and end and day < note.today:
                return range(heading.end(), end.start()), day
    return None
