"""The shorthand of prescriptions: BID, t.d.s., nocte, q6, "20 mg at night"."""

import re

from ..note import Note
from ..patterns import any_of
from ..scanner import rule
from ..timex import Timex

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
def shorthand(match: re.Match[str], note: Note) -> Timex | None:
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
def every_hours(match: re.Match[str], note: Note) -> Timex | None:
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
def dose_time(match: re.Match[str], note: Note) -> Timex | None:
    """After a dose, "at night" is a schedule, and so is the British "ON"."""
    if match[0] == "on" and not note.cased.startswith("ON", match.start()):
        return None
    is_schedule = match["every"] or note.before(_AFTER_DOSE, match.start())
    return Timex("SET", "P1D") if is_schedule else None


@rule({"m", "t", "tu"}, r"m[/-]w[/-]f|tu?[/-]th[/-]sa?")
def weekday_initials(match: re.Match[str], note: Note) -> Timex:
    return Timex("SET", "P1W")


@rule({"morning", "every"}, r"(?:every )?morning and (?:evening|night)")
def twice_a_day(match: re.Match[str], note: Note) -> Timex | None:
    is_one_day = note.text.endswith(("this ", "that ", "day "), 0, match.start())
    return None if is_one_day else Timex("SET", "PT12H")


RULES = (shorthand, every_hours, dose_time, weekday_initials, twice_a_day)
