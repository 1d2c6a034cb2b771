"""Finding the time expressions of a text."""

from datetime import date, datetime

from .note import Note
from .ranges import join_ranges
from .rules import RULES
from .rules.numeric_dates import prefers_day_first
from .scanner import Mention, Scanner
from .stay import admission_history
from .story import follow_story
from .timex import TimeMatch

_SCANNER = Scanner(RULES)


def find_times(
    text: str, *, anchor: date | datetime | None = None, date_order: str = "month"
) -> list[TimeMatch]:
    """The time expressions of `text`, sorted and without overlaps.

    anchor: The note's date, from which phrases such as "yesterday" count.
    date_order: Whether "month" or "day" comes first in a date such as 03/04/2021, where the note's
        other all-numeric dates don't settle it.
    """
    check_date_order(date_order)
    note = Note(text, anchor, day_first=date_order == "day")
    note.day_first = prefers_day_first(note)
    mentions = follow_story(join_ranges(_scan(note), note), note)
    return [
        TimeMatch(note.source_offset(mention.start), note.source_offset(mention.end), mention.timex)
        for mention in mentions
    ]


def _scan(note: Note) -> list[Mention]:
    mentions = list(_SCANNER.scan(note))
    if history := admission_history(note, mentions):
        section, admitted = history
        then = _SCANNER.scan(note.as_of(admitted), section)
        before = [mention for mention in mentions if mention.end <= section.start]
        return [*before, *then, *(mention for mention in mentions if mention.start >= section.stop)]
    return mentions


def check_date_order(date_order: str) -> None:
    if date_order not in ("month", "day"):
        raise ValueError(
            f'date_order is {date_order!r}. Pass "month" to read 03/04/2021 as 4 March, '
            'or "day" to read it as 3 April.'
        )
