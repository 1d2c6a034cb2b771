"""How often: daily, three times a week, BID, q6h, "20 mg at night". The value is the period."""

import re
from fractions import Fraction

from ..lengths import Length
from ..lookalikes import starts_inside_number
from ..note import NoteText
from ..quantities import QUANTITY, QUANTITY_WORDS, SINGULAR_UNIT, UNITS, read_quantity
from ..scanner import rule
from ..timex import Timex
from ..words import DAY_PART, FULL_WEEKDAYS, INTEGER, NUMBER_WORDS, ORDINAL, any_of, read_number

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
def adverb(match: re.Match[str], note: NoteText) -> Timex | None:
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
def times_per_cycle(match: re.Match[str], note: NoteText) -> Timex | None:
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
def days_per_cycle(match: re.Match[str], note: NoteText) -> Timex | None:
    """What happens "5 days a week" is not evenly spaced, but its pattern repeats weekly."""
    is_days = UNITS[match["unit"]].unit == "day"
    return Timex("SET", _cycle(match["cycle"]).iso()) if is_days else None


@rule({"every", "each", "once", "per", "q"}, rf"(?:(?:once )?(?:every|each|per) |q\.? ?){QUANTITY}")
def every_quantity(match: re.Match[str], note: NoteText) -> Timex | None:
    return read_quantity(match).timex("SET")


@rule(QUANTITY_WORDS, rf"{QUANTITY}[ -]intervals")
def at_intervals(match: re.Match[str], note: NoteText) -> Timex | None:
    return read_quantity(match).timex("SET")


@rule(
    NUMBER_WORDS,
    (
        rf"(?P<low>{INTEGER})(?:(?:-| to )(?P<high>\d\d?))?[ -]?"
        r"(?P<adverb>hourly|hrly|weekly|monthly|yearly)"
    ),
)
def counted_adverb(match: re.Match[str], note: NoteText) -> Timex | None:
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
def every_cycle(match: re.Match[str], note: NoteText) -> Timex:
    skips_one = match["other"] or match["alternate"]
    steps = read_number(match["nth"]) if match["nth"] else 2 if skips_one else 1
    if match["nth"] and match["cycle"] in FULL_WEEKDAYS:  # Perhaps of each month.
        return Timex("SET", None)
    return Timex("SET", _cycle(match["cycle"]).times(steps).iso())


@rule({"per", "a"}, r"(?P<word>per|a) (?P<cycle>day|night|week|month|year)")
def per_cycle(match: re.Match[str], note: NoteText) -> Timex | None:
    """After a count, as in "2 packs a day", "a day" is a rate and not a duration."""
    start = match.start()
    follows_count = note.before(_AFTER_COUNT, start) and not note.before(_PREPOSITION, start)
    if match["word"] == "a" and not follows_count:
        return None
    return Timex("SET", _cycle(match["cycle"]).iso())


@rule([day + "s" for day in FULL_WEEKDAYS], rf"{_WEEKDAY}s(?:(?:,? and |, ){_WEEKDAY}s){{0,6}}")
def on_weekdays(match: re.Match[str], note: NoteText) -> Timex:
    return Timex("SET", "P1W")


_SHORTHAND = {
    word: period
    for words, period in [
        ("qd qday qdaily qhs qam qpm qnight qnoc nocte mane od om hs", "P1D"),
        ("bid bd bds", "PT12H"),
        ("tid tds", "PT8H"),
        ("qid qds", "PT6H"),
        ("qod eod", "P2D"),
        ("qh qhr", "PT1H"),
        ("biw", "PT84H"),
        ("tiw", "PT56H"),
        ("mwf qmwf", "P1W"),
        ("qweek qwk qweekly", "P1W"),
        ("qmonth qmonthly qmo", "P1M"),
        ("semiannually", "P6M"),
        ("biweekly bimonthly biannually", None),  # Twice in the period, or every second one.
    ]
    for word in words.split()
}
_DOTTED = [".".join(word) for word in _SHORTHAND if len(word) <= 3]
_CHROMOSOME = re.compile(r"(?:\bchromosome \w\w? |\d\)\(|[pq][\d.]{2,5};)$")
_AFTER_DOSE = re.compile(
    r"(?:\d ?(?:mg|mcg|g|ml|units?|iu|micrograms?)|\b(?:tab(?:let)?s?|caps?"
    r"(?:ules?)?|puffs?|po|sc|iv|orally|one|take|inh|nebs?|checks|vitals|obs)"
    r"|[a-z]{2}(?:pril|olol|statin|sartan|ipine|azole|pirin|mide|line"
    r"|pram|xine|aban|grel)(?: [\d.]{1,5})?) $"
)


@rule(
    {*_SHORTHAND, *"qbtoh"},
    any_of([*_SHORTHAND, *_DOTTED, *(word + "." for word in _DOTTED)]),
)
def shorthand(match: re.Match[str], note: NoteText) -> Timex | None:
    word = match[0].replace(".", "")
    # OD is also the right eye and an overdose, OM an ear infection, HS the heart sounds.
    if word in ("od", "om", "hs", "eod") and not note.before(_AFTER_DOSE, match.start()):
        return None
    is_maker = word == "bd" and note.cased[match.end() + 1 : match.end() + 3].istitle()
    if is_maker and note.cased[match.end()] == " " and not note.before(_AFTER_DOSE, match.start()):
        return None
    return Timex("SET", _SHORTHAND[word])


@rule(
    {"q"},
    r"q\.? ?(?P<low>\d\d?)(?:-(?P<high>\d\d?))?(?P<unit> ?\u00b0| ?hourly|\.h\.?)?(?![./-]\d)",
)
def every_hours(match: re.Match[str], note: NoteText) -> Timex | None:
    """Without a unit, "q6" counts hours. "Q1" to "Q4" are also quarters and questions."""
    is_usual = match["low"] in ("6", "8", "12", "24") or match["high"]
    if not match["unit"] and note.before(_CHROMOSOME, match.start()):
        return None
    if not (match["unit"] or note.before(_AFTER_DOSE, match.start()) or is_usual):
        return None
    return Timex("SET", f"PT{int(match['low'])}H", match["high"] and f"PT{int(match['high'])}H")


@rule(
    {"at", "in", "on", "q", "every"},
    (
        r"(?:at|in the) (?:bedtime|night|morning|evening)|(?P<every>q|every) "
        r"(?:[ap]m|[ap]\.m\.?|hs|bedtime)|on(?=[,.;]|$)"
    ),
)
def dose_time(match: re.Match[str], note: NoteText) -> Timex | None:
    """After a dose, "at night" is a schedule, and so is the British "ON"."""
    if match[0] == "on" and not note.cased.startswith("ON", match.start()):
        return None
    is_schedule = match["every"] or note.before(_AFTER_DOSE, match.start())
    return Timex("SET", "P1D") if is_schedule else None


@rule({"m", "t", "tu"}, r"m[/-]w[/-]f|tu?[/-]th[/-]sa?")
def weekday_initials(match: re.Match[str], note: NoteText) -> Timex:
    return Timex("SET", "P1W")


@rule({"morning", "every"}, r"(?:every )?morning and (?:evening|night)")
def twice_a_day(match: re.Match[str], note: NoteText) -> Timex | None:
    is_one_day = note.text.endswith(("this ", "that ", "day "), 0, match.start())
    return None if is_one_day else Timex("SET", "PT12H")
