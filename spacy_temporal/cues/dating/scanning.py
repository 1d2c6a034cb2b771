"""A note as words, with each time as one word, and the words at which sentences begin."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from ...reasoning.link import Mention
from ...text.sentences import sentence_starts
from . import words as w
from .words import TIME

_WORD = re.compile(
    r"on and off|off and on|w/(?!\w)|->|--|\w+(?:(?:[-/.']|(?<=\d)[:,](?=\d))\w+)*|[^\w\s]", re.I
)
_PLAIN = str.maketrans("–—’[]", "--'()")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r\r")
_LAST_STOP = re.compile(r"\.\s{1,3}[A-Z][a-z]")
_LONGEST_ASIDE = 12


class Word(NamedTuple):
    text: str
    start: int
    end: int


def words_of(text: str, times: Sequence[Mention]) -> list[Word]:
    return _without_plain_brackets(list(_find_words(text, times)))


def _find_words(text: str, times: Sequence[Mention]) -> Iterator[Word]:
    plain, position = text.translate(_PLAIN), 0
    for start, end in (*times, (len(text), len(text))):
        if start < position:
            continue
        for match in _WORD.finditer(plain, position, start):
            yield Word(match[0].lower().replace(TIME, "at"), *match.span())
        if start < end:
            yield Word(TIME, start, end)
            # The full stop of "on 12 Feb. She" also ends the sentence.
            if _LAST_STOP.match(text, end - 1):
                yield Word(".", end - 1, end)
        position = end


def _without_plain_brackets(words: list[Word]) -> list[Word]:
    """Drop the closing bracket of "CT (4 May) showed", and both of "CT (chest) on 4 May"."""
    dropped, opened = set[int](), None
    for index, word in enumerate(words):
        if word.text == "(":
            opened = index
        elif word.text == ")" and opened is not None and index - opened <= _LONGEST_ASIDE:
            if all(inner.text != TIME for inner in words[opened:index]):
                marks = (i for i in range(opened, index + 1) if not words[i].text[0].isalnum())
                dropped.update(marks)
            opened = None
        elif word.text == "." and index and words[index - 1].text in w.ABBREVIATIONS:
            dropped.add(index)
    return [word for index, word in enumerate(words) if index not in dropped]


def inside_events(words: list[Word], events: Sequence[Mention]) -> set[int]:
    """The words that go on with an event that an earlier word began."""
    starts, inside = [word.start for word in words], set[int]()
    for start, end in events:
        inside.update(range(bisect_right(starts, start), bisect_right(starts, end - 1)))
    return inside


def find_stops(text: str, words: list[Word]) -> dict[int, bool]:
    """The words that open a sentence, and whether each also opens a paragraph."""
    ends, stops = [word.end for word in words], {}
    for start in sentence_starts(text)[1:]:
        index = bisect_right(ends, start)
        if 0 < index < len(words) and words[index].start >= start:
            gap = text[words[index - 1].end : words[index].start]
            is_paragraph = bool(_BLANK_LINE.search(gap))
            if is_paragraph or "." in gap or not _is_wrapped(text, words, index):
                stops[index] = is_paragraph
    return stops


def _is_wrapped(text: str, words: list[Word], index: int) -> bool:
    """Whether a new line goes on with the sentence, by the words on either side of the break."""
    opener = text[words[index].start : words[index].end]
    is_attached = opener in w.PREPOSITIONS and leads_to_time(words, index)
    return is_attached or opener in ("and", "of", "which") or words[index - 1].text in w.UNFINISHED


def leads_to_time(words: list[Word], index: int, over: Container[str] = ()) -> bool:
    """Whether the word is the preposition of a time, as in "for the past 3 days"."""
    following = [word.text for word in words[index + 1 : index + 9]]
    for place, text in enumerate(following):
        if text == TIME:
            after = following[place + 1 : place + 2]
            return after not in (["of"], ["history"], ["hx"], ["h/o"], ["course"], ["'"])
        if text not in w.BEFORE_TIME and text not in over:
            return False
    return False
