"""A note's date as tables spell it."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

MONTH_FIRST, DAY_FIRST = "month", "day"
_BLANKS = {"", "null", "\\n", "na", "n/a", "#n/a", "nan", "nat", "none", "-", "unknown"}
_MONTH_NAMES = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_LONGEST = 64
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s*")
_CLOCK = re.compile(
    r"(?:,?\s+(?:at\s+)?|(?<=\d)[t:])(?P<hour>\d\d?)[:.](?P<minute>\d\d)"
    r"(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?"
    r"\s*(?:(?P<half>[ap])\.?m\.?)?\s*(?:[a-z]{1,4})?\s*(?:[+-]\d\d:?(?:\d\d)?)?$"
)
_PART = re.compile(r"(\d+)(?:st|nd|rd|th)?|(?!of\b)\b([a-z]+)|(?<=\d)([a-z]+)")
# HL7 writes its zone after the digits.
_NUMBER = re.compile(r"(\d+(?:\.\d+)?)(?:(?<=\d{4})[+-]\d{4})?")
_BARE_CLOCK = re.compile(r"\A(\d+[-/.]\w+[-/.]\d+ \d\d)(\d\d)\Z")
# What databases write for "none" and "for ever".
_PLACEHOLDERS = {
    date(1900, 1, 1),
    date(9999, 12, 31),
    date(1899, 12, 30),
    date(1753, 1, 1),
    date.min,
}
_EXCEL_DAY_ZERO, _UNIX_DAY_ZERO = datetime(1899, 12, 30), datetime(1970, 1, 1)
_FIRST_YEAR = 1800
# As in POSIX, and never from the wall clock.
_FIRST_YEAR_OF_THE_1900S = 69


def readings(cell: object) -> dict[str, date]:
    """The dates that a filled cell can mean, by whether its month or its day comes first."""
    return {order: day for order, day in _parsed(cell).items() if day.year >= _FIRST_YEAR}


def _parsed(cell: object) -> dict[str, date]:
    if isinstance(cell, date):
        return dict.fromkeys((MONTH_FIRST, DAY_FIRST), _plain(cell))
    cell = cell.decode(errors="replace") if isinstance(cell, bytes) else cell
    text = " ".join(str(cell).lower().split()).lstrip("'")
    found = {}
    for order in (MONTH_FIRST, DAY_FIRST) if len(text) <= _LONGEST else ():
        with suppress(ValueError, OverflowError):
            found[order] = _plain(_parse(text, order))
    return found


def is_blank(cell: object) -> bool:
    if cell is None or str(cell).strip().lower() in _BLANKS:
        return True
    return any(date.fromordinal(day.toordinal()) in _PLACEHOLDERS for day in _parsed(cell).values())


def read_date(cell: object, order: str | None, option: str = "--date-order") -> date:
    """`order` settles a date that reads both ways. No message shows the cell: it may be text."""
    found = readings(cell)
    if not found:
        raise ValueError("The date is not a day of the calendar. Write it as 2024-03-15.")
    if len(set(found.values())) == 1:
        return next(iter(found.values()))
    if order is None:
        raise ValueError(f"The date reads both month first and day first. Pass {option}.")
    return found[order]


def _plain(moment: date) -> date:
    """The time on the writer's clock. Midnight is how tables store a day."""
    if not isinstance(moment, datetime):
        return moment
    plain = datetime(*moment.timetuple()[:6])
    return plain.date() if plain.time() == time.min else plain


def _parse(text: str, order: str) -> date:
    if number := _NUMBER.fullmatch(text):
        return _from_number(number[1])
    text = _BARE_CLOCK.sub(r"\1:\2", text)
    with suppress(ValueError):
        return datetime.fromisoformat(text.upper())
    clock = _CLOCK.search(text)
    day = _day(_WEEKDAY.sub("", text[: clock.start()] if clock else text), order)
    if clock is None:
        return day
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"] == "p")
    return datetime.combine(day, time(hour, int(clock["minute"]), int(clock["second"] or 0)))


def _from_number(text: str) -> date:
    digits, number = text.partition(".")[0], float(text)
    match len(digits):
        case 5 if 20_000 <= number < 80_000:
            return _EXCEL_DAY_ZERO + timedelta(seconds=round(number * 86_400))
        case 8 | 12 | 14 if digits[:2] in ("19", "20", "21", "22", "99"):
            return datetime.strptime(digits.ljust(14, "0"), "%Y%m%d%H%M%S")
        # Unix time, in seconds or, as pandas writes it, milliseconds; from 2001 to 2033.
        case 10 | 13 if digits[0] == "1":
            return _UNIX_DAY_ZERO + timedelta(seconds=int(digits[:10]))
    raise ValueError


def _day(text: str, order: str) -> date:
    first, second, third = ("".join(groups) for groups in _PART.findall(text))
    if len(first) == 4 and first.isdigit():
        year, month, day = first, second, third
    elif first.isalpha() or (second.isdigit() and order == MONTH_FIRST):
        month, day, year = first, second, third
    else:
        day, month, year = first, second, third
    if len(year) not in (2, 4):
        raise ValueError
    century = 0 if len(year) == 4 else 1900 if int(year) >= _FIRST_YEAR_OF_THE_1900S else 2000
    return date(century + int(year), _month(month), int(day))


def _month(word: str) -> int:
    for number, name in enumerate(_MONTH_NAMES, start=1):
        if len(word) >= 3 and name.startswith(word):
            return number
    return int(word)
