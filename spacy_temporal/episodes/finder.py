"""Finding the time expressions of a text."""

from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from ..times.note import NoteText
from ..times.rules import RULES
from ..times.rules.numeric_dates import prefers_day_first
from ..times.scanner import Expression, Scanner, join_ranges
from ..times.timex import TimeMatch
from .fields import admission_history
from .narrative import follow_story

SCANNER = Scanner(RULES)


class FoundTimes(NamedTuple):
    """A note's times as each phrase stands, and as the story has placed them."""

    note: NoteText
    scanned: list[Expression]
    placed: list[Expression]


def find_times(
    text: str, *, anchor: date | datetime | None = None, date_order: str = "month"
) -> list[TimeMatch]:
    """The time expressions of `text`, sorted and without overlaps.

    anchor: The note's date, from which phrases such as "yesterday" count.
    date_order: Whether "month" or "day" comes first in a date such as 03/04/2021, where the note's
        other all-numeric dates don't settle it.
    """
    note, _, placed = read_times(text, anchor, date_order)
    return [
        TimeMatch(
            note.source_offset(expression.start),
            note.source_offset(expression.end),
            expression.timex,
        )
        for expression in placed
    ]


# Several components ask, for one note after another.
@lru_cache(maxsize=16)
def read_times(text: str, anchor: date | datetime | None, date_order: str) -> FoundTimes:
    check_date_order(date_order)
    note = NoteText(text, anchor, day_first=date_order == "day")
    note.day_first = prefers_day_first(note)
    scanned = join_ranges(_scan(note), note)
    return FoundTimes(note, scanned, follow_story(scanned, note))


def _scan(note: NoteText) -> list[Expression]:
    expressions = list(SCANNER.scan(note))
    if history := admission_history(note, expressions):
        section, admitted = history
        then = SCANNER.scan(note.as_of(admitted), section)
        before = [expression for expression in expressions if expression.end <= section.start]
        return [
            *before,
            *then,
            *(expression for expression in expressions if expression.start >= section.stop),
        ]
    return expressions


def check_date_order(date_order: str) -> None:
    if date_order not in ("month", "day"):
        raise ValueError(
            f'date_order is {date_order!r}. Pass "month" to read 03/04/2021 as 4 March, '
            'or "day" to read it as 3 April.'
        )
