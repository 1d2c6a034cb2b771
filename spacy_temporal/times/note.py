"""A note as the rules see it: plain spelling, and cheap looks around a position."""

import re
from bisect import bisect_left, bisect_right
from copy import copy
from datetime import date, datetime
from functools import cached_property

from .names import MONTH, WEEKDAY

BLANK_LINE = "\r"
_IRREGULAR_SPACE = re.compile(r"\s(?:\s+|(?<![ \n]))")
_LINE_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_DASH = re.compile("[\u2010-\u2015\u2212\ufe58\ufe63\uff0d]")
_SENTENCE_END = re.compile(r"[.!?][ \n](?=\w)|;|\r|\n(?=[-*\u2022A-Z]|\d{1,2}[.)] |\d\S{2,9}:\s)")
_ABBREVIATION = re.compile(
    r"\b(?:dr|mrs?|ms|approx|jan|feb|mar|apr|ju[nl]|aug|sept?|oct|nov|dec|vs|no|fig|op|\w\.\w)$"
)
# A line that ends in one of these was wrapped, whatever opens the next.
_RUNS_ON = re.compile(
    r"(?:,|\b(?:the|an?|on|in|at|of|to|for|and|or|with|by|from|since|until|was|were|is|be|will"
    r"|had|has|last|next|his|her|s?he|after|before))$"
)
# These have a capital anywhere, and open a line of their own mostly as a label.
_NAME_IN_SENTENCE = re.compile(rf"(?:{WEEKDAY}|{MONTH})\b(?![^.;]{{0,12}}(?::| -))(?<!may)")
_FULL_LINE = 50

# Looks around a position are bounded, which keeps the finder linear in the note's length.
_NEAR = 40
_SENTENCE_REACH = 160


class Note:
    """A note's text with each run of white space as one character, and its settings.

    `text` is in lower case, with a space for any gap but a blank line, so that patterns need only
    literal spaces. `cased` has the same offsets, and keeps capitals and line breaks.
    """

    def __init__(self, source: str, anchor: date | None, day_first: bool) -> None:
        self.today = anchor.date() if isinstance(anchor, datetime) else anchor
        self.now = anchor if isinstance(anchor, datetime) else None
        self.day_first = day_first
        # Where each date that has been read so far ends, and its value.
        self.dates_read: list[tuple[int, str]] = []
        self._places: dict[re.Pattern[str], list[int]] = {}
        self._gap_ends = [0]
        self._dropped = [0]
        spaced = _IRREGULAR_SPACE.sub(self._collapse, source)
        self.cased = spaced if spaced.isascii() else _DASH.sub("-", spaced).replace("\u2019", "'")
        # The dotted capital I is the one letter that grows in lower case.
        self.text = self.cased.replace("\u0130", "I").lower().replace("\n", " ")

    def _collapse(self, gap: re.Match[str]) -> str:
        dropped = self._dropped[-1] + len(gap[0]) - 1
        self._gap_ends.append(gap.end() - dropped)
        self._dropped.append(dropped)
        return (" ", "\n", BLANK_LINE)[min(len(_LINE_BREAK.findall(gap[0])), 2)]

    def as_of(self, day: date) -> "Note":
        """The same text, as if written on another day."""
        other = copy(self)
        other.today, other.now, other.dates_read = day, None, []
        return other

    def source_offset(self, position: int) -> int:
        """The offset in the original text of a position in `text`."""
        return position + self._dropped[bisect_right(self._gap_ends, position) - 1]

    def before(self, pattern: re.Pattern[str], position: int) -> re.Match[str] | None:
        """Match a pattern that ends in `$` against the few words up to `position`."""
        return pattern.search(self.text, max(0, position - _NEAR), position)

    def after(self, pattern: re.Pattern[str], position: int) -> re.Match[str] | None:
        """Match a pattern against the text from `position`."""
        return pattern.match(self.text, position)

    def has_near(self, pattern: re.Pattern[str], position: int, reach: int) -> bool:
        """Whether a pattern matches within `reach`. The whole text is searched once."""
        if pattern not in self._places:
            self._places[pattern] = [match.start() for match in pattern.finditer(self.text)]
        places = self._places[pattern]
        return bisect_left(places, position - reach) < bisect_right(places, position + reach)

    def sentence_index(self, position: int) -> int:
        return bisect_right(self._sentence_starts, position) - 1

    def sentence_around(self, position: int) -> tuple[int, int]:
        """The bounds of the sentence that holds `position`, cut short if it is very long."""
        index = self.sentence_index(position)
        start, end = self._sentence_starts[index : index + 2]
        return max(start, position - _SENTENCE_REACH), min(end, position + _SENTENCE_REACH)

    @cached_property
    def _sentence_starts(self) -> list[int]:
        stops = filter(self._ends_sentence, _SENTENCE_END.finditer(self.cased))
        return [0, *(stop.end() for stop in stops), len(self.text) + 1]

    def _ends_sentence(self, stop: re.Match[str]) -> bool:
        start, end = stop.span()
        near = max(0, start - 7)
        if stop[0][0] == ".":
            is_clock = self.text.endswith((" a.m", " p.m"), 0, start)
            if is_clock and self.cased[end : end + 2].istitle():
                return True
            return not _ABBREVIATION.search(self.text, near, start)
        if stop[0] != "\n" or not self.cased[end].isalpha():
            return True
        if self.cased[start - 1].islower() and _NAME_IN_SENTENCE.match(self.text, end):
            return False
        # In capitals, only a line's length shows that it was wrapped.
        line = self.cased[max(0, start - _FULL_LINE) : start]
        is_full = len(line) == _FULL_LINE and line.isupper() and "\n" not in line
        return not (is_full or _RUNS_ON.search(self.text, near, start))

    def is_capitalised(self, start: int, end: int) -> bool:
        """Whether a word is written as a name, or amid capitals, where it may be one."""
        return self.cased[start:end].istitle() or self.in_capitals(start, end)

    def in_capitals(self, start: int, end: int) -> bool:
        near = self.cased[max(0, start - 15) : end + 15]
        return near.isupper() and sum(map(str.isalpha, near)) >= end - start + 5
