"""Telling times from what is spelled like them: doses, ages, codes, and scores such as 3/7."""

import re

from .landmarks import DATED_EVENT
from .note import NoteText
from .quantities import UNIT

FOLLOW_UP = (
    r"\b(?:follow[ -]?up|f/?u|review|r/v|rv|rtc|rto|recheck|return|see again|tci|opa|opd"
    r"|revisit|reassess|(?:fracture|ent|eye|outpatient) clinic)"
)
# "Repeat TFTs" or "f/u with GP", as it stands before a time with no "in".
FOLLOW_UP_OF = (
    rf"(?:\b(?:repeat|rpt|recheck)(?! prescr| rx| script| course)|{FOLLOW_UP}"
    r"(?= (?:with|w/|gp|pcp|clinic|bp|bloods)\b))(?: with| w/)?"
    r"(?: (?!(?:for|x|of|over|after|every|q|at|an?|the|was|is|within|to|on|in)\b)"
    r"[a-z][a-z0-9&.-]{0,14}){1,3}"
)
_COMPLAINT = (
    r"(?:cough\w{0,3}|fevers?|pain\w{0,3}|\w{0,9}aches?|rash|sob\w{0,2}|unwell|diarrho?ea|d&v|sx"
    r"|vomiting|symptoms|throat|\w{2,9}uria|sw[eo]ll\w{2,3}|bleeding|loss|mood|tired\w{0,4}|nausea"
    r"|itch\w{0,3}|constipat\w{2,3}|dizz\w{1,5}|breathless\w{0,4}|dyspno?ea|wheez\w{1,3}|fatigue"
    r"|letharg\w{1,2}|malaise|coryza\w?|cold|limp|lump|discharge|palpitations|confus\w{2,3}|sore"
    r"|weakness|numbness|stiffness|jaundice|insomnia|anxiety|worsening|intermittent|productive)"
)
_SURE_AFTER = re.compile(
    r"[ -]?(?:ago|hx|h/o|history|later|earlier|previously|prior|post|pre-?op|course|duration|time"
    r"|supply|trial)\b"
)
_LIKELY_AFTER = re.compile(r" (?:of (?!the\b)|after|before|back\b)")
_COMPLAINT_AFTER = re.compile(
    rf" (?:(?!(?:s?he|pt|patient|with|for|and|no|had|was)\b)[a-z-]{{1,12}} ){{0,2}}{_COMPLAINT}\b"
)
_SURE_BEFORE = re.compile(
    r"(?:\b(?:for|over|past|last|next|within|lasting|lasted|further|another|every|after|x)|\u00d7"
    rf"|(?:{FOLLOW_UP}|\brepeat|\bagain|\bbetter|\bbloods)[a-z ]{{0,20}} in)"
    r" ?(?:about |approx\.? |around |~ ?)?$"
)
_LIKELY_BEFORE = re.compile(
    rf"(?:\bin|{FOLLOW_UP}|{FOLLOW_UP_OF}|\b{_COMPLAINT}(?: (?!\w+ed\b)[a-z]{{1,8}})?|\d ?mg"
    r"|\b(?:duration|onset|lmp|od|bd|tds|qds|nocte|daily|off work|note|abx|antibiotics"
    r"|[a-z]{2,9}(?:cillin|mycin|cycline|oprim|antoin|solone|dazole|oxacin)))"
    r":? (?:about |approx\.? |~ ?)?$"
)
_SORE_EYE = re.compile(r"\b(?:red|itchy|sore|painful|sticky|watery|dry) (?:\w{1,5} )?eyes? $")
_DATE_BEFORE = re.compile(
    r"\b(?:on|dated?|until|till|from|as of|(?:scheduled|booked|planned|set) for):? $"
)
_SCORE_BEFORE = re.compile(
    r"\b(?:vision|acuity|va|[rl]va|snellen|eyes?|[rl]e|right|left|pinhole|scor\w{1,3}|scale|grade"
    r"|bristol|type|nodes?|cores?|bp|pressure|cycles?|sessions?|positive|gcs|rr)\b"
    r"(?:\W{1,3}(?:is|was|of|to|at|in|improved|fell|dropped|and|\d/\d\d?)){0,3}\W{1,3}$"
)
_SCORE_AFTER = re.compile(
    r" (?:(?:of )?(?:lymph |axillary )?(?:nodes|cores|biopsies|criteria|points|samples)|vision"
    r"|days|months|weeks|positive|bilat|both|in (?:the )?(?:right|left|both|each))|[/.:]\d"
)
_SIGN_OF_SHORTHAND = re.compile(r"\d/(?:52\b|(?:7|12) (?:ago|hx)\b)")
_OTHER_SHORT_DATE = re.compile(r"\bon \d\d?/\d\d?\b(?!/)")
_MONTH_FIRST = re.compile(r"\b(?:1[0-2]|0?[1-9])/(?:1[3-9]|2[1-9]|31)\b")
_EVENT_BEFORE = re.compile(rf"\b(?:[a-z]{{3,12}}ed|{DATED_EVENT}|since|by|to|and|is|was|of):? $")
_WORD_BEFORE = re.compile(r"[a-z]{3} $")
_ITEM_ENDS = re.compile(r"[,;\r]|\.(?!\d)|$| (?:and|now|with|but)\b")
_COUNTED = re.compile(r"\b(?:eyes?|vision|acuity|va|nodes?|ln|cores?|scor|criteria|disc|rib|stool)")
_LOWEST_PRESSURE = 30
_REACH = 1500
_MOST = {"/7": 21, "/12": 36, "/52": 52, "/24": 96, "/60": 59}


def is_shorthand(match: re.Match[str], note: NoteText) -> bool:
    """Whether a QUANTITY whose unit is "/7" or the like is a length of time."""
    unit, number = match["unit"], match["high"] or match["low"] or ""
    start, end = match.start("low"), match.end("unit")
    if not number.isdigit() or number[0] == "0" or int(number) > _MOST[unit]:
        return False
    if not note.text[match.start("unit") - 1].isdigit() or note.after(_SCORE_AFTER, end):
        return False
    if note.before(_DATE_BEFORE, start):
        return note.text.startswith(" ago", end) or unit == "/52"
    if note.after(_SURE_AFTER, end) or note.before(_SURE_BEFORE, start):
        return True
    if unit == "/52" and int(number) < _LOWEST_PRESSURE:
        return not note.text.endswith(("score ", "scored ", "score of "), 0, start)
    if unit == "/60" or (note.before(_SCORE_BEFORE, start) and not note.before(_SORE_EYE, start)):
        return False
    if unit == "/52" or note.after(_LIKELY_AFTER, end):
        return True
    if unit == "/24":
        return int(number) > 24 or note.text.endswith(" in ", 0, start)
    if note.has_near(_SIGN_OF_SHORTHAND, start, _REACH):
        return True
    if note.has_near(_OTHER_SHORT_DATE, start, _REACH):
        return False
    if note.before(_LIKELY_BEFORE, start):
        return True
    if note.before(_EVENT_BEFORE, start):
        return False
    if note.after(_COMPLAINT_AFTER, end):
        return True
    # "Off food 2/7": a pair that closes a remark, where nothing makes it a date or a count.
    closes = note.after(_ITEM_ENDS, end) or note.cased[end] == "\n"
    if not closes or not note.before(_WORD_BEFORE, start) or note.before(_COUNTED, start):
        return False
    return not note.has_near(_MONTH_FIRST, start, _REACH)


_MEASURE = re.compile(
    r" ?(?:%|\u00b0|/[a-z\u03bc\u00b5]|[x\u00d7] ?10\b)"
    r"|[ -]?(?:[mk\u03bc\u00b5nup]?g|mcg|gm|grams?|milligrams?|[md\u03bc\u00b5]?l|cc|[cmn]m|mmhg"
    r"|[m\u03bc\u00b5un]mol|meq|m?i?u|units?|k?cal|calories|c?gy|k?hz|[br]pm|ppm|lbs?|feet|ft|m"
    r"|met(?:er|re)s|miles|steps|cells|copies|patients|cases|people|dollars|tabs?|tablets?|ns"
    rf"|pills?|packs?|ppd|cups?|bottles|nodes|times|of the|{UNIT})\b(?![/:&-])"
)
_INSIDE_NUMBER = re.compile(r"(?:\d[.,:/]| \.|[/#$\u00a3\u20ac^])$")
_WORD_AND_SLASH = re.compile(r"[a-z]{4}/$")
_RATE = re.compile(r"(?:\d ?[a-z]{1,12}|units|mmol|grams)/$")
_NUMBER_GOES_ON = re.compile(r"[.:/]\d|,\d{3}(?!\d)")
_IDENTIFIER = re.compile(
    r"(?:\b(?:mrn|id|ssn|phone|tel|fax|pager|ext|lot|serial|accession|version|code|room|number"
    r"|account|acct|bleep|bed|pin|case|ref)"
    r"[.:# ]{1,3}|# ?)$"
)

_AGE_BEFORE = re.compile(
    r"\b(?:aged?|ages|(?:age|gestation) (?:of|was|is)|(?:(?:wo)?man|boy|girl|lady) of|e?ga):? "
    r"(?:about |approximately )?"
    r"(?:\w{1,7}(?: ?- ?| to | or | and )|[a-z]{3,5}ty )?$"
)
_NOT_A_LENGTH_BEFORE = re.compile(r"\b(?:fig(?:ure)?s?\.? ?|table |quarters? of |volume in )$")
_AGE_AFTER = re.compile(
    r"(?:s?'s?)?[ -]{1,3}(?:olds?|of age|of life|young|older|younger|(?:of )?(?:gestation|pregnan|"
    r"amenorrh)\w{0,4}|e?ga)\b|[/.]o\b"
    r"|,? \d\d?[ -]months?[ -]old\b"
)
_COMPOUND_NOUN = re.compile(
    r" (?:job|shift|case|cent(?:er|re)|surgery|unit|hospital|program\w{0,2}|care|patient|bag|nurse"
    r"|fragment|focus|amount|quantity|lesion|nodule|area|perforation|trace|ventilation)\b"
)
_PERSON_AFTER = re.compile(r" (?:(?:fe)?male|(?:wo)?man|boy|girl|lady|gentleman|[mf])\b")
_BORN_AT = re.compile(r"\b(?:born|delivered|delivery|gestation|pregnancy)\b[a-z ]{0,20} at $")
_PREGNANCY = re.compile(
    r"\b(?:pregnan|gestation|(?:primi|multi)?gravid|g\d\d? ?p\d|antenatal|prenatal|fo?etal|fo?etus"
    r"|pre-?term|miscarr|trimester|labou?r\b|pre-?eclampsia|p?prom\b|iup\b|stillb|anomaly scan)"
)
_GESTATION_CUE = re.compile(r"(?:\b(?:at|is|now|currently|by|until|from|p\d{1,4},?) |@ ?)$")
_WEEKS_PLUS = re.compile(r"\d\d ?\+ ?$|\d\d \d/$")
_FROM_EVENT = re.compile(r"[ -](?:post|after|before|prior|later|ago|follow)")
_PACK_YEARS = re.compile(r"[ -]packs?\b")
_TIMED_TEST = re.compile(r"\b(?:a?ptt?|\w{0,3}thromb\w{2,8} time|refill|crt|qtc?|range)\b.{0,24}$")
_VALUE_FOLLOWS = re.compile(r"[:= ]{1,2}\d")
_SPAN_CUE = re.compile(
    rf"(?:\b(?:for|x|in|within|over|after|last|past|next|every|q)|{FOLLOW_UP}|\u00d7) ?$"
)
_SPAN_AFTER = re.compile(r" ?(?:ago|hx|history|later|prior|post|pta)\b")
_MONTHS_CUE = re.compile(rf"(?:(?<![\d ]) ?\bx ?|{FOLLOW_UP}(?: in)? )$")
_SECONDS_CUE = re.compile(r"\b(?:for|lasting|lasted|within|every|pause of) (?:about |~ ?)?$")
_HYPHENATED_WORD = re.compile(r"-(?!long|hist|hx)[a-z]")


def is_measurement(match: re.Match[str], note: NoteText) -> bool:
    """Whether a unit follows the number, as in "2000 mg"."""
    end = match.end()
    found = note.after(_MEASURE, end)
    # On the next line, only lower case shows that it is no new entry.
    return bool(found) and (note.cased[end] != "\n" or note.cased[end + 1].islower())


def starts_inside_number(match: re.Match[str], note: NoteText) -> bool:
    """Whether this is the tail of a number or a rate, as in "120/80 h" or "mL/24 h"."""
    start = match.start()
    found = _INSIDE_NUMBER.search(note.text, max(0, start - 2), start)
    if found and found[0] == "/" and note.before(_WORD_AND_SLASH, start):
        return bool(note.before(_RATE, start))
    return bool(found)


def is_code(match: re.Match[str], note: NoteText) -> bool:
    """Whether the digits belong to a longer number or an identifier."""
    return bool(
        starts_inside_number(match, note)
        or note.after(_NUMBER_GOES_ON, match.end())
        or note.before(_IDENTIFIER, match.start())
    )


def is_false_quantity(match: re.Match[str], note: NoteText) -> bool:
    """Whether a match that contains QUANTITY is an age, a lab value or a name such as "3D"."""
    start, end = match.span()
    unit = match["unit"]
    if (
        starts_inside_number(match, note)
        or note.after(_AGE_AFTER, end)
        or is_false_unit(match, note)
    ):
        return True
    if note.before(_AGE_BEFORE, start) or note.before(_NOT_A_LENGTH_BEFORE, start):
        return True
    if not match["low"] and unit in ("day", "minute") and note.after(_COMPOUND_NOUN, end):
        return True
    if unit.startswith("y") and (note.after(_PERSON_AFTER, end) or note.after(_PACK_YEARS, end)):
        return True
    if is_gestational(match, note):
        return True
    if unit.startswith("sec"):
        is_ordinal = unit == "second" and note.text[match.start("unit") - 1] != "-"
        return (is_ordinal and match["low"] not in ("1", "one")) or bool(
            note.before(_TIMED_TEST, start)
        )
    return False


def is_false_unit(match: re.Match[str], note: NoteText) -> bool:
    """Whether a short unit is something else, as in "3D", "5 m", "72 HR" or "vision 6/12"."""
    unit, (unit_start, end) = match["unit"], match.span("unit")
    if unit[0] == "/":
        return not is_shorthand(match, note)
    written = note.cased[unit_start:end]
    if written == "HR" and note.after(_VALUE_FOLLOWS, end):
        return True
    if len(unit) > 1 and unit != "mon":
        return False
    if not (match["low"] or "")[:1].isdigit():
        return True
    start = match.start("low")
    if (note.after(_SPAN_AFTER, end) and unit != "s") or match["rest"]:
        return False
    if unit == "s":  # Mostly a plural, as in "sats in the 80s".
        return not note.before(_SECONDS_CUE, start)
    if unit in ("m", "mon"):
        return not note.before(_MONTHS_CUE, start)
    if written.isupper() and not note.before(_SPAN_CUE, start):  # "H" is a lab's flag for "high".
        return True
    return note.text.startswith(("/", "&"), end) or bool(note.after(_HYPHENATED_WORD, end))


def is_gestational(match: re.Match[str], note: NoteText, reach: int = 120) -> bool:
    """Whether a number of weeks is the age of a pregnancy, which is no date and no duration."""
    start = match.start()
    if match["unit"][0] != "w" and match["unit"] != "/52":
        return False
    if note.before(_BORN_AT, start) or note.before(_WEEKS_PLUS, start):
        return True
    if match["rest"] and " " not in match[0] and len(match["low"] or "") == 2:  # "32w4d"
        return True
    if not note.before(_GESTATION_CUE, start) or note.after(_FROM_EVENT, match.end("unit")):
        return False
    return bool(_PREGNANCY.search(note.text, max(0, start - reach), match.end() + 60))
