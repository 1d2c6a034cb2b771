"""How often something happens: daily, q6h, three times a week. The value is the period."""

import re
from fractions import Fraction

from ..lengths import Length
from ..lookalikes import starts_inside_number
from ..names import DAY_PART, FULL_WEEKDAYS
from ..note import Note
from ..numbers import INTEGER, NUMBER_WORDS, ORDINAL, read_number
from ..patterns import any_of
from ..quantities import QUANTITY, QUANTITY_WORDS, SINGULAR_UNIT, UNITS, read_quantity
from ..scanner import rule
from ..timex import Timex

_ADVERBS = {
    word: Length(Fraction(amount), unit)
    for words, amount, unit in [
        ("hourly hrly", 1, "hour"),
        ("daily nightly everyday", 1, "day"),
        ("weekly", 1, "week"),
        ("fortnightly", 2, "week"),
        ("monthly", 1, "month"),
        ("quarterly", 3, "month"),
        ("yearly annually", 1, "year"),
    ]
    for word in words.split()
}
_COUNT_WORDS = {"once": 1, "twice": 2, "thrice": 3}
_ADVERB = any_of(_ADVERBS)
_WEEKDAY = any_of(FULL_WEEKDAYS)
_CYCLE = rf"(?:{SINGULAR_UNIT}|{DAY_PART}|{_WEEKDAY})"

_NOT_A_SCHEDULE = re.compile(r" (?:living|life|activit|routine|task)")
_PLURAL_NOUN = re.compile(r" [a-z]{3,12}s\b")
_AFTER_COUNT = re.compile(
    rf"\b(?:\d[\d./]{{0,5}}|{INTEGER}|an?|half|few|several) ?"
    r"(?:[a-z]{1,12} )?(?:of [a-z]{1,12} )?$"
)
_PREPOSITION = re.compile(
    r"\b(?:for|in|within|after|over|about|around|of|than|and|or|to|by|with|at|least|almost|nearly"
    r"|approximately|only|just|is|was|lasted|lasting|took|half) $"
)


def _cycle(word: str) -> Length:
    """The period in which a unit, a part of the day or a weekday comes round."""
    return UNITS.get(word) or UNITS["week" if word in FULL_WEEKDAYS else "day"]


def _period(cycle: Length, count: Fraction) -> str | None:
    period = cycle.times(1 / count).whole() if count else None
    return period and period.iso()


@rule({*_ADVERBS, "half"}, rf"(?P<half>half[ -](?=hourly|yearly))?(?P<adverb>{_ADVERB})")
def adverb(match: re.Match[str], note: Note) -> Timex | None:
    if note.after(_NOT_A_SCHEDULE, match.end()):
        return None
    return Timex("SET", _period(_ADVERBS[match["adverb"]], Fraction(2 if match["half"] else 1)))


@rule(
    {*_COUNT_WORDS, *QUANTITY_WORDS, "x"},
    rf"(?:(?:(?P<word>once|twice|thrice)(?P<or_twice> or twice)?"
    rf"|(?:(?P<fewest>{INTEGER})(?: ?- ?| to | or ))?(?P<count>{INTEGER})(?:[ -]times?| ?x)"
    r"|x ?(?P<x_count>\d\d?)(?= ?/| a | per )"
    r"|(?:several|many|multiple|a few|a couple(?: of)?) times)"
    rf"(?:(?: (?:a|an|per|each|every) | ?/ ?|-a-|-per-|(?<=x) )(?P<cycle>{_CYCLE}"
    rf"|d|wk|mo|yr)|[ -]?(?P<adverb>{_ADVERB})))",
)
def times_per_cycle(match: re.Match[str], note: Note) -> Timex | None:
    cycle = _ADVERBS[match["adverb"]] if match["adverb"] else _cycle(match["cycle"])
    if cycle.unit == "minute":
        return None
    digits = match["count"] or match["x_count"]
    count = read_number(digits) if digits else Fraction(_COUNT_WORDS.get(match["word"], 0))
    if not (match["fewest"] or match["or_twice"]):
        return Timex("SET", _period(cycle, count))
    fewest, most = (read_number(match["fewest"]), count) if digits else (count, Fraction(2))
    shortest, longest = _period(cycle, most), _period(cycle, fewest)
    is_range = shortest and longest and fewest < most
    return Timex("SET", shortest, longest) if is_range else Timex("SET", None)


@rule(QUANTITY_WORDS, rf"{QUANTITY}(?: (?:a|per|each|every) |/)(?P<cycle>week|month)")
def days_per_cycle(match: re.Match[str], note: Note) -> Timex | None:
    """What happens "5 days a week" is not evenly spaced, but its pattern repeats weekly."""
    is_days = UNITS[match["unit"]].unit == "day"
    return Timex("SET", _cycle(match["cycle"]).iso()) if is_days else None


@rule({"every", "each", "once", "per", "q"}, rf"(?:(?:once )?(?:every|each|per) |q\.? ?){QUANTITY}")
def every_quantity(match: re.Match[str], note: Note) -> Timex | None:
    return read_quantity(match).timex("SET")


@rule(QUANTITY_WORDS, rf"{QUANTITY}[ -]intervals")
def at_intervals(match: re.Match[str], note: Note) -> Timex | None:
    return read_quantity(match).timex("SET")


@rule(
    NUMBER_WORDS,
    (
        rf"(?P<low>{INTEGER})(?:(?:-| to )(?P<high>\d\d?))?[ -]?"
        r"(?P<adverb>hourly|hrly|weekly|monthly|yearly)"
    ),
)
def counted_adverb(match: re.Match[str], note: Note) -> Timex | None:
    """British "6-hourly" and "3 weekly". In "3 weekly doses" the number counts the doses."""
    is_spaced = note.text[match.start("adverb") - 1] == " " and match["adverb"][0] != "h"
    if starts_inside_number(match, note) or (
        is_spaced and (note.after(_PLURAL_NOUN, match.end()) or read_number(match["low"]) > 12)
    ):
        return None
    cycle = _ADVERBS[match["adverb"]]
    end = cycle.times(int(match["high"])).iso() if match["high"] else None
    return Timex("SET", cycle.times(read_number(match["low"])).iso(), end)


@rule(
    {"every", "each", "q", "alternate"},
    rf"(?:(?:every|each|q) (?:(?P<other>other )|(?P<nth>{ORDINAL}) |single )?|(?P<alternate>"
    rf"alternate ))(?P<cycle>{_CYCLE})(?(alternate)s?)(?:(?:,? and |, |/){_WEEKDAY}){{0,6}}",
)
def every_cycle(match: re.Match[str], note: Note) -> Timex:
    skips_one = match["other"] or match["alternate"]
    steps = read_number(match["nth"]) if match["nth"] else 2 if skips_one else 1
    if match["nth"] and match["cycle"] in FULL_WEEKDAYS:  # Perhaps of each month.
        return Timex("SET", None)
    return Timex("SET", _cycle(match["cycle"]).times(steps).iso())


@rule({"per", "a"}, r"(?P<word>per|a) (?P<cycle>day|night|week|month|year)")
def per_cycle(match: re.Match[str], note: Note) -> Timex | None:
    """After a count, as in "2 packs a day", "a day" is a rate and not a duration."""
    start = match.start()
    follows_count = note.before(_AFTER_COUNT, start) and not note.before(_PREPOSITION, start)
    if match["word"] == "a" and not follows_count:
        return None
    return Timex("SET", _cycle(match["cycle"]).iso())


@rule([day + "s" for day in FULL_WEEKDAYS], rf"{_WEEKDAY}s(?:(?:,? and |, ){_WEEKDAY}s){{0,6}}")
def on_weekdays(match: re.Match[str], note: Note) -> Timex:
    return Timex("SET", "P1W")


RULES = (
    adverb,
    times_per_cycle,
    days_per_cycle,
    every_quantity,
    at_intervals,
    counted_adverb,
    every_cycle,
    per_cycle,
    on_weekdays,
)
