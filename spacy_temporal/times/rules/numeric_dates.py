"""Dates in digits: 2021-03-04, 3/4/21, 03/2021 and, where the context shows them, 3/15, 6/98."""

import re
from collections.abc import Iterator

from ..direction import PAST, direction_at
from ..landmarks import DATED_EVENT
from ..lookalikes import is_code, is_measurement
from ..note import NoteText
from ..scanner import Grain, rule
from ..timex import Timex, calendar_value
from ..words import DIGITS, FULL_YEAR, LEADING_WEEKDAY, SHIFTED_YEAR, WEEKDAYS, read_number
from ..years import infer_year, read_year

_YEAR_LAST = (
    # Only a full year vouches for a date with gaps, such as a line break after a slash.
    rf"(?P<first>\d\d?)(?P<gaps>(?= ?[/-] ?\d\d? ?[/-] ?{FULL_YEAR}))?(?(gaps) ?)(?P<mark>[/.-])"
    rf"(?(gaps) ?)(?P<second>\d\d?)(?(gaps) ?)(?P=mark)(?(gaps) ?)(?P<year>{SHIFTED_YEAR}|\d\d)"
)
_ANY_YEAR_LAST = re.compile(rf"(?<!\w){_YEAR_LAST}(?!\w)")
_THREE_PARTS = re.compile(r"[/.-]\d\d?[/.-]\d\d")
_CUED_PAIR = re.compile(
    r"(?P<cue>\b(?:on|since|until|till|admitted|started|stopped|seen) )?(?<![\w/.])"
    r"(?P<first>\d\d?)/(?P<second>\d\d?)(?![\d/]|\.\d)"
)
_WEAK_VOTE = 0.25
_DATE_CUE = re.compile(
    r"\b(?:on|since|until|till|dated?|dob|dos|as of|service|for"
    r"|from|to|seen|admitted|discharged|lmp):? $"
)
_SERIES_LABEL = re.compile(
    r"\b(?:apgars?|scores?|gcs|scale|doses?|dosing|days|weeks|months|sizes?|grades?|levels?)"
    r"(?: of| were| was|:)? $"
)
_RATIO_LABEL = re.compile(
    r"\b(?:tit(?:er|re)s?|dilution|ratio|incidence|prevalence|risk)\b.{0,20}$"
)
_CHAIN_BEFORE = re.compile(r"(?<![\d/.])\d{1,4}-$|[a-z]-$")
_CHAIN_AFTER = re.compile(r"-\d{1,9}(?![\d/.:-])")


def prefers_day_first(note: NoteText) -> bool:
    """The order that most of the note's unambiguous numeric dates have, else its setting.

    A date that is the note's own in one order only is unambiguous too.
    """
    votes = 0.0
    today = note.today and (note.today.month, note.today.day)
    for match in _ANY_YEAR_LAST.finditer(note.text) if _THREE_PARTS.search(note.text) else ():
        pair = first, second = int(match["first"]), int(match["second"])
        if (first > 12) != (second > 12) and max(pair) <= 31:
            votes += (1 if first > 12 else -1) * (1 if _is_date(match, note) else _WEAK_VOTE)
        elif note.today and str(note.today.year).endswith(match["year"]):
            votes += (pair[::-1] == today) - (pair == today)
    votes = votes or round(sum(_votes_of_short_dates(note)))
    return votes > 0 if votes else note.day_first


def _votes_of_short_dates(note: NoteText) -> Iterator[float]:
    """A pair such as 14/9 counts after "on", and for half where its month is about the note's."""
    for match in _CUED_PAIR.finditer(note.text):
        month, day = sorted((int(match["first"]), int(match["second"])))
        if 0 < month <= 12 < day <= 31:
            is_near = note.today and (note.today.month - month) % 12 in (0, 1, 11)
            weight = 1 if match["cue"] else 0.5 if is_near and match["second"] != "24" else 0
            yield weight if int(match["first"]) == day else -weight


def month_and_day(match: re.Match[str], note: NoteText) -> tuple[int, int]:
    first, second = int(match["first"]), int(match["second"])
    day_first = first > 12 or (note.day_first and second <= 12)
    return (second, first) if day_first else (first, second)


def _is_date(match: re.Match[str], note: NoteText) -> bool:
    start, end = match.span()
    smaller, larger = sorted((int(match["first"]), int(match["second"])))
    if smaller == 0 or larger > 39 or is_code(match, note):
        return False
    if match["mark"] == "-" and (
        note.before(_CHAIN_BEFORE, start) or note.after(_CHAIN_AFTER, end)
    ):
        return False
    if len(match["year"]) == 4:
        return True
    if smaller > 12 or larger > 31 or is_measurement(match, note):
        return False
    if note.before(_SERIES_LABEL, start):
        return False
    is_padded = len(match["first"]) == len(match["second"]) == 2
    return match["mark"] == "/" or is_padded or bool(note.before(_DATE_CUE, start))


@rule({DIGITS, *WEEKDAYS}, LEADING_WEEKDAY + _YEAR_LAST, Grain.DAY)
def year_last(match: re.Match[str], note: NoteText) -> Timex | None:
    if not _is_date(match, note):
        return None
    year = read_year(match["year"], note, match.start())
    return Timex("DATE", calendar_value(year, *month_and_day(match, note)))


@rule(
    {DIGITS, *WEEKDAYS},
    rf"{LEADING_WEEKDAY}(?P<year>{SHIFTED_YEAR})(?P<mark>[/.-])(?P<month>[01]?\d)(?P=mark)"
    r"(?P<day>[0-3]?\d)",
    Grain.DAY,
)
def year_first(match: re.Match[str], note: NoteText) -> Timex | None:
    if is_code(match, note) or note.after(_CHAIN_AFTER, match.end()):
        return None
    return Timex("DATE", calendar_value(*map(int, match.group("year", "month", "day"))))


@rule(
    {DIGITS},
    r"(\d{4})-(\d\d)-(\d\d)t((?:[01]\d|2[0-3]):[0-5]\d)(:[0-5]\d)?(?:\.\d{1,9})?"
    r"(?:z|[+-]\d\d:?\d\d)?",
)
def timestamp(match: re.Match[str], note: NoteText) -> Timex:
    day = calendar_value(*map(int, match.group(1, 2, 3)))
    return Timex("TIME", day and f"{day}T{match[4]}{match[5] or ''}")


@rule({DIGITS}, rf"(?P<month>0?[1-9](?=/)|0[1-9]|1[0-2])[/.-](?P<year>{FULL_YEAR})")
def month_and_year(match: re.Match[str], note: NoteText) -> Timex | None:
    if is_code(match, note) or is_measurement(match, note):
        return None
    if note.before(_RATIO_LABEL, match.start()) or note.before(_CHAIN_BEFORE, match.start()):
        return None
    return Timex("DATE", calendar_value(int(match["year"]), int(match["month"])))


@rule({DIGITS}, rf"(?P<year>{FULL_YEAR})[/-](?P<month>0[1-9]|1[0-2])(?!-\d)")
def year_and_month(match: re.Match[str], note: NoteText) -> Timex | None:
    if is_code(match, note) or note.before(_CHAIN_BEFORE, match.start()):
        return None
    if int(match["month"]) == (int(match["year"]) + 1) % 100:  # "2010-11" may be two years.
        return Timex("DATE", None)
    return Timex("DATE", calendar_value(int(match["year"]), int(match["month"])))


@rule({DIGITS}, rf"(?P<year>{FULL_YEAR})(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)", Grain.DAY)
def unbroken(match: re.Match[str], note: NoteText) -> Timex | None:
    if not note.before(_DATE_CUE, match.start()):
        return None
    return Timex("DATE", calendar_value(*map(int, match.group("year", "month", "day"))))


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


def is_score(match: re.Match[str], note: NoteText) -> bool:
    start, end = match.span()
    return not note.before(_DAY_CUE, start) and bool(
        note.after(_SCORED, end) or note.before(_SCORE_BEFORE, start)
    )


def _is_fraction(first: str, second: str) -> bool:
    is_padded = "0" in (first[0], second[0])
    return int(first) <= int(second) and int(second) in _SCALE_TOPS and not is_padded


def _is_in_series(match: re.Match[str], note: NoteText) -> bool:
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


def _follows_short_date(note: NoteText, start: int) -> bool:
    """As in "debridement 7/12, washout 7/14"."""
    read_end = note.dates_read[-1][0] if note.dates_read else 0
    is_near = read_end and note.sentence_index(read_end - 1) == note.sentence_index(start)
    return bool(is_near and note.before(_SHORT_DATE, read_end))


def _is_short_date(match: re.Match[str], note: NoteText) -> bool:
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


@rule({DIGITS}, r"(?P<month>0?[1-9]|1[0-2])/(?P<year>\d\d)")
def month_and_short_year(match: re.Match[str], note: NoteText) -> Timex | None:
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


@rule(
    {DIGITS, *WEEKDAYS}, rf"{LEADING_WEEKDAY}(?P<first>\d\d?)/(?P<second>\d\d?)(?!/\d)", Grain.DAY
)
def without_year(match: re.Match[str], note: NoteText) -> Timex | None:
    month, day = month_and_day(match, note)
    if not (1 <= month <= 12 and 1 <= day <= 31) or not _is_short_date(match, note):
        return None
    year = infer_year(note, match.span(), month, day)
    return Timex("DATE", None if year is None else calendar_value(year, month, day))


@rule({DIGITS, *WEEKDAYS}, rf"{LEADING_WEEKDAY}(?P<day>[0-3]?\d)(?:st|nd|rd|th)", Grain.DAY)
def day_alone(match: re.Match[str], note: NoteText) -> Timex | None:
    (start, end), day = match.span(), int(match["day"])
    has_cue = match.start("day") > start or note.before(_ORDINAL_CUE, start)
    if not (1 <= day <= 31 and has_cue and note.after(_CLAUSE_GOES_ON, end)):
        return None
    return None if note.after(_RANKED, end) else nearest_day(match, note)


def nearest_day(match: re.Match[str], note: NoteText) -> Timex:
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
