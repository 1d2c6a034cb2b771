"""Days with the month's name: 3 March 2021, Mar. 3rd, 02-May-2014."""

import re

from ..lookalikes import is_measurement, starts_inside_number
from ..names import FULL_YEAR, LEADING_WEEKDAY, MONTH, MONTHS, WEEKDAYS
from ..note import Note
from ..numbers import ORDINAL_IN_WORDS, ORDINAL_WORDS, read_number
from ..patterns import DIGITS, word_list
from ..quantities import UNIT
from ..scanner import Role, rule
from ..timex import Timex
from ..values import calendar_value
from ..years import infer_year, read_year

_DAY = rf"(?:[0-3]?\d(?:st|nd|rd|th)?|{ORDINAL_IN_WORDS})"
_DAYS = (
    rf"(?P<between>(?<=between ))?(?P<day>{_DAY})(?:(?: ?- ?| (?:to|through|until|"
    rf"(?(between)and|to)) (?:the )?)(?P<last_day>{_DAY}))?"
)
NAMED_MONTH = rf"(?P<month>{MONTH})"
_NOT_A_DOSE = r"(?! ?(?:mg|mcg|ml|units?|iu|hours|hrs|h)\b)"
_YEAR = (
    rf"(?:\.?(?:, ?| of | |(?='))(?:(?P<year>{FULL_YEAR}|"
    rf"(?<=, )2[12]\d\d){_NOT_A_DOSE}|'(?P<short_year>\d\d)))"
)
_RELATIVE_YEAR = r"(?:,? (?:of )?(?:last|this|next|that|the (?:same|following|previous|next)) year)"
_NUMBER_ENDS = r"(?![.:/]\d)"

MONTH_CUE = re.compile(
    r"\b(?:in|on|since|until|till|from|to|by|during|through|between|of|for|before|after|around"
    r"|early|late|mid|dated?)(?: the)?:?[ -]$"
)
_ITEM_NUMBER = re.compile(r"(?:(?<=\. )\d\d?[.)]|\d\d?\)) ")
_VERB_FOLLOWS = re.compile(r" (?:be|have|not|also|need|help|cause|take|require|[a-z]{3,12}ly)\b")
# Also a verb, a name or a clinical abbreviation (medication record, tomography, decreased).
OTHER_MEANING = frozenset(word_list("may march mar oct dec sep aug apr jan"))


def is_month(match: re.Match[str], note: Note) -> bool:
    """Whether a month's name with no year is a month."""
    if match["month"] not in OTHER_MEANING:
        return True
    written = note.cased[match.start("month") : match.end("month")]
    if match["month"] == "may" and note.after(_VERB_FOLLOWS, match.end("month")):
        return False
    if written.istitle() or note.before(MONTH_CUE, match.start()):
        return True
    has_day = match.groupdict().get("day")
    is_ordinal = has_day and not has_day.isdigit()
    return bool(is_ordinal or (has_day and note.in_capitals(*match.span("month"))))


def read_month_year(match: re.Match[str], note: Note, day: int | None) -> int | None:
    if digits := match["year"] or match["short_year"]:
        return read_year(digits, note, match.start())
    end = match.start("relative") if match["relative"] else match.end()
    return infer_year(note, (match.start(), end), MONTHS[match["month"]], day)


def _read_days(match: re.Match[str], note: Note) -> Timex | None:
    if not (match["year"] or match["short_year"]):
        if not is_month(match, note) or is_measurement(match, note):
            return None
        if not 1 <= read_number(match["day"]) <= 31:
            return None
    month, day = MONTHS[match["month"]], int(read_number(match["day"]))
    last_day = int(read_number(match["last_day"])) if match["last_day"] else None
    year = read_month_year(match, note, day)
    if last_day is not None and last_day <= day:
        return None
    if year is None:
        return Timex("DATE", None)
    value = calendar_value(year, month, day)
    return Timex(
        "DATE", value, calendar_value(year, month, last_day) if value and last_day else None
    )


ANY_YEAR = rf"(?:{_YEAR}|(?P<relative>{_RELATIVE_YEAR}))?"


@rule(
    {*ORDINAL_WORDS, *WEEKDAYS},
    (
        rf"{LEADING_WEEKDAY}{_DAYS}(?: (?:day )?of |[ -]|\. |(?<=\d)"
        rf"|(?<=\d[a-z]{{2}})){NAMED_MONTH}{ANY_YEAR}"
    ),
    Role.DAY,
)
def day_then_month(match: re.Match[str], note: Note) -> Timex | None:
    return None if starts_inside_number(match, note) else _read_days(match, note)


@rule(
    {*MONTHS, *WEEKDAYS},
    (
        rf"{LEADING_WEEKDAY}{NAMED_MONTH}(?:\.? ?|-)(?:the )?{_DAYS}{_NUMBER_ENDS}"
        rf"(?(last_day)(?! {UNIT}\b| ?[ap]m\b)){ANY_YEAR}"
    ),
    Role.DAY,
)
def month_then_day(match: re.Match[str], note: Note) -> Timex | None:
    # A line may end in a month, and the next open with the number of its item.
    is_item = "\n" in note.cased[match.end("month") : match.start("day")] and note.after(
        _ITEM_NUMBER, match.start("day")
    )
    return None if is_item else _read_days(match, note)


def _read_compact(match: re.Match[str], note: Note) -> Timex | None:
    if len(match["year"]) == 2 and is_measurement(match, note):
        return None
    year = read_year(match["year"], note, match.start())
    return Timex("DATE", calendar_value(year, MONTHS[match["month"]], int(match["day"])))


_COMPACT_YEAR = rf"(?P<year>{FULL_YEAR}|\d\d){_NUMBER_ENDS}(?! ?[ap]\.?m\b)"
_COMPACT_DAY = r"(?P<day>[0-3]?\d)"
compact_day_first = rule(
    {DIGITS, *WEEKDAYS},
    rf"{LEADING_WEEKDAY}{_COMPACT_DAY}(?:st|nd|rd|th)?(?P<mark>[/. -]?){NAMED_MONTH}"
    rf"(?:(?P=mark)|- ){_COMPACT_YEAR}",
    Role.DAY,
)(_read_compact)
compact_month_first = rule(
    MONTHS, rf"{NAMED_MONTH}(?P<mark>[/-]){_COMPACT_DAY}(?P=mark){_COMPACT_YEAR}", Role.DAY
)(_read_compact)
compact_year_first = rule(
    {DIGITS},
    rf"(?P<year>{FULL_YEAR})(?P<mark>[/ -]){NAMED_MONTH}(?P=mark){_COMPACT_DAY}{_NUMBER_ENDS}",
    Role.DAY,
)(_read_compact)


RULES = (day_then_month, month_then_day, compact_day_first, compact_month_first, compact_year_first)
