"""The age at which something happened: at age 12, in her 40s, as a child. A current age is none."""

import re
from fractions import Fraction

from ...lexicons import word_list
from ..landmarks import is_about_relative
from ..lengths import Length, point_type
from ..lookalikes import is_measurement
from ..note import NoteText
from ..quantities import QUANTITY, QUANTITY_WORDS, UNIT, UNITS, read_quantity
from ..scanner import rule
from ..timex import BIRTH, Position, Timex
from ..words import NUMBER, NUMBER_WORDS, any_of, read_number

_YEAR = UNITS["year"].days()
_STAGES = {
    word: years
    for words, years in [
        ("newborn neonate", (0, 0.1)),
        ("infancy infant baby", (0, 2)),
        ("toddler", (1, 4)),
        ("childhood child kid boy girl", (0, 18)),
        ("adolescence adolescent", (10, 20)),
        ("teens teen teenager", (13, 20)),
        ("youth", (10, 30)),
        ("adulthood adult", (18, 110)),
    ]
    for word in words.split()
}
_DECADES = word_list("decades")
_THIRDS = {"early": (0, 4), "mid": (3, 7), "late": (6, 10), None: (0, 10)}
_PERSON = r"(?:(?:fe)?male|(?:wo)?man|boy|girl|lady|gentleman|patient|child|infant|adults?)"
_AT = re.compile(
    r"\b(?:at|since|from|by|until|till|before|after|around|turned|when (?:\w{1,7} ){1,2}was|when)"
    r" (?:the )?(?:about |around |approximately |only |just |an? |~ ?)?$"
)
_CURRENT = re.compile(
    rf"(?:\b(?:{_PERSON}|is|now|currently|s?he's|people|those|children|patients|"
    r"(?:wo)?men|gestational"
    r"|bone|mental|maternal|for|mean|median),? \(?)$"
)
_EVENT = re.compile(
    r"\b(?:[a-z]{2,20}(?:ed|tomy|plasty|itis|oma)|dx|onset|began|menarche|menopause"
    r"|cancer|mi|stroke"
    r"|surgery|had|repair|fracture|quit|cva|ca)\b[^.;:]{0,30}$"
)
_EVENT_AT = re.compile(
    r"\b(?:died|passed(?: away)?|deceased|dx|diagnosed(?: with [a-z ]{1,25})?|menarche|menopause"
    r"|onset|cancer|mi|stroke|attack|smoking|[a-z]{2,20}(?:ectomy|itis|oma)|disease|seizures?"
    r"|pregnancy|episode|discovered|(?:glandular|rheumatic) fever) at $"
    r"|\b(?:when|since|until) (?:s?he|i|they|the patient) (?:was|were|turned) (?:about |around )?$"
)
_ENDS = re.compile(r"[,;)\r]|\.(?!\d)|$| (?:and|but|when|with|of|from|after|s?he|i|in|due|for)\b")
_SUBJECT = re.compile(r"(?<=[^s]),? (?:s?he|the patient)\b")
_OF_LIFE = r"[ -](?:old|of age|of life)"


def _age(
    match: re.Match[str], note: NoteText, age: Length | None, span: tuple[float, float]
) -> Timex:
    anchor = BIRTH
    if is_about_relative(note, match.start()):
        anchor = f"birth {note.source_offset(match.start())}"
    iso = age and age.iso()
    type_ = point_type(age.unit) if age else "DATE"
    return Timex(type_, None, None, iso, anchor, iso, (Position(anchor, *span),))


def exact_age(match: re.Match[str], note: NoteText, low: Length, high: Length | None) -> Timex:
    one = Length(Fraction(1), low.unit).days()
    return _age(match, note, low, (low.days(), max(low.days(), (high or low).days()) + one))


@rule(
    {"age", "aged", "ages"},
    rf"age[ds]? (?:of )?(?:about |around |approximately )?(?P<low>{NUMBER})"
    rf"(?:(?: ?- ?| to | or )(?P<high>{NUMBER}))?(?: ?(?P<unit>{UNIT})(?:{_OF_LIFE})?)?(?![.:/]\d)",
)
def at_age(match: re.Match[str], note: NoteText) -> Timex | None:
    start = match.start()
    if not note.before(_AT, start) and (
        note.before(_CURRENT, start) or not note.before(_EVENT, start)
    ):
        return None
    unit = UNITS[match["unit"] or "year"]
    high = unit.times(read_number(match["high"])) if match["high"] else None
    return exact_age(match, note, unit.times(read_number(match["low"])), high)


@rule(QUANTITY_WORDS, rf"{QUANTITY}(?:{_OF_LIFE}|/o|\.?o)")
def at_years_old(match: re.Match[str], note: NoteText) -> Timex | None:
    cue = note.before(_AT, match.start())
    if not cue or cue[0].endswith((" a ", " an ")) or match["unit"].startswith("/"):
        return None
    quantity = read_quantity(match)
    if quantity.low is None:
        return _age(match, note, None, quantity.days())
    return exact_age(match, note, quantity.low, quantity.high)


@rule(NUMBER_WORDS, rf"(?P<low>{NUMBER})(?P<years> ?(?:years?|yrs?|y))?")
def bare_age(match: re.Match[str], note: NoteText) -> Timex | None:
    start, end = match.span()
    if not note.text.endswith(("was ", "were ", "t ", "d "), 0, start) or not note.after(
        _ENDS, end
    ):
        return None
    years = read_number(match["low"])
    # Up to 12, "At 9 she fell" is more likely a time of day.
    opens = years > 12 and note.cased.endswith("At ", 0, start) and note.after(_SUBJECT, end)
    if not (opens or note.before(_EVENT_AT, start)):
        return None
    if years > 110 or years % 1 or is_measurement(match, note):
        return None
    return exact_age(match, note, Length(years, "year"), None)


@rule(
    {"in", "since", "during", "from", "until"},
    r"(?:in|since|during|from|until) (?:his|her|their|my) (?:(?P<third>early|mid|late)[ -])?"
    rf"(?:(?P<digit>[2-9])0'?s|(?P<word>{any_of(_DECADES)})|(?P<teens>teens|teenage years))",
)
def decade_of_life(match: re.Match[str], note: NoteText) -> Timex | None:
    if note.before(_CURRENT, match.start()):
        return None
    first, last = _THIRDS[match["third"]]
    if match["teens"]:
        return _age(match, note, None, (13 * _YEAR, 20 * _YEAR))
    decade = 10 * (int(match["digit"]) if match["digit"] else _DECADES.index(match["word"]) + 2)
    return _age(match, note, None, ((decade + first) * _YEAR, (decade + last) * _YEAR))


_STAGE_CUE = re.compile(
    r"\b(?:in|since|during|from|until|throughout) (?:his |her |my |your )?(?:early )?$"
)


@rule(
    {"as", "when", "infancy", "childhood", "adolescence", "adulthood", "youth"},
    r"(?:(?:as|when (?:s?he|i) was) an? (?:young |small |little )?"
    rf"|(?=\w{{1,8}}(?:hood|cy|nce|uth)\b))(?P<stage>{any_of(_STAGES)})(?!-| (?:care"
    r"|aspirin|psych))",
)
def stage_of_life(match: re.Match[str], note: NoteText) -> Timex | None:
    if match.start("stage") == match.start() and not note.before(_STAGE_CUE, match.start()):
        return None
    first, last = _STAGES[match["stage"]]
    return _age(match, note, None, (first * _YEAR, last * _YEAR))


@rule({"birth"}, r"birth(?! (?:control|weight|date|canal|defect))")
def at_birth(match: re.Match[str], note: NoteText) -> Timex | None:
    is_time = note.text.endswith(("at ", "since ", "from "), 0, match.start())
    if not is_time or note.text.endswith(("sex at ", "assigned at "), 0, match.start()):
        return None
    return exact_age(match, note, Length(Fraction(0), "day"), None)
