"""Dates so short that only their context shows them: on 3/15, in 6/98, the 3rd."""

import re

from ..direction import PAST, direction_at
from ..landmarks import DATED_EVENT
from ..lookalikes import is_code, is_measurement
from ..names import LEADING_WEEKDAY, WEEKDAYS
from ..note import Note
from ..numbers import read_number
from ..patterns import DIGITS
from ..scanner import Role, rule
from ..timex import Timex
from ..values import calendar_value
from ..years import infer_year, read_year
from .numeric_dates import month_and_day

_DAY_CUE = re.compile(
    r"\b(?:on|since|until|till|through|thru|dated?:?|as of|(?:scheduled|booked|planned|set) for) $"
)
_WEAK_DAY_CUE = re.compile(rf"\b(?:{DATED_EVENT}|from|by|of|between|for|starting):? \(?$")
_RANGE_CUE = re.compile(r" ?- ?| (?:to|and) ")
_TO_SHORT_DATE = re.compile(r" ?- ?(?:1[0-2]|0?[1-9])/[0-3]?\d(?![\d/])")
_RESULT = re.compile(r" \d{1,3}\.\d\d?%? \($")
_SHORT_DATE = re.compile(r"(?<![\d/])\d\d?/\d\d?$")
_REPORT_AFTER = re.compile(r":| - | (?:showed|revealed|demonstrated|grew|at \d)")
_SCORE_BEFORE = re.compile(
    r"\b(?:pain|strength|power|murmur|scor\w{1,3}|scale|grade|gcs|mmse|moca|phq|gad|vision|acuity"
    r"|va|bp|pressure|severity|rated?|rates|reflexes|pulses|ratio|nodes?|bipap|peep|ps|cpap"
    r"|(?:in|de)creased|improved|reduced|worsened)\b[^.;,]{0,16}$"
)
_SCORED = re.compile(
    r" (?:pain|strength|power|murmur|scale|(?:holo)?systolic|diastolic|vision|in (?:all|both|sev)"
    r"|(?:lymph )?nodes|dose|normal saline|inch|blood cultures|sets|limbs|occasions|testing|of "
    r"|positive|bottles|cores)"
)
_CLAUSE_GOES_ON = re.compile(
    r"[,;:)\r]|\.(?!\d)|$| (?:s?he|the|they|patient|pt|was|with|for|and|at|after|when|showed|to|by"
    r"|but|in|due|because|which|we|i)\b"
)
_PAIR = re.compile(r"(?<![\w/.])(?P<first>[0-3]?\d)/(?P<second>[0-3]?\d)(?![\d/]|\.\d)")
_EYE = re.compile(r"\b(?:[rl]?va|vision|acuit(?:y|ies)|eyes?|snellen|pinhole)\b")
_LAB_PAIR = re.compile(r"\b(?:h ?[/&] ?h|[a-z]{2,3}/[a-z]{2,3})\b")
_LOWER_CASE_WORD = re.compile(r" (?!and|for|with|by|after|at)[a-z]")
_SERIES_REACH = 300
_SCALE_TOPS = (2, 3, 4, 5, 6, 10, 15, 20, 30)
_MONTH_CUE = re.compile(rf"\b(?:in|since|until|from|through|{DATED_EVENT}) \(?$")
_RANKED = re.compile(
    r"(?:,| and| to) (?:the )?\d\d?\w\w (?!of\b)(?:(?:per)?centile|rib|toe|finger)"
)
_ORDINAL_CUE = re.compile(r"\b(?:on|since|until|till|through|by|for|from) the $")


def is_score(match: re.Match[str], note: Note) -> bool:
    start, end = match.span()
    return not note.before(_DAY_CUE, start) and bool(
        note.after(_SCORED, end) or note.before(_SCORE_BEFORE, start)
    )


def _is_fraction(first: str, second: str) -> bool:
    is_padded = "0" in (first[0], second[0])
    return int(first) <= int(second) and int(second) in _SCALE_TOPS and not is_padded


def _is_in_series(match: re.Match[str], note: Note) -> bool:
    """Whether other pairs nearby are days of the same month: "NSTEMI 4/2, PCI 4/3, home 4/8"."""
    start, end = match.span()
    if note.before(_LAB_PAIR, start) or _EYE.search(note.text, *note.sentence_around(start)):
        return False
    month = "second" if note.day_first else "first"
    others = {
        pair.groups()
        for pair in _PAIR.finditer(note.text, max(0, start - _SERIES_REACH), end + _SERIES_REACH)
        if int(pair[month]) == int(match[month]) and pair[0] != match[0]
    }
    sure = sum(not _is_fraction(*pair) and pair[1] not in ("7", "12") for pair in others)
    if not _is_fraction(match["first"], match["second"]):
        return bool(sure) or len(others) > 1 or _follows_short_date(note, start)
    # Scores stand among dates too, so a pair like one must also be placed like a date.
    opens = note.sentence_around(start)[0] == start and note.cased[end + 1 : end + 2].isupper()
    is_scale = match["second"] in ("5", "10") or bool(
        note.after(_LOWER_CASE_WORD, end) and not opens
    )
    return bool(sure) and (opens or not is_scale)


def _follows_short_date(note: Note, start: int) -> bool:
    """As in "debridement 7/12, washout 7/14"."""
    read_end = note.dates_read[-1][0] if note.dates_read else 0
    is_near = read_end and note.sentence_index(read_end - 1) == note.sentence_index(start)
    return bool(is_near and note.before(_SHORT_DATE, read_end))


def _is_short_date(match: re.Match[str], note: Note) -> bool:
    """Most such pairs are scores or fractions."""
    (start, end), second = match.span(), int(match["second"])
    if match.start("first") > start:
        return True
    if is_code(match, note) or is_measurement(match, note) or note.after(_SCORED, end):
        return False
    is_padded = "0" in (match["first"][0], match["second"][0])
    is_fraction = _is_fraction(match["first"], match["second"])
    if note.before(_DAY_CUE, start):
        return not is_fraction or second > 4 or bool(note.after(_CLAUSE_GOES_ON, end))
    if note.dates_read and _RANGE_CUE.fullmatch(note.text, note.dates_read[-1][0], start):
        return True
    if note.before(_SCORE_BEFORE, start):
        return False
    if note.after(_TO_SHORT_DATE, end) and not is_fraction:
        return True
    if _is_in_series(match, note):
        return True
    is_bracketed = note.text[start - 1 : end + 1] == f"({match[0]})"
    if is_bracketed and not is_fraction and note.before(_RESULT, start):
        return True
    if cue := note.before(_WEAK_DAY_CUE, start):
        return not is_fraction or not cue[0].startswith(("from", "by", "of", "between", "for"))
    opens_line = start == 0 or note.cased[start - 1] in "\n\r" or note.text[start - 2] == "."
    return (is_padded and len(match[0]) == 5) or (
        bool(note.after(_REPORT_AFTER, end)) and (opens_line or not is_fraction)
    )


@rule({DIGITS, *WEEKDAYS}, rf"{LEADING_WEEKDAY}(?P<first>\d\d?)/(?P<second>\d\d?)(?!/\d)", Role.DAY)
def without_year(match: re.Match[str], note: Note) -> Timex | None:
    month, day = month_and_day(match, note)
    if not (1 <= month <= 12 and 1 <= day <= 31) or not _is_short_date(match, note):
        return None
    year = infer_year(note, match.span(), month, day)
    return Timex("DATE", None if year is None else calendar_value(year, month, day))


@rule({DIGITS}, r"(?P<month>0?[1-9]|1[0-2])/(?P<year>\d\d)")
def month_and_short_year(match: re.Match[str], note: Note) -> Timex | None:
    start, end = match.span()
    cue = note.before(_MONTH_CUE, start)
    if not cue or is_code(match, note) or is_measurement(match, note) or note.after(_SCORED, end):
        return None
    # Where it could be a day or a count, only "in 3/19," is a month.
    is_in = (
        cue[0] == "in " and note.after(_CLAUSE_GOES_ON, end) and not 9 < int(match["year"]) <= 12
    )
    if note.before(_SCORE_BEFORE, start) or (0 < int(match["year"]) <= 31 and not is_in):
        return None
    year = read_year(match["year"], note, start)
    return Timex("DATE", calendar_value(year, int(match["month"])))


@rule({DIGITS, *WEEKDAYS}, rf"{LEADING_WEEKDAY}(?P<day>[0-3]?\d)(?:st|nd|rd|th)", Role.DAY)
def day_alone(match: re.Match[str], note: Note) -> Timex | None:
    (start, end), day = match.span(), int(match["day"])
    has_cue = match.start("day") > start or note.before(_ORDINAL_CUE, start)
    if not (1 <= day <= 31 and has_cue and note.after(_CLAUSE_GOES_ON, end)):
        return None
    return None if note.after(_RANKED, end) else nearest_day(match, note)


def nearest_day(match: re.Match[str], note: Note) -> Timex:
    """A day such as "the 3rd" is in the month of the date before it, else the nearest."""
    (start, end), day = match.span(), int(read_number(match["day"]))
    read_end, value = note.dates_read[-1] if note.dates_read else (0, "")
    is_near = note.sentence_index(start) - note.sentence_index(read_end) <= 1
    if len(value) >= 10 and is_near and value[:10] != str(note.today):
        months = int(value[:4]) * 12 + int(value[5:7]) - 1 + (day < int(value[8:10]))
    elif note.today:
        months = note.today.year * 12 + note.today.month - 1
        is_past = direction_at(note, start, end) == PAST
        months += -(day > note.today.day) if is_past else day < note.today.day
    else:
        return Timex("DATE", None)
    return Timex("DATE", calendar_value(months // 12, months % 12 + 1, day))


RULES = (month_and_short_year, without_year, day_alone)
