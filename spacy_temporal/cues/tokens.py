"""Lower-case words in sentences, the same whatever a note's case, wrapping and line ends."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from .phrases import words

_TOKEN = re.compile(
    r"""[a-z]+(?=[ ,])|\([-+]\)|(?:[a-z]\.){2,5}|(?<![\w/])(?:[a-z]/[a-z]|w/|\+/-)(?![\w/])
    |[-+]ve\b|\d+(?:[.:/]\d+){1,5}
    |\w+?(?=n['’]t\b)|n['’]t\b|['’](?:s|ll|d|ve|m|re)\b|\w+|(?<!\w)-+|-+(?!\w)|[^\w\s"“”'’-]""",
    re.I | re.X,
)
_PLUS = re.compile(r"(?<![^\s,:])\+[a-z]{3}", re.I)
_SENTENCE_GAP = re.compile(r"[a-z]\. {1,2}[A-Z][a-z]")
_LINE = re.compile(r"[^\r\n]+")
_ITEM = re.compile(r"\s*(?:[-•*#>–]|\(?\d\d?[.)]\s|[a-z/ ]{1,25}:)", re.I)
_SPELLINGS = {
    **{"n't": "not", "wo": "will", "'ll": "will", "'ve": "have", "w/": "with", "w/o": "without"},
    **{"&": "and", "–": "-", "—": "-", "--": "-", "pt": "patient", "hx": "history"},
    **{"didnt": "not", "doesnt": "not", "dont": "not", "pmh": "history", "rpt": "repeat"},
}
_SIGNS = {"(-)": "no", "-": "no", "(+)": "+ve"}
_ABBREVIATIONS = words("dr mr mrs ms prof st vs approx jan feb apr aug sep sept oct nov dec")
_BULLETS = words("- • * # > _ [ ] =")
_UNFINISHED = words(
    """and or nor of the an with without for to in by at from no not denies denied any his her if
    was were is are has had have will be been after before that"""
) | {",", "/"}
_OPENERS = words("no nil not denies non never for to if continue start review patient")
_NARROWEST_MARGIN, _WIDEST_MARGIN = 36, 132


class Token(NamedTuple):
    text: str
    start: int
    end: int


def sentences_of(text: str, breaks: Collection[int] = ()) -> Iterator[list[Token]]:
    """Sentences and list items, without bullets and full stops. Each break also ends one."""
    stops = sorted({*breaks, *_line_ends(text)}, reverse=True)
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
        is_stop = word in ".!?" and _is_full_stop(word, sentence, text, start)
        has_ended = is_stop
        while stops and stops[-1] <= start:
            has_ended = bool(stops.pop()) or has_ended
        if has_ended and sentence:
            if len(sentence) > 1 or not sentence[0].text.isdigit():
                yield sentence
            sentence = []
        if word == ")" and len(sentence) == 1 and sentence[0].text.isdigit():
            sentence = []
        elif not is_stop and word != "." and (sentence or word not in _BULLETS):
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


def _is_full_stop(mark: str, sentence: list[Token], text: str, start: int) -> bool:
    if mark == "?":  # "?appendicitis" is a suspicion
        return text[start - 1 : start].isalnum() and not text[start + 1 : start + 2].isalnum()
    if not sentence:
        return True
    following = text[start + 1 : start + 2]
    is_address = following.isalpha() and "www" in [token.text for token in sentence[-4:]]
    return sentence[-1].text not in _ABBREVIATIONS and not following.isdigit() and not is_address


def _line_ends(text: str) -> Iterator[int]:
    """The ends of the lines that their writer ended, rather than a margin."""
    lines = [line for line in _LINE.finditer(text) if not line[0].isspace()]
    margin = max((len(line[0].rstrip()) for line in lines), default=0)
    may_be_wrapped = _NARROWEST_MARGIN <= margin <= _WIDEST_MARGIN
    is_prose = _SENTENCE_GAP.search(text) is not None
    for line, following in pairwise(lines):
        last, first = line[0].split()[-1].lower(), following[0].split()[0]
        if text[line.end() : following.start()] not in ("\n", "\r\n", "\r") or _ITEM.match(
            following[0]
        ):
            yield line.end()
        elif last not in _UNFINISHED and last[-1] not in _UNFINISHED:
            is_full = may_be_wrapped and len(line[0].rstrip()) + len(first) + 3 > margin
            is_opener = not is_prose and first.lower() in _OPENERS
            if not is_full or first.istitle() or is_opener:
                yield line.end()
