"""Where a word stands in its note: its line, column, sentence, section and heading."""

import re
from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from .lines import with_own_lines
from .sections import find_sections
from .sentences import sentence_starts

Extent = tuple[int, int]
_LINE = re.compile(r"[^\s][^\r\n]*")
_COLUMN_GAP = re.compile(r"(?<=\S)(?: {2,}|\t+| ?\| ?)(?=\S)")
# A list item's mark is no part of its opening words.
_OPENING = re.compile(r"(?:\W{1,4}|\d\d?[.)] )?(\S+(?: \S+){0,2})")
_HEADING = re.compile(r"[^:.]{2,70}:\W{0,4}\Z|[^\w]{0,4}[A-Z][A-Z /&-]{3,50}\W{0,4}\Z")


class Place(NamedTuple):
    """`heading` is that of the list or paragraph, and `opening` the first words of the line."""

    line: int
    column: int
    sentence: int
    section: str | None
    heading: Extent
    opening: Extent


class Layout:
    def __init__(self, text: str) -> None:
        self.text = text = with_own_lines(text)
        self._sections, self._sentences = find_sections(text), sentence_starts(text)
        self._section_starts = [section.start for section in self._sections]
        self._columns = [gap.end() for gap in _COLUMN_GAP.finditer(text)]
        self._lines, self._openings = [0], [(0, 0)]
        headings = {0: 0}
        last_end = 0
        for line in _LINE.finditer(text):
            opening = _OPENING.match(text, *line.span())
            self._lines.append(line.start())
            self._openings.append(opening.span(1) if opening else line.span())
            if _HEADING.match(line[0]):
                headings[line.start()] = line.end()
            elif text.count("\n", last_end, line.start()) > 1:
                headings[line.start()] = self._openings[-1][1]
            last_end = line.end()
        for section in self._sections:
            headings.setdefault(section.start, section.heading_end)
        self._headings = sorted(headings.items())

    def edges(self) -> list[int]:
        """The positions at which the place changes."""
        sections = (edge for section in self._sections for edge in section[:2])
        headings = (start for start, _ in self._headings)
        return sorted({*self._lines, *self._columns, *self._sentences, *sections, *headings})

    def place(self, position: int) -> Place:
        line = bisect_right(self._lines, position) - 1
        columns = self._columns
        return Place(
            line,
            bisect_right(columns, position) - bisect_right(columns, self._lines[line]),
            bisect_right(self._sentences, position) - 1,
            self.section_at(position),
            self._headings[bisect_right(self._headings, (position, len(self.text))) - 1],
            self._openings[line],
        )

    def sentence_around(self, position: int) -> Extent:
        number = bisect_right(self._sentences, position)
        is_last = number == len(self._sentences)
        return self._sentences[number - 1], len(self.text) if is_last else self._sentences[number]

    def section_at(self, position: int) -> str | None:
        index = bisect_right(self._section_starts, position) - 1
        is_inside = index >= 0 and position < self._sections[index].end
        return self._sections[index].kind if is_inside else None


# Several components ask, for one note after another.
layout_of = lru_cache(maxsize=8)(Layout)
