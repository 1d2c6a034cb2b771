"""Dates and note text as people read them."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from ..history import History

# Not strftime's, which follow the locale.
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_DAY, _MONTH, _YEAR = range(3)
# Control characters, the marks that reverse text, and halves of characters, which UTF-8 refuses.
_UNREADABLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_INSIDE_DATE = re.compile(r"(?<=\d) (?=[A-Z])|(?<=[A-Z][a-z]{2}) (?=\d)")


def printable(text: str) -> str:
    """One line without control characters, which a terminal would obey."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def readable(text: str) -> str:
    """The text in its own layout, without characters that would disturb a page."""
    return _UNREADABLE.sub(" ", text)


def distinct(texts: Iterable[str]) -> list[str]:
    first_spellings: dict[str, str] = {}
    for text in texts:
        first_spellings.setdefault(text.casefold(), text)
    return list(first_spellings.values())


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def describe_day(day: date) -> str:
    return " ".join(_parts(day))


def dateline(history: History) -> str:
    days = sorted({note.date.toordinal(): note.date for note in history.notes if note.date}.items())
    dates = " to ".join(distinct(describe_day(day) for _, day in days[:1] + days[-1:]))
    if len(history.notes) == 1:
        told = f"note dated {dates}" if dates else "no note date"
    else:
        told = ", ".join(filter(None, (count(len(history.notes), "note"), dates)))
    failed = sum(note.error is not None for note in history.notes)
    return f"{told}; {count(failed, 'note')} could not be read" if failed else told


def unbroken(words: str) -> str:
    """Keep each date of the words on one line."""
    return _INSIDE_DATE.sub("\xa0", words)


def describe_bounds(earliest: date | None, latest: date | None) -> str:
    """When something started. Never "2–8 Mar", which would read as how long it lasted."""
    if earliest is None:
        if latest is None:
            return ""
        # "By 2016" might mean its first day.
        unit = _closes(latest)
        words = " ".join(_parts(latest)[unit:])
        return f"by {words}" if unit == _DAY else f"{words} or earlier"
    if latest is None:
        return f"{' '.join(_parts(earliest)[_opens(earliest) :])} or later"
    unit = min(_opens(earliest), _closes(latest))
    first, last = _parts(earliest)[unit:], _parts(latest)[unit:]
    if first == last:
        return " ".join(last)
    if earliest.year != latest.year:
        # "1 Jan 2016" would claim a day where the note gives a year.
        first = _parts(earliest)[_opens(earliest) :]
    shared = 0
    while first[-1 - shared] == last[-1 - shared]:
        shared += 1
    return f"between {' '.join(first[: len(first) - shared])} and {' '.join(last)}"


def _parts(day: date) -> tuple[str, str, str]:
    return str(day.day), MONTHS[day.month - 1], str(day.year)


def _opens(day: date) -> int:
    """The largest unit of the calendar that begins on this day."""
    return _DAY if day.day > 1 else _MONTH if day.month > 1 else _YEAR


def _closes(day: date) -> int:
    return _YEAR if day == date.max else _opens(day + timedelta(days=1))
