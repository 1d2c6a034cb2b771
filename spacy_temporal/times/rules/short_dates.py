"""Dates so short that only their context shows them: on 3/15, in 6/98, the 3rd, 2019, '98."""

import re
from datetime import date

from ..landmarks import NAMED_OPERATION
from ..lookalikes import is_code, is_measurement
from ..names import FULL_YEAR, LEADING_WEEKDAY, WEEKDAYS
from ..note import Note
from ..patterns import DIGITS
from ..scanner import Role, rule
from ..tense import PAST, direction_at
from ..timex import CALENDAR, Position, Timex
from ..values import calendar_value
from ..years import infer_year, read_year
from .numeric_dates import month_and_day

_EVENT = (
    rf"(?:{NAMED_OPERATION}|[a-z]{{2,20}}(?:scopy|gram|graphy)|surgery|admitted|discharged|seen"
    r"|started|stopped|placed|removed|done|drawn|performed|diagnosed|dx|due|lmp|edd|ct|mri|cxr|echo"
    r"|tte|ekg|ecg|egd|biopsy|x-ray|labs|cultures?|appt|appointment|visit|extubated|intubated"
    r"|excised|inserted|fitted|operated|hospitali[sz]ed|vaccinated)"
)
_DAY_CUE = re.compile(
    r"\b(?:on|since|until|till|through|thru|dated?:?|as of|(?:scheduled|booked|planned|set) for) $"
)
_WEAK_DAY_CUE = re.compile(rf"\b(?:{_EVENT}|from|by|of|between|for|starting):? \(?$")
_RANGE_CUE = re.compile(r" ?- ?| (?:to|and) ")
_TO_SHORT_DATE = re.compile(r" ?- ?(?:1[0-2]|0?[1-9])/[0-3]?\d(?![\d/])")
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
_SCALE_TOPS = (2, 3, 4, 5, 6, 10, 15, 20, 30)
_MONTH_CUE = re.compile(rf"\b(?:in|since|until|from|through|{_EVENT}) \(?$")
_YEAR_CUE = re.compile(
    rf"(?:\b(?:in|since|during|until|till|circa|year|{_EVENT}|mi|cva|tia|stroke|stents?|pci|quit"
    r"|fracture|cancer|(?:as|year|half|quarter) of)[ -]"
    rf"|\b(?:in|since|from|between) (?:{FULL_YEAR}(?:,|,? (?:and|to|or|through)) ){{1,4}})$"
)
_WEAK_YEAR_CUE = re.compile(
    r"(?:\b(?:from|between|by|before|after|around|through|on|approximately|back to) |\()$"
)
_HISTORY_LIST = re.compile(r"\b(?:p[ms]hx?|history|hx|h/o|s/p|surgeries)\b")
# In mixed case, a word in capitals or with a digit tends to name a lab test.
_PLAIN_WORD = re.compile(r"[a-z]{3}[.,]? $")
_NOT_A_YEAR = re.compile(
    r"\b(?:at|bnp|ck|cpk|ldh|platelets?|plt|wbc|count|level|dimer|ferritin|lipase|amylase|ast|alt"
    r"|hcg|of|was|is|to|weight|output|input|intake|ebl|total|trop\w{0,4}|\w{2,12}(?:ase|phils|cytes)"
    r"|triglycerides?|glucose|creatinine|load|tit(?:er|re)|volume|balance|net|positive|negative"
    r"|out|drain|urine|loss|dose|calories|steps|bed|suite|unit|box|extension|bleep|score|prolactin"
    r"|cortisol|fibrinogen|\w{0,8}globin|peak|now|were|rate|fluids?|heparin|model)\W{1,3}$|@ ?$"
)
_ITEM_ENDS = re.compile(r"[,;:)\r]|\.(?!\d)|$| [-(]| and\b")
_PAIRED_YEAR = re.compile(rf" (?:to|and|through|until) ({FULL_YEAR})\b(?! ?[a-z]{{1,4}}/)")
_RANKED = re.compile(
    r"(?:,| and| to) (?:the )?\d\d?\w\w (?!of\b)(?:(?:per)?centile|rib|toe|finger)"
)
_ORDINAL_CUE = re.compile(r"\b(?:on|since|until|till|by|for|from) the $")


def _follows_short_date(note: Note, start: int) -> bool:
    """As in "debridement 7/12, washout 7/14"."""
    read_end = note.dates_read[-1][0] if note.dates_read else 0
    is_near = read_end and note.sentence_index(read_end - 1) == note.sentence_index(start)
    return bool(is_near and note.before(_SHORT_DATE, read_end))


def _is_short_date(match: re.Match[str], note: Note) -> bool:
    """Most such pairs are scores or fractions."""
    (start, end), first, second = match.span(), int(match["first"]), int(match["second"])
    if match.start("first") > start:
        return True
    if is_code(match, note) or is_measurement(match, note) or note.after(_SCORED, end):
        return False
    is_padded = "0" in (match["first"][0], match["second"][0])
    is_fraction = first <= second and second in _SCALE_TOPS and not is_padded
    if note.before(_DAY_CUE, start):
        return not is_fraction or second > 4 or bool(note.after(_CLAUSE_GOES_ON, end))
    if note.dates_read and _RANGE_CUE.fullmatch(note.text, note.dates_read[-1][0], start):
        return True
    if note.before(_SCORE_BEFORE, start):
        return False
    if note.after(_TO_SHORT_DATE, end) and not is_fraction:
        return True
    if not is_fraction and _follows_short_date(note, start):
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
    is_in = cue[0] == "in " and note.after(_CLAUSE_GOES_ON, end) and int(match["year"]) > 12
    if note.before(_SCORE_BEFORE, start) or (0 < int(match["year"]) <= 31 and not is_in):
        return None
    year = read_year(match["year"], note, start)
    return Timex("DATE", calendar_value(year, int(match["month"])))


@rule({DIGITS, *WEEKDAYS}, rf"{LEADING_WEEKDAY}(?P<day>[0-3]?\d)(?:st|nd|rd|th)", Role.DAY)
def day_alone(match: re.Match[str], note: Note) -> Timex | None:
    """A day such as "the 3rd" is in the month of the date before it, else the nearest."""
    (start, end), day = match.span(), int(match["day"])
    has_cue = match.start("day") > start or note.before(_ORDINAL_CUE, start)
    if not (1 <= day <= 31 and has_cue and note.after(_CLAUSE_GOES_ON, end)):
        return None
    if note.after(_RANKED, end):
        return None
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


def _is_listed_year(match: re.Match[str], note: Note) -> bool:
    """As in "PMH: asthma, pneumonia 2016" or a line that opens with "2016:"."""
    start, end = match.span()
    if not note.after(_ITEM_ENDS, end) and note.cased[end : end + 1] != "\n":
        return False
    if note.sentence_around(start)[0] == start and note.text.startswith((":", " -"), end):
        return True
    if note.before(_NOT_A_YEAR, start):
        return False
    is_past = note.today is None or int(match["year"]) <= note.today.year
    is_after_word = _PLAIN_WORD.search(note.cased, max(0, start - 5), start)
    return bool(
        (is_past and is_after_word and match["year"] > "1940")
        or _HISTORY_LIST.search(note.text, max(0, start - 200), start)
    )


@rule({DIGITS}, rf"(?P<year>{FULL_YEAR})(?:(?: ?- ?|/)(?P<end>{FULL_YEAR})|-(?P<short>\d\d))?")
def bare_year(match: re.Match[str], note: Note) -> Timex | None:
    start, end = match.span()
    last = match["end"] or (match["short"] and match["year"][:2] + match["short"])
    if last and last <= match["year"]:
        return None
    paired = note.after(_PAIRED_YEAR, end)
    if is_code(match, note) or is_measurement(paired or match, note):
        return None
    if not note.before(_YEAR_CUE, start):
        if not (match["end"] or note.before(_WEAK_YEAR_CUE, start) or _is_listed_year(match, note)):
            return None
        # Doses and counts tend to be round, so a round number needs a second, unround year.
        years = (match["year"], last or (paired[1] if paired else match["year"]))
        if all(int(year) % 50 == 0 for year in years) or int(years[1]) > 2050:
            return None
    return Timex("DATE", match["year"], last)


@rule({DIGITS}, r"(?<=[ (]')(?P<year>\d\d)(?!['\"])")
def short_year(match: re.Match[str], note: Note) -> Timex | None:
    if is_measurement(match, note):
        return None
    return Timex("DATE", f"{read_year(match['year'], note, match.start()):04}")


@rule({DIGITS}, r"(?P<year>(?:19|20)\d0)'?s")
def decade(match: re.Match[str], note: Note) -> Timex:
    first, last = (date(int(match["year"]) + years, 1, 1).toordinal() for years in (0, 10))
    return Timex("DATE", None, bounds=(Position(CALENDAR, first, last),))


RULES = (month_and_short_year, without_year, day_alone, bare_year, short_year, decade)
