"""A note as the rules see it: plain spelling, and cheap looks around a position."""

import re
from bisect import bisect_left, bisect_right
from copy import copy
from datetime import date, datetime
from functools import cached_property

from ..text.sentences import sentence_starts

BLANK_LINE = "\r"
_IRREGULAR_SPACE = re.compile(r"\s(?:\s+|(?<![ \n]))")
_LINE_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_DASH = re.compile("[\u2010-\u2015\u2212\ufe58\ufe63\uff0d]")

# Looks around a position are bounded, which keeps the finder linear in the note's length.
_NEAR = 40
_SENTENCE_REACH = 160


class NoteText:
    """A note's text with each run of white space as one character, and its settings.

    `text` is in lower case, with a space for any gap but a blank line, so that patterns need only
    literal spaces. `cased` has the same offsets, and keeps capitals and line breaks.
    """

    def __init__(self, source: str, anchor: date | None, day_first: bool) -> None:
        self.today = anchor.date() if isinstance(anchor, datetime) else anchor
        self.now = anchor if isinstance(anchor, datetime) else None
        self._source, self.day_first = source, day_first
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

    def as_of(self, day: date) -> "NoteText":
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
        """Tense does not carry past a semicolon, so that ends one too."""
        source_ends = [
            end + dropped for end, dropped in zip(self._gap_ends, self._dropped, strict=True)
        ]
        starts = {
            start - self._dropped[bisect_right(source_ends, start) - 1]
            for start in sentence_starts(self._source)
        }
        starts.update(stop.end() for stop in re.finditer(";", self.text))
        return [*sorted(starts), len(self.text) + 1]

    def is_capitalised(self, start: int, end: int) -> bool:
        """Whether a word is written as a name, or amid capitals, where it may be one."""
        return self.cased[start:end].istitle() or self.in_capitals(start, end)

    def in_capitals(self, start: int, end: int) -> bool:
        near = self.cased[max(0, start - 15) : end + 15]
        return near.isupper() and sum(map(str.isalpha, near)) >= end - start + 5
