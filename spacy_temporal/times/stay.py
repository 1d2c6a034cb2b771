"""A discharge summary's history was taken on admission, so its "yesterday" counts from there."""

import re
from datetime import date

from .note import Note
from .scanner import Mention
from .steps import day_of

_ADMISSION_LABEL = re.compile(
    r"\b(?:admi(?:ssion|t) date|date of admission|admitted|doa)[*_]{0,2} ?:[*_ ]{0,4}$"
)
_HISTORY = re.compile(
    r"\b(?:history of (?:the )?present(?:ing)? (?:illness|complaint)|hp[ic])[*_]{0,2}(?: ?:|\r)"
)
_NEXT_HEADING = re.compile(
    r"\b(?:(?:medical|surgical|social|family) history|pmhx?|course|medications|allergies|plan"
    r"|exam(?:ination)?|results|discharge [a-z]{3,12}|follow[ -]?up)[*_]{0,2}(?: ?:|\r)"
)
_SUMMARY = re.compile(r"\b(?:discharge (?:summary|date|letter)|date of discharge|discharged:)")
_HEADER_LENGTH = 2000


def admission_history(note: Note, mentions: list[Mention]) -> tuple[range, date] | None:
    """The stretch of a discharge summary that tells the history, and the day of admission."""
    if note.today is None or not _SUMMARY.search(note.text, 0, _HEADER_LENGTH):
        return None
    heading = _HISTORY.search(note.text)
    if heading is None:
        return None
    for mention in mentions:
        if mention.start < heading.start() and note.before(_ADMISSION_LABEL, mention.start):
            day, end = day_of(mention.timex), _NEXT_HEADING.search(note.text, heading.end())
            if day and end and day < note.today:
                return range(heading.end(), end.start()), day
    return None
