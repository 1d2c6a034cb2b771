"""Years on their own, told from counts and lab values: in 2019, CABG 1998, '98, the 1990s."""

import re
from datetime import date

from ..landmarks import DATED_EVENT
from ..lookalikes import is_code, is_measurement
from ..note import NoteText
from ..scanner import rule
from ..timex import CALENDAR, Position, Timex
from ..words import DIGITS, FULL_YEAR
from ..years import read_year

_YEAR_CUE = re.compile(
    rf"(?:\b(?:in|since|during|until|till|circa|year|{DATED_EVENT}|mi|cva|tia|stroke|stents?|pci|quit"
    r"|dvt|pe|ca|n?stemi|af|chf|copd|htn|t?[12]?dm|mv[ac]|rta|n?svd|icd|ppm|dexa|pap|tb|covid"
    rf"|fracture|cancer|td|nof|ago as|(?:as|year|half|quarter|{DATED_EVENT}) of)[ -]"
    rf"|\b(?:in|since|from|between) (?:{FULL_YEAR}(?:,|,? (?:and|to|or|through)) ){{1,4}})$"
)
_WEAK_YEAR_CUE = re.compile(
    r"(?:\b(?:from|between|by|before|after|around|through|on|approximately|back to) |\()$"
)
_HISTORY_LIST = re.compile(r"\b(?:p[ms]hx?|history|hx|h/o|s/p|surgeries)\b")
# A short word in capitals or with a digit tends to name a lab test.
_PLAIN_WORD = re.compile(r"(?:[a-z]{3}|[A-Z]{6})[.,]?[ \n]\Z")
_NOT_A_YEAR = re.compile(
    r"\b(?:at|bnp|ck|cpk|ldh|platelets?|plt|wbc|count|level|dimer|ferritin|lipase|amylase|ast|alt"
    r"|hcg|of|was|is|to|weight|output|input|intake|ebl|total|trop\w{0,4}|\w{2,12}(?:ase|phils|cytes)"
    r"|triglycerides?|glucose|creatinine|load|tit(?:er|re)|volume|balance|net|positive|negative"
    r"|out|drain|urine|loss|dose|calories|steps|bed|suite|unit|box|extension|bleep|score|prolactin"
    r"|cortisol|fibrinogen|\w{0,8}globin|peak|now|were|rate|fluids?|heparin|model)\W{1,3}$|@ ?$"
)
_LEVEL_CHANGES = re.compile(
    r"\b(?:rose|risen|dropped|climbed|(?:in|de)creased|trended|up|down) from (?:\d{4} to )?$"
)
_ITEM_ENDS = re.compile(
    r"[,;:)\r]|\.(?!\d)|$| [-(]"
    r"| (?:and|due to|treated|with|for|after|following|when|showed|s/p|by)\b"
)
_DETERMINER = re.compile(r"\b(?:a|the|his|her) $")
_ITS_EVENT = re.compile(rf" (?:[a-z]{{1,12}} )?(?:{DATED_EVENT}|admission|stroke|accident|scan)\b")
_PAIRED_YEAR = re.compile(rf" (?:to|and|through|until) ({FULL_YEAR})\b(?! ?[a-z]{{1,4}}/)")


def _is_listed_year(match: re.Match[str], note: NoteText) -> bool:
    """As in "PMH: asthma, pneumonia 2016" or a line that opens with "2016:"."""
    start, end = match.span()
    opens = note.sentence_around(start)[0] >= start - 1 or note.before(_DETERMINER, start)
    if match["year"] > "1940" and opens and note.after(_ITS_EVENT, end):
        return True
    if not note.after(_ITEM_ENDS, end) and note.cased[end : end + 1] != "\n":
        return False
    if note.sentence_around(start)[0] == start and note.text.startswith((":", " -"), end):
        return True
    if note.dates_read and note.text[note.dates_read[-1][0] : start] in (", ", " and ", " & "):
        return len(note.dates_read[-1][1]) == 4
    if note.before(_NOT_A_YEAR, start):
        return False
    is_past = note.today is None or int(match["year"]) <= note.today.year
    is_after_word = _PLAIN_WORD.search(note.cased, max(0, start - 8), start)
    return bool(
        (is_past and is_after_word and match["year"] > "1940")
        or _HISTORY_LIST.search(note.text, max(0, start - 200), start)
    )


@rule({DIGITS}, rf"(?P<year>{FULL_YEAR})(?:(?: ?- ?|/)(?P<end>{FULL_YEAR})|-(?P<short>\d\d))?")
def bare_year(match: re.Match[str], note: NoteText) -> Timex | None:
    start, end = match.span()
    last = match["end"] or (match["short"] and match["year"][:2] + match["short"])
    if last and last <= match["year"]:
        return None
    paired = note.after(_PAIRED_YEAR, end)
    if is_code(match, note) or is_measurement(paired or match, note):
        return None
    if note.before(_LEVEL_CHANGES, start):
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
def short_year(match: re.Match[str], note: NoteText) -> Timex | None:
    if is_measurement(match, note):
        return None
    return Timex("DATE", f"{read_year(match['year'], note, match.start()):04}")


@rule({DIGITS}, r"(?P<year>(?:19|20)\d0)'?s")
def decade(match: re.Match[str], note: NoteText) -> Timex:
    first, last = (date(int(match["year"]) + years, 1, 1).toordinal() for years in (0, 10))
    return Timex("DATE", None, bounds=(Position(CALENDAR, first, last),))
