"""Lower-case words in sentences, the same whatever a note's case, wrapping and line ends."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ..text.sentences import sentence_starts
from .phrases import words

_TOKEN = re.compile(
    r"""[a-z]+(?=[ ,])|\([-+]\)|(?:[a-z]\.){2,5}|(?<![\w/])(?:[a-z]/[a-z]|w/|\+/-)(?![\w/])
    |[-+]ve\b|\d+(?:[.:/]\d+){1,5}
    |\w+?(?=n['’]t\b)|n['’]t\b|['’](?:s|ll|d|ve|m|re)\b|\w+|(?<!\w)-+|-+(?!\w)|[^\w\s"“”'’-]""",
    re.I | re.X,
)
_PLUS = re.compile(r"(?<![^\s,:])\+[a-z]{3}", re.I)
_QUESTION = re.compile(r"(?<=\w)\?(?!\w)")
_SPELLINGS = {
    **{"n't": "not", "wo": "will", "'ll": "will", "'ve": "have", "w/": "with", "w/o": "without"},
    **{"&": "and", "–": "-", "—": "-", "--": "-", "pt": "patient", "hx": "history"},
    **{"didnt": "not", "doesnt": "not", "dont": "not", "pmh": "history", "rpt": "repeat"},
}
_SIGNS = {"(-)": "no", "-": "no", "(+)": "+ve"}
_BULLETS = words("- • * # > _ [ ] =")
_WIDEST_MARGIN = 132


class Token(NamedTuple):
    text: str
    start: int
    end: int


def sentences_of(text: str, breaks: Collection[int] = ()) -> Iterator[list[Token]]:
    """Sentences and list items, without bullets and full stops. Each break also ends one."""
    stops = sorted({*breaks, *sentence_starts(text)}, reverse=True)
    sentence: list[Token] = []
    for match in _TOKEN.finditer(text):
        start, end = match.span()
        word = match[0].lower()
        if word.isalpha() and word not in _SPELLINGS and not (stops and stops[-1] <= start):
            sentence.append(Token(word, start, end))  # most words need none of what follows
            continue
        word = word.replace("’", "'")
        word = _SPELLINGS.get(word, word)
        if word in _SIGNS and _is_sign(word, text, start):
            word = _SIGNS[word]
        # "?appendicitis" is a suspicion.
        is_stop = word in ".!" or (word == "?" and _QUESTION.match(text, start) is not None)
        has_ended = False
        while stops and stops[-1] <= start:
            has_ended = bool(stops.pop()) or has_ended
        if has_ended and sentence:
            if len(sentence) > 1 or not sentence[0].text.isdigit():
                yield sentence
            sentence = []
        if word in ")." and len(sentence) == 1 and sentence[0].text.isdigit():
            sentence = []
        elif not is_stop and (sentence or word not in _BULLETS):
            sentence.append(Token(word, start, end))
    if sentence:
        yield sentence


def _is_sign(word: str, text: str, start: int) -> bool:
    """Whether this is the sign of "(-) fever", or of "+cough, -fever", and no bullet or dash."""
    following = text[start + len(word) : start + len(word) + 2]
    if word != "-":
        return following.strip()[:1].isalpha()
    line = text[max(0, start - _WIDEST_MARGIN) : start].rpartition("\n")[2]
    line += text[start : start + _WIDEST_MARGIN].partition("\n")[0]
    return following.isalpha() and _PLUS.search(line) is not None
