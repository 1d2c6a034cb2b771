"""The history of a stay was taken on admission, so its "yesterday" counts from there."""

import re
from datetime import date

from ..times.note import Note
from ..times.scanner import Mention
from ..times.steps import day_of
from ..times.timex import ADMISSION
from .fields import field_at

_HISTORY = re.compile(
    r"\b(?:history of (?:the )?present(?:ing)? (?:illness|complaint)|hp[ic])[*_]{0,2}(?: ?:|\r)"
)
_NEXT_HEADING = re.compile(
    r"\b(?:(?:medical|surgical|social|family) history|pmhx?|course|medications|allergies|plan"
    r"|exam(?:ination)?|results|discharge [a-z]{3,12}|follow[ -]?up)[*_]{0,2}(?: ?:|\r)"
)


def admission_history(note: Note, mentions: list[Mention]) -> tuple[range, date] | None:
    """The stretch of a note that tells the history, and the day of admission."""
    if note.today is None:
        return None
    heading = _HISTORY.search(note.text)
    if heading is None:
        return None
    for mention in mentions:
        if mention.start < heading.start() and field_at(note.text, mention.start) == ADMISSION:
            day, end = day_of(mention.timex), _NEXT_HEADING.search(note.text, heading.end())
            if day and end and day < note.today:
                return range(heading.end(), end.start()), day
    return None
