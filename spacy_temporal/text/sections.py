"""A note's sections, from its headings."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..lexicons import read_table

_HEADINGS = read_table("sections")
SECTIONS = (*_HEADINGS, "other")
_KIND = re.compile(
    "|".join(f"(?P<{kind}>{names})" for kind, names in _HEADINGS.items()), re.I | re.X
)
_NAME = r"[a-z][a-z/&+]*(?:(?:-| {1,2}(?:[&/+] )?)[a-z][a-z/]*){0,5}"
_AT_LINE_START = re.compile(
    rf"(?:^|(?<=\r))[ \t]{{0,12}}(?P<bullet>[-•*][ \t]+|\d\d?[.)][ \t]+)?"
    r"(?P<open>[#*_=\[<]{1,6} ?)?"
    rf"(?P<name>{_NAME})(?: \([^()\n]{{1,30}}\))?(?P<close> ?[#*_=\]>]{{1,6}})?[ \t]{{0,8}}"
    r"(?P<mark>:[*_]{0,2}|[-–—](?=\s)|(?=[\r\n]|\Z))?",
    re.I | re.M,
)
_IN_LINE = re.compile(
    rf"(?:(?<=[.;|] )|(?<=[ \t] ))(?P<name>{_NAME})(?: ?:| [-–—](?= ))"
    r"|(?<= )(?P<short>p[ms]hx?|[fsd]hx?|hp[ic]|o/e|a/p|imp|allergies) ?:",
    re.I,
)
# These are never ordinary words, so they need no colon.
_UNMARKED = re.compile(r"(?:p[ms]hx?|[fsd]hx?|hp[ic]|o/e|a/p|imp|ros)\b(?! of\b)", re.I)
# "P: 72" is a pulse, and "PE: ruled out" an embolism.
_VALUE = re.compile(r" *(?:\d{2,3}\b(?! ?mg)|ruled out|excluded)", re.I)
# The end of a paragraph, or of a line that no bullet or indent continues.
_LIST_END = re.compile(r"\n[ \t\r]*\n|(?<!,)(?<!,\r)\n(?![-•*\s]|\d[.)])")
_NOTHING = re.compile(
    r" *(?:nil(?: of note)?|none|negative|unremarkable|non-?contributory|nkda)\.", re.I
)
# A heading that we don't know still ends a short list.
_OTHER_HEADING = re.compile(r"(?<=\S)[ \t\r]*\n[ \t\r]*\n[A-Z][\w /&-]{2,40}:?[ \t\r]*\n")
_SHORTEST_WRAPPED_LINE = 50
_PLANS = ("plan", "assessment_and_plan")
# A list that begins on its heading's line ends with that line, unless it is wrapped.
_SHORT_LISTS = ("family", "allergies", "precautions")
_ASIDES = ("past_history", "family", "social", "allergies")
# A short note often goes back to its story without a heading.
_RESUMES = re.compile(
    r"(?:(?<=\n)|(?<=\. ))(?:(?:On|At|Upon) (?:admission|arrival|presentation|exam(?:ination)?)"
    r"|In the (?:ED|ER|emergency (?:department|room)))\b"
)


class Section(NamedTuple):
    start: int
    end: int
    heading_end: int
    kind: str


# Several components ask, for one note after another.
@lru_cache(maxsize=8)
def find_sections(text: str) -> list[Section]:
    """The sections in text order. They don't overlap, and some text may be in none."""
    headings: list[tuple[int, int, str]] = []
    for start, end, kind, is_item in sorted([*_line_headings(text), *_inline_headings(text)]):
        if headings and start < headings[-1][1]:
            continue
        if headings and headings[-1][2] in _PLANS and is_item and kind not in _PLANS:
            continue
        headings.append((start, end, kind))
    sections = []
    for number, (start, heading_end, kind) in enumerate(headings, start=1):
        end = headings[number][0] if number < len(headings) else len(text)
        if kind in _SHORT_LISTS and text[heading_end:end].split("\n", 1)[0].strip():
            end = _list_end(text, heading_end, end)
        if kind in _SHORT_LISTS and (other := _OTHER_HEADING.search(text, heading_end + 2, end)):
            end = other.start()
        if kind in _ASIDES and (story := _RESUMES.search(text, heading_end, end)):
            end = story.start()
        sections.append(Section(start, end, heading_end, kind))
    return sections


def _list_end(text: str, start: int, end: int) -> int:
    if nothing := _NOTHING.match(text, start, end):
        return nothing.end()
    for gap in _LIST_END.finditer(text, start, end):
        line = text[max(0, gap.start() - _SHORTEST_WRAPPED_LINE) : gap.start()]
        is_wrapped = len(line) == _SHORTEST_WRAPPED_LINE and "\n" not in line
        if len(gap[0]) > 1 or not is_wrapped:
            return start + len(text[start : gap.start()].rstrip())
    return end


def _kind_of(name: str, text: str, end: int) -> str | None:
    match = _KIND.fullmatch(" ".join(name.split()))
    if match is None or (name.lower() in ("p", "pe") and _VALUE.match(text, end)):
        return None
    return match.lastgroup


def _line_headings(text: str) -> Iterator[tuple[int, int, str, bool]]:
    """Each heading's start, end and kind, and whether it could be an item of a plan instead."""
    has_lower_case = not text.isupper()
    for match in _AT_LINE_START.finditer(text):
        name, mark = match["name"], match["mark"]
        start = match.start("open" if match["open"] else "name")
        is_marked = mark is not None or (match["open"] and match["close"])
        kind = _kind_of(name, text, match.end()) if is_marked else None
        if kind and (len(name) > 1 or mark or match["close"]):
            # "ALL" without a colon is more often a leukaemia.
            is_apart = mark == "" and text.endswith("\n\n", 0, start)
            if name.lower() not in ("all", "pe") or is_apart or (mark or "").startswith(":"):
                is_item = bool(match["bullet"]) or (kind == "results" and bool(mark))
                yield start, match.end(), kind, is_item and kind != "precautions"
        elif short := _UNMARKED.match(text, match.start("name")):
            if kind := _kind_of(short[0], text, short.end()):
                yield start, short.end(), kind, False
        elif (mark == "" and (match["open"] or "").startswith("##")) or (
            mark == "" and has_lower_case and name.isupper() and len(name) > 8
        ):
            yield start, match.end(), "other", True


def _inline_headings(text: str) -> Iterator[tuple[int, int, str, bool]]:
    for match in _IN_LINE.finditer(text):
        name = match["name"] or match["short"]
        if kind := _kind_of(name, text, match.end()):
            yield match.start(), match.end(), kind, kind in ("results", "medications")
