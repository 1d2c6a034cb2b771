"""Times of day: 14:30, 2 pm, 0800 hours, noon. Their days are added by `clock_days`."""

import re

from ..lookalikes import is_code, is_measurement, starts_inside_number
from ..note import NoteText
from ..scanner import Grain, rule
from ..timex import Timex
from ..words import DAY_PART, DIGITS, FULL_YEAR, NUMBER_WORDS, any_of, read_number

_HOUR = r"(?:1[0-2]|0?[1-9]|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_MERIDIEM = r"(?:[ap]m|[ap]\. ?m(?:\.(?!\w))?)"
_CUE = re.compile(
    r"(?:\b(?:at|by|around|about|approximately|until|till|from|since|before|after|between|time)"
    rf":? |@ ?|(?:{FULL_YEAR}|/\d\d|day),? |:\d\d(?: ?- ?| to | and ))$"
)
_AT = re.compile(r"(?:\bat |@ ?)(?:about |around |approx\w{0,7}\.? |~)?$")
_FROM = re.compile(r"\b(?:from|until|since|by|time:|to|before|after) $")
_LOGGED = re.compile(r"(?:\A|\r|\. |~|[a-z]{3} )$")
_TIMED = re.compile(r"(?:\b(?:[ei][xn]tubated|arrived|seen|paged|called|notified|died|note) | ~)$")
_LEVEL = re.compile(r"\b(?:peak\w{0,2}|stable|elevated|high|low|raised|set|level|count|rate) at $")
_CLAUSE_ENDS = re.compile(
    r"[,;)]|\.(?!\d)|$| (?:today|yesterday|on|this|last|with|and|by|s?he|the|pt|for|after"
    r"|following|when|but|showed|was)\b"
)
_AFTER_DATE = re.compile(r"\d[/-]\d\d?[/-]\d{2,4} (?:at |@ ?)?$")
_RATIO_BEFORE = re.compile(
    r"\b(?:tit(?:er|re)s?|ratios?|dilut\w{2,4}|ana|anca|rpr|vdrl|ig[gma]|antibod\w{1,3}|i:e"
    r"|positive|reactive)\b[^.;]{0,30}$"
)
_RATIO_AFTER = re.compile(r" (?:tit(?:er|re)|ratio|dilution|position|radian)|[:/]\d|.{0,12}nipple")
_SHARES = {"half": 30, "quarter": 15, "five": 5, "ten": 10, "twenty": 20, "twenty-five": 25}
# "Five to six pm" is a range, so only a quarter counts back.
_SHARE = rf"(?:(?P<share>{any_of(_SHARES)}|[12]?[05])(?: minutes)? past |(?P<to>quarter to) )?"
_PART_BEFORE = re.compile(rf"({DAY_PART}),? (?:at |around |by )?(?:about |around )?$")
_PART_AFTER = re.compile(
    rf" (?:in the |at |this |last |to|[a-z]{{3,6}}day |tomorrow )({DAY_PART})\b"
)


def _value(hour: int, minute: str | None, second: str | None = None) -> str:
    return f"T{hour:02}:{int(minute or 0):02}" + (f":{int(second):02}" if second else "")


def _with_share(hour: int, match: re.Match[str]) -> str:
    share = match["share"] or "0"
    minutes = -15 if match["to"] else _SHARES.get(share) or int(share)
    hour, minute = divmod((hour * 60 + minutes) % (24 * 60), 60)
    return _value(hour, str(minute))


def _hour_in_half(hour: int, is_pm: bool) -> int:
    return hour % 12 + 12 * is_pm


def _hour_by_day_part(hour: int, match: re.Match[str], note: NoteText) -> int | None:
    """The 24-hour reading that a neighbour such as "this evening" gives an hour up to 12."""
    part = note.after(_PART_AFTER, match.end()) or note.before(_PART_BEFORE, match.start())
    if part is None:
        return None
    is_pm = 6 <= hour < 12 if part[1] == "night" else part[1] != "morning"
    return _hour_in_half(hour, is_pm)


@rule(
    {DIGITS},
    r"(?P<hour>[01]?\d|2[0-3])(?P<mark>[.h])(?P<minute>[0-5]\d)(?P<hours> ?(?:hours|hrs?|h))?",
    Grain.CLOCK,
)
def with_dot(match: re.Match[str], note: NoteText) -> Timex | None:
    """British "at 14.30" and French "14h30"."""
    start, hour = match.start(), int(match["hour"])
    is_clock = match["hours"] or match["mark"] == "h" or note.after(_CLAUSE_ENDS, match.end())
    if not (is_clock and note.before(_AT, start)) or note.before(_LEVEL, start):
        return None
    is_padded = match["hour"][0] == "0" and len(match["hour"]) == 2
    if hour <= 12 and not is_padded:
        by_part = _hour_by_day_part(hour, match, note)
        return None if by_part is None else Timex("TIME", _value(by_part, match["minute"]))
    is_round = int(match["minute"]) % 5 == 0
    return Timex("TIME", _value(hour, match["minute"])) if is_padded or is_round else None


@rule(
    {*NUMBER_WORDS, "half", "quarter"},
    rf"{_SHARE}(?:(?P<between>(?<=between ))?"
    rf"(?P<from_hour>{_HOUR})(?:[:.](?P<from_minute>[0-5]\d))?"
    r"(?(between) and |(?: ?- ?| to )))?"
    rf"(?P<hour>{_HOUR}|00?|1[3-9]|2[0-3])(?:[:.]?(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?)?"
    rf"(?: o'?clock)? ?(?P<half>{_MERIDIEM})",
    Grain.CLOCK,
)
def twelve_hour(match: re.Match[str], note: NoteText) -> Timex | None:
    is_picomolar = note.cased.startswith("pM", match.start("half"))
    if is_picomolar or starts_inside_number(match, note):
        return None
    written, is_pm = int(read_number(match["hour"])), match["half"][0] == "p"
    if written > 12 and not is_pm:
        return Timex("TIME", None)
    hour = _hour_in_half(written, is_pm)
    value = _value(hour, match["minute"], match["second"])
    if match["share"] or match["to"]:
        return Timex("TIME", _with_share(hour, match))
    if not match["from_hour"]:
        return Timex("TIME", value)
    from_hour = _hour_in_half(int(read_number(match["from_hour"])), is_pm)
    if from_hour > hour:  # "11-1 pm" starts in the morning.
        from_hour = (from_hour + 12) % 24
    return Timex("TIME", _value(from_hour, match["from_minute"]), value)


@rule(
    {DIGITS},
    r"(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?"
    r"(?P<hours> ?(?:hours|hrs?|h)(?!:? \d))?",
    Grain.CLOCK,
)
def with_colon(match: re.Match[str], note: NoteText) -> Timex | None:
    start, end = match.span()
    if starts_inside_number(match, note) or note.after(_RATIO_AFTER, end):
        return None
    is_short = len(match["hour"]) == 1
    could_be_ratio = match["hour"] == "1" or not note.before(_AT, start)
    if match["hour"][0] != "0" and could_be_ratio and note.before(_RATIO_BEFORE, start):
        return None
    hour = int(match["hour"])
    if hour <= 12 and match["hour"][0] != "0":
        by_part = _hour_by_day_part(hour, match, note)
        if by_part is not None:
            hour = by_part
        elif is_short and not (match["hours"] or note.before(_CUE, start)):
            return None
        elif (
            hour <= 6 and not match["hours"]
        ):  # "At 3:30" is as likely in the afternoon as at night.
            return Timex("TIME", None)
    return Timex("TIME", _value(hour, match["minute"], match["second"]))


@rule(
    {DIGITS},
    r"(?P<hour>[01]\d|2[0-3])(?P<minute>[0-5]\d)(?P<hours> ?(?:hours|hrs?|h))?",
    Grain.CLOCK,
)
def four_digit(match: re.Match[str], note: NoteText) -> Timex | None:
    if starts_inside_number(match, note) or is_measurement(match, note):
        return None
    start, end = match.span()
    signs = (match["hours"], match["hour"][0] == "0", note.before(_AT, start))
    has_hours, is_padded, is_at = signs
    if note.before(_LEVEL, start) and not (has_hours or is_padded):
        return None
    is_odd = int(match["minute"]) % 5 or match["minute"] in ("15", "30", "45")
    is_sure = (
        sum(map(bool, signs)) > 1
        or (has_hours and is_odd)
        or (is_at and note.after(_CLAUSE_ENDS, end))
        or ((is_padded or has_hours) and note.before(_FROM, start))
        or (is_padded and note.before(_LOGGED, start) and not is_code(match, note))
        or (match["hour"] not in ("19", "20") and is_odd and note.before(_TIMED, start))
        or note.before(_AFTER_DATE, start)
    )
    if not is_sure:
        return None
    return Timex("TIME", _value(int(match["hour"]), match["minute"]))


@rule(
    {*NUMBER_WORDS, "half", "quarter"},
    rf"{_SHARE}(?P<hour>{_HOUR})"
    rf"(?: o'?clock|(?= (?:in the|this|last|yesterday|tomorrow) {DAY_PART}"
    r"| tonight|[,;]|\.(?!\d)|$| and | when ))",
    Grain.CLOCK,
)
def hour_of_day_part(match: re.Match[str], note: NoteText) -> Timex | None:
    """Alone, "3 o'clock" is as often a place on the body, and "2 in the morning" a dose."""
    if not note.before(_CUE, match.start()):
        return None
    hour = _hour_by_day_part(int(read_number(match["hour"])), match, note)
    return None if hour is None else Timex("TIME", _with_share(hour, match))


@rule(
    {DIGITS, "noon", "midday", "midnight"}, r"(?:12(?::00)? )?(noon|midday|midnight)", Grain.CLOCK
)
def noon_or_midnight(match: re.Match[str], note: NoteText) -> Timex:
    return Timex("TIME", "T00:00" if match[1] == "midnight" else "T12:00")
