"""Checks that stand-off offsets still point at the text that was annotated."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path

from ..reasoning.link import Mention
from .files import BOM


def parse_mention(path: Path, start: str | None, end: str | None) -> Mention:
    try:
        return int(start or ""), int(end or "")
    except ValueError:
        raise ValueError(
            f"{path} has a mention whose offsets are missing or are not whole numbers. "
            "Correct or remove it."
        ) from None


def enclosing(fragments: Sequence[Mention]) -> Mention:
    return min(start for start, _ in fragments), max(end for _, end in fragments)


def annotated_text(saved: str, fits: Callable[[str], list[bool]]) -> tuple[str, list[bool]]:
    """The text with the line ends and mark that the offsets count, and which mentions fit it."""
    unmarked = saved.removeprefix(BOM)
    readings = []
    for text in (unmarked, saved):
        unix = re.sub("\r\n?", "\n", text)
        readings += [unix, text, unix.replace("\n", "\r\n")]
    scored = [(text, fits(text)) for text in dict.fromkeys(readings)]
    return max(scored, key=lambda reading: sum(reading[1]))


def fits_words(text: str, mention: Mention) -> bool:
    """For formats that don't quote their mentions: does it start and end as words do?"""
    start, end = mention
    if not 0 <= start < end <= len(text) or text[start].isspace() or text[end - 1].isspace():
        return False
    return not any(0 < i < len(text) and all(map(_in_word, text[i - 1 : i + 1])) for i in mention)


def _in_word(character: str) -> bool:
    """Letters and their accents. Not digits: annotators do mark the "3" of "x3"."""
    return unicodedata.category(character)[0] in "LM"


def refuse_shift(path: Path, mentions: Sequence[Mention], fits: Sequence[bool]) -> None:
    """An annotator's slip spoils one mention; an edit of the text spoils all that follow it."""
    fit_of = dict(zip(mentions, fits, strict=True))
    in_order = sorted(fit_of)
    pattern = "".join("." if fit_of[mention] else "x" for mention in in_order)
    if shift := re.search("xxx|xx$|^x$", pattern):
        raise ValueError(
            f"The offsets in {path} do not fit its text from character "
            f"{in_order[shift.start()][0]} on, with any kind of line end. "
            "Restore the text that was annotated."
        )
