"""Sentence boundaries from the characters alone.

The models use these rather than `doc.sents`, so that their answers don't depend on whose
tokenizer and sentence splitter made the Doc.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache

from .lines import runs_on, with_own_lines

_GAP = re.compile(r"(?<=[.!?])[\"')\]”’]*\s+|[\n\r]\s*")
_LINE_BREAK = re.compile(r"\r\n|[\n\r]")
_ABBREVIATION = re.compile(
    r"(?:\b(?:dr|mrs?|ms|prof|st|figs?|vs|approx|e\.g|i\.e"
    r"|jan|feb|apr|jun|jul|aug|sept?|oct|nov|dec)|^ *\d{1,2})\.\Z",
    re.IGNORECASE | re.MULTILINE,
)
_LONGEST_ABBREVIATION = 8
# These end a sentence only before a capital: "E. coli", "b.i.d. for a week".
_SHORTENED = re.compile(
    r"(?:\b(?:[a-z]|pt|tabs?|caps?|inj|incl?|etc|esp|al|spp?|hrs?|mins?|wks?|yrs?|mos?)|\.)\.\Z|\?\Z",
    re.IGNORECASE,
)
_LOOK_BACK = 30


# Several components ask, for one note after another.
@lru_cache(maxsize=8)
def sentence_starts(text: str) -> tuple[int, ...]:
    """The first character of each sentence. The first sentence starts at 0."""
    text, starts = with_own_lines(text), [0]
    first_word = len(text) - len(text.lstrip())
    for gap in _GAP.finditer(text):
        if first_word < gap.start() and gap.end() < len(text) and _ends_sentence(text, gap):
            starts.append(gap.end())
    return tuple(starts)


def sentence_numbers(text: str, positions: Iterable[int]) -> list[int]:
    starts = sentence_starts(text)
    return [bisect_right(starts, position) - 1 for position in positions]


def _ends_sentence(text: str, gap: re.Match[str]) -> bool:
    start, line_breaks = gap.start(), len(_LINE_BREAK.findall(gap[0]))
    if line_breaks > 1:
        return True
    if text[start - 1] not in ".!?":
        return not runs_on(
            text[max(0, start - _LOOK_BACK) : start], text[gap.end() : gap.end() + _LOOK_BACK]
        )
    if _ABBREVIATION.search(text, max(0, start - _LONGEST_ABBREVIATION), start):
        return False
    is_shortened = _SHORTENED.search(text, max(0, start - _LOOK_BACK), start)
    return bool(line_breaks) or not (text[gap.end()].islower() and is_shortened)
