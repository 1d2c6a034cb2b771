"""What has the shape of a time, whatever its context: 9/18, 3/7, 2018, the 12th, at 31.

The other rules take such a phrase only where its context vouches for it. These readings are
offered to the model, which links an event to the one that dates it, if any.
"""

import re
from collections.abc import Iterator

from ..direction import PAST
from ..landmarks import DAY_COUNT
from ..lengths import Length
from ..note import NoteText
from ..quantities import QUANTITY, read_quantity
from ..scanner import Expression, Grain, Reader
from ..steps import Step, days
from ..timex import NOTE, OPERATION, Timex, calendar_value
from ..words import FULL_YEAR, MONTH, MONTHS, ORDINAL_IN_WORDS, WEEKDAY, WEEKDAYS, read_number
from ..years import infer_year, read_year
from .ages import exact_age
from .numeric_dates import month_and_day, nearest_day
from .weekdays import nearest_weekday

_ALONE, _ENDS = r"(?<![\w/])(?<!\d[.:,])", r"(?![\w/%]|[.:,]\d)"
_PAIR = rf"{_ALONE}(?P<first>\d\d?)/(?P<second>\d\d?){_ENDS}"
_NO_DATE = (
    r" ?(?:m?[gl]|mcg|h(?:ou)?rs?|h|x|times|days|w(?:ee)?ks|months|years|tabs?|puffs|units|[mc]m)\b"
)
_YEARS_AHEAD, _YEARS_BACK, _OLDEST = 10, 100, 100
_MOST_SHORTHAND = 36


def _day(match: re.Match[str], note: NoteText) -> Timex | None:
    month, day = month_and_day(match, note)
    if not calendar_value(2000, month, day):
        return None
    written = match.groupdict().get("year")
    year = (
        read_year(written, note, match.start())
        if written
        else infer_year(note, match.span(), month, day)
    )
    return Timex("DATE", None if year is None else calendar_value(year, month, day))


def _month_and_year(match: re.Match[str], note: NoteText) -> Timex | None:
    year = read_year(match["second"], note, match.start())
    value = calendar_value(year, int(match.groupdict().get("first") or MONTHS[match["month"]]))
    is_likely = len(match["second"]) == 2 and not (note.today and year > note.today.year + 1)
    return Timex("DATE", value) if value and is_likely else None


def _length(match: re.Match[str], note: NoteText) -> Timex | None:
    if match["unit"].startswith("/"):
        number = match["high"] or match["low"] or ""
        is_shorthand = number.isdigit() and number[0] != "0" and int(number) <= _MOST_SHORTHAND
        if not is_shorthand or match["unit"] not in ("/7", "/12", "/52"):
            return None
    elif match["unit"] in ("s", "m") or note.text.startswith(("-old", " old"), match.end()):
        return None
    return read_quantity(match).timex("DURATION")


def _year(match: re.Match[str], note: NoteText) -> Timex | None:
    ahead = int(match[0]) - note.today.year if note.today else 0
    return Timex("DATE", match[0]) if -_YEARS_BACK <= ahead <= _YEARS_AHEAD else None


def _month(match: re.Match[str], note: NoteText) -> Timex | None:
    if not note.is_capitalised(*match.span()) and match[0] == "may":
        return None
    year = infer_year(note, match.span(), MONTHS[match[0]], None)
    return Timex("DATE", None if year is None else calendar_value(year, MONTHS[match[0]]))


def _age(match: re.Match[str], note: NoteText) -> Timex | None:
    years = read_number(match["years"])
    return exact_age(match, note, Length(years, "year"), None) if years <= _OLDEST else None


def _counted_day(match: re.Match[str], note: NoteText) -> Step:
    """With a sign, it counts from a transplant's day 0."""
    if match["sign"]:
        return Step(days(int(match["sign"].strip() + match["number"])), OPERATION)
    return Step(days(max(int(match["number"]) - 1, 0)), DAY_COUNT)


_GUESSES: list[tuple[str, Reader]] = [
    (_PAIR, _day),
    (rf"{_ALONE}(?P<first>\d\d?)[/.-](?P<second>\d\d?)[/.-](?P<year>\d\d|\d{{4}}){_ENDS}", _day),
    (rf"(?<=\bon )(?P<first>\d\d?)\.(?P<second>\d\d?){_ENDS}", _day),
    (rf"{_ALONE}(?<!-)(?P<first>\d\d?)-(?P<second>\d\d?){_ENDS}(?!-\d|{_NO_DATE})", _day),
    (_PAIR, _month_and_year),
    (rf"\b(?P<month>{MONTH})[ -](?P<second>\d\d){_ENDS}", _month_and_year),
    (rf"(?<![\d/.])(?<![a-wyz])(?=\d){QUANTITY}{_ENDS}", _length),
    (rf"{_ALONE}{FULL_YEAR}{_ENDS}", _year),
    (rf"\b{MONTH}\b", _month),
    (rf"\b{WEEKDAY}\b", lambda match, note: nearest_weekday(note, WEEKDAYS[match[0]], PAST)),
    (r"\b(?P<day>[12]?\d|3[01])(?:st|nd|rd|th)\b", nearest_day),
    (
        rf"(?<=\bthe )(?P<day>{ORDINAL_IN_WORDS})(?=[.,;]| (?:and|s?he|the|with|when|to)\b)",
        nearest_day,
    ),
    (r"\b(?:d|day ?#?)(?P<sign> ?[+-])? ?(?P<number>\d{1,3})(?:(?:/| of )\d\d?)?\b", _counted_day),
    (
        r"\b(?:that (?:[ap]m|eve)|(?:the )?day of (?:the )?injury)\b",
        lambda match, note: Step(days(0)),
    ),
    (r"\b(?:last noc|o/n)\b", lambda match, note: Step(days(-1), NOTE)),
    (r"\b(?:in (?:the )?(?:a\.?m\b|morning)|mane\b)", lambda match, note: Step(days(1), NOTE)),
    (
        r"(?:(?<=\bat )|(?<=\bage )|(?<=\baged )|(?<=\bwas )|(?<=\bsince )|(?<=@))(?P<years>\d\d?)"
        rf"(?: ?(?:years?|yrs?|y/?o?))?{_ENDS}(?! ?(?:[mc]m|m[gl]|l|[ap]m|w(?:ee)?ks?)\b)",
        _age,
    ),
]


def guess_times(note: NoteText) -> Iterator[Expression]:
    """They may overlap each other, and are in no order."""
    for pattern, read in _GUESSES:
        for match in re.finditer(pattern, note.text):
            meaning = read(match, note)
            if isinstance(meaning, Step):
                yield Expression(*match.span(), Timex("DATE", None), Grain.DAY, meaning)
            elif meaning:
                yield Expression(*match.span(), meaning, Grain.OTHER)
