"""Dates as de-identification leaves them: [**2101-3-4**], [**3-4**], [**Month (only) 12**]."""

import re

from ..lookalikes import is_measurement
from ..note import NoteText
from ..scanner import Grain, rule
from ..timex import Timex, calendar_value
from ..years import infer_year, year_of_story
from .numeric_dates import is_score

_YEAR = r"(?:19|2\d)\d\d"
_PART = r"\d\d?"


def _masked(pattern: str) -> str:
    return rf"\[\*\* ?(?:{pattern}) ?\*\*\]"


@rule(
    "[",
    _masked(rf"(?:(?P<year>{_YEAR})[/-])?(?P<month>{_PART})[/-](?P<day>{_PART})"),
    Grain.DAY,
)
def masked_day(match: re.Match[str], note: NoteText) -> Timex | None:
    # De-identification also masks scores and ranges: "pain [**8-10**]", "[**1-2**] tablets".
    if not match["year"] and (is_measurement(match, note) or is_score(match, note)):
        return None
    month, day = int(match["month"]), int(match["day"])
    if match["year"]:
        year: int | None = int(match["year"])
    elif note.today and note.dates_read and int(note.dates_read[-1][1][:4]) > note.today.year + 10:
        # The note's dates were shifted, and the date given for it was not.
        year = year_of_story(note, match.start(), month)
    else:
        year = infer_year(note, match.span(), month, day)
    return Timex("DATE", calendar_value(year, month, day) if year else None)


@rule(
    "[",
    _masked(
        rf"(?:(?P<month>{_PART})-?/|(?P<dashed>{_PART})-)?(?P<year>{_YEAR})(?:-(?P<last>{_PART}))?"
    ),
)
def masked_month_or_year(match: re.Match[str], note: NoteText) -> Timex:
    month = match["month"] or match["dashed"] or match["last"]
    return Timex("DATE", calendar_value(int(match["year"]), int(month)) if month else match["year"])


@rule("[", _masked(r"(?:date|month|year|day|holiday)\b[^*\[\]]{0,40}"))
def withheld(match: re.Match[str], note: NoteText) -> Timex:
    return Timex("DATE", None)
