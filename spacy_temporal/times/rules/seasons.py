"""Parts of a year or a month: summer 2019, last winter, early 2020, mid-March, Christmas."""

import re
from calendar import monthrange
from dataclasses import replace
from datetime import date, timedelta

from ..axes import calendar_position
from ..direction import PAST, direction_at
from ..lookalikes import is_measurement
from ..note import NoteText
from ..scanner import Grain, rule
from ..timex import CALENDAR, Position, Timex, calendar_value
from ..words import FULL_YEAR, MONTH, MONTHS, any_of
from ..years import infer_year
from .named_dates import ANY_YEAR, read_month_year
from .relative import STEPS

# The first month of each, in the northern hemisphere.
_SEASONS = {"spring": 3, "summer": 6, "fall": 9, "autumn": 9, "winter": 12}
_SHARES = {
    word: share
    for words, share in [
        ("early beginning start", (0, 1 / 3)),
        ("mid middle", (1 / 3, 0.65)),
        ("late end", (2 / 3, 1)),
    ]
    for word in words.split()
}
_SHARE = r"(?P<share>early|mid|late|(?:beginning|start|middle|end)(?= of))(?: of| in)?[ -]"
_SEASON_CUE = re.compile(r"\b(?:in|since|during|over|until|by) (?:the )?$")
_ACCIDENT = re.compile(r"\b(?:the|his|her|my|from|after|during|with|a) $")
_HOLIDAYS = {
    "christmas eve": (12, 24),
    "christmas day": (12, 25),
    "christmas": (12, 25),
    "xmas": (12, 25),
    "boxing day": (12, 26),
    "new year's eve": (12, 31),
    "new year's day": (1, 1),
    "halloween": (10, 31),
    "thanksgiving": (11, 25),
}


def _share_of(timex: Timex, share: str | None) -> Timex:
    whole = timex.bounds[0] if timex.bounds else calendar_position(timex.value)
    if whole is None or share is None:
        return timex
    first, last = (round(each * (whole.latest - whole.earliest)) for each in _SHARES[share])
    return replace(
        timex, bounds=(Position(CALENDAR, whole.earliest + first, whole.earliest + last),)
    )


@rule(
    _SHARES,
    rf"{_SHARE}(?:(?P<month>{MONTH}){ANY_YEAR}(?!\.? \d)|(?P<only_year>{FULL_YEAR})"
    r"|(?:(?P<step>last|this|next)|(?<=of )the) (?P<unit>year|month))",
)
def early_or_late(match: re.Match[str], note: NoteText) -> Timex | None:
    if match["only_year"]:
        value = None if is_measurement(match, note) else match["only_year"]
        return _share_of(Timex("DATE", value), match["share"]) if value else None
    if match["month"]:
        year = read_month_year(match, note, None)
        value = calendar_value(year, MONTHS[match["month"]]) if year else None
    elif note.today:
        months = STEPS.get(match["step"], 0) * (12 if match["unit"] == "year" else 1)
        year, month = divmod(note.today.year * 12 + note.today.month - 1 + months, 12)
        value = calendar_value(year, month + 1)
        value = value and value[: 4 if match["unit"] == "year" else 7]
    else:
        value = None
    return _share_of(Timex("DATE", value), match["share"])


def _season(year: int, month: int) -> Timex:
    """The season that starts in a month. Only a winter has no one year."""
    if not date.min.year <= year < date.max.year:
        return Timex("DATE", None)
    start = date(year, month, 1)
    end = (start + timedelta(days=95)).replace(day=1)
    position = Position(CALENDAR, start.toordinal(), end.toordinal())
    return Timex("DATE", None if month == 12 else f"{year:04}", bounds=(position,))


@rule(
    {*_SHARES, *STEPS, *_SEASONS},
    rf"(?:{_SHARE})?(?P<step>(?:last|this|next)(?: past| coming)? )?(?P<season>{any_of(_SEASONS)})"
    rf"(?:,? (?:of )?(?:(?P<year>{FULL_YEAR})|(?P<year_step>last|this|next) year))?",
)
def season(match: re.Match[str], note: NoteText) -> Timex | None:
    start, month = match.start(), _SEASONS[match["season"]]
    is_dated = match["year"] or match["year_step"]
    if match["season"] == "fall" and not match["share"]:
        # "A fall last year" and "her last fall" are accidents.
        is_season = (match["step"] and not note.before(_ACCIDENT, start)) or " of " in match[0]
        if not is_season and not (match["year"] and note.before(_SEASON_CUE, start)):
            return None
    elif not (is_dated or match["step"] or match["share"] or note.before(_SEASON_CUE, start)):
        return None
    today = note.today
    if match["year"]:
        year = int(match["year"])
    elif today is None:
        return Timex("DATE", None)
    elif match["year_step"]:
        year = today.year + STEPS[match["year_step"]]
    else:
        year = _season_year(match, note, today, month)
    if is_dated and month == 12:  # It may be either end of that year.
        return Timex("DATE", f"{year:04}")
    return _share_of(_season(year, month), match["share"])


def _season_year(match: re.Match[str], note: NoteText, today: date, month: int) -> int:
    latest = today.year - (today.month < month)  # The last one that has begun.
    is_under_way = (today.month - month) % 12 < 3
    if is_under_way:
        return latest + STEPS.get((match["step"] or "this").split()[0], 0)
    return latest + (direction_at(note, *match.span("season")) != PAST)


@rule(
    {"last", *(name.split()[0] for name in _HOLIDAYS)},
    (
        rf"(?:last )?(?P<name>{any_of(_HOLIDAYS)})(?:,? "
        rf"(?P<year>{FULL_YEAR}))?(?! disease| factor| tree)"
    ),
    Grain.DAY,
)
def holiday(match: re.Match[str], note: NoteText) -> Timex:
    month, day = _HOLIDAYS[match["name"]]
    year = int(match["year"]) if match["year"] else infer_year(note, match.span("name"), month, day)
    if year and match["name"] == "thanksgiving" and calendar_value(year, month):
        day = 22 + (3 - monthrange(year, month)[0]) % 7  # The fourth Thursday.
    return Timex("DATE", calendar_value(year, month, day) if year else None)
