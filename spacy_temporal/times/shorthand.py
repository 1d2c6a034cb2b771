"""Telling British shorthand (3/7, 2/52, 4/12, 48/24) from scores, dates and fractions."""

import re

from .landmarks import DATED_EVENT
from .note import Note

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


def is_shorthand(match: re.Match[str], note: Note) -> bool:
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
