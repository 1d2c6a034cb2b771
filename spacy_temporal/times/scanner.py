"""Rules, and the single pass that applies them. To add one, write it in `rules/`."""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from .lengths import read_length
from .note import NoteText
from .quantities import QUANTITY, QUANTITY_WORDS
from .steps import Step
from .timex import Timex
from .words import DIGITS, any_of

# A number starts no time where it is the decimals of another, or where a common unit follows.
_NUMBER_START = (
    r"[0-9](?<![0-9]\.[0-9])"
    r"(?![0-9.,]{0,8} ?(?:[%\u00b0]|(?:[mknu\u03bc]?g|[mc]m|ml|i?u|mmol|mmhg)\b))"
)
_BIRTH_LABEL = re.compile(
    r"\b(?:d\.?o\.?b|birth ?date|(?<!gave )(?<!giving )birth|born)\b[.: ]{1,3}(?:[oi]n )?$"
)

Reader = Callable[[re.Match[str], NoteText], Timex | Step | None]


class Grain(Enum):
    """The part that a phrase plays when clock times are given their days."""

    DAY = auto()
    CLOCK = auto()
    OTHER = auto()


class Rule:
    """A pattern and its reader. It is compiled on first use, which keeps the import light."""

    def __init__(self, first_words: Iterable[str], source: str, read: Reader, grain: Grain) -> None:
        self.first_words, self.read, self.grain = frozenset(first_words), read, grain
        self.opens_with_quantity = source.startswith(QUANTITY)
        self._source = source

    @cached_property
    def match(self) -> Callable[[str, int], re.Match[str] | None]:
        return re.compile(rf"(?:{self._source})(?:(?!\w)|(?=prn\b))").match


class Expression(NamedTuple):
    """A phrase at `note.text[start:end]`. One with a `step` gets its meaning from the story."""

    start: int
    end: int
    timex: Timex
    grain: Grain
    step: Step | None = None


def rule(
    first_words: Iterable[str], pattern: str, grain: Grain = Grain.OTHER
) -> Callable[[Reader], Rule]:
    """Make a rule of a reader, which gives a match's meaning, or None for a look-alike.

    The pattern is tried on `note.text` wherever one of `first_words` starts. It must end at the
    end of a word and have no unbounded repeats.
    """
    return lambda read: Rule(first_words, pattern, read, grain)


def is_birth_date(note: NoteText, start: int) -> bool:
    return bool(note.before(_BIRTH_LABEL, start))


class Scanner:
    """Finds the leftmost, longest phrases. Of two equally long, the earlier rule wins."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._rules: dict[str, list[Rule]] = {}
        for each in rules:
            for word in each.first_words:
                for key in "0123456789" if word == DIGITS else [word]:
                    self._rules.setdefault(key, []).append(each)
        # Most numbers are no quantity of time, which one test shows for all such rules.
        self._other_rules = {
            key: [each for each in listed if not each.opens_with_quantity]
            for key, listed in self._rules.items()
        }
        self._quantity_keys = QUANTITY_WORDS | set("0123456789")

    @cached_property
    def _patterns(self) -> tuple[re.Pattern[str], re.Pattern[str]]:
        words = any_of(key for key in self._rules if key.isalpha())
        # Leading with the character before a word lets the search skip the insides of words.
        starts = rf"\W(?=({words}(?!(?!prn)[a-z])|{_NUMBER_START}|\[(?=\*\*)))"
        return re.compile(starts), re.compile(QUANTITY)

    def scan(self, note: NoteText, section: range | None = None) -> Iterator[Expression]:
        section = range(len(note.text)) if section is None else section
        starts, quantity = self._patterns
        covered = 0
        for word in starts.finditer(" " + note.text, section.start, section.stop + 1):
            key, start = word[1], word.start()
            if start < covered:
                continue
            is_quantity = key in self._quantity_keys and quantity.match(note.text, start)
            rules = self._rules if is_quantity else self._other_rules
            expression = _longest(rules[key], note, start)
            if expression and expression.end <= section.stop:
                covered = expression.end
                value = expression.timex.value
                if value and value[0].isdigit() and not is_birth_date(note, start):
                    note.dates_read.append((expression.end, value))
                yield expression


def _longest(rules: list[Rule], note: NoteText, start: int) -> Expression | None:
    best = None
    for each in rules:
        match = each.match(note.text, start)
        if match and (best is None or match.end() > best.end):
            meaning = each.read(match, note)
            if isinstance(meaning, Step):
                best = Expression(start, match.end(), Timex("DATE", None), each.grain, meaning)
            elif meaning:
                best = Expression(start, match.end(), meaning, each.grain)
    return best


_TO = re.compile(r" ?- ?| (?:to|through|thru|until|till) ")
_BETWEEN = re.compile(r"\bbetween $")
# "Moved from Monday to Friday" names two times, and nothing between them.
_CHANGE = re.compile(
    r"\b(?:moved?|chang|resched|rebook|postpon|brought|push|increas|decreas|reduc|extend|shorten"
    r"|switch|delay)[a-z ]{0,24} from $"
)


def join_ranges(expressions: list[Expression], note: NoteText) -> list[Expression]:
    joined: list[Expression] = []
    for expression in expressions:
        first = joined[-1] if joined else None
        if first and _are_ends(first, expression, note):
            timex = Timex(first.timex.type, first.timex.value, expression.timex.value)
            grain = Grain.CLOCK if first.grain is Grain.CLOCK else Grain.OTHER
            joined[-1] = Expression(first.start, expression.end, timex, grain)
        else:
            joined.append(expression)
    return joined


def _are_ends(first: Expression, second: Expression, note: NoteText) -> bool:
    start, end = first.timex, second.timex
    if start.type != end.type or start.type == "SET" or start.end_value or end.end_value:
        return False
    if start.value is None or end.value is None:
        return False
    is_between = note.text[first.end : second.start] == " and " and note.before(
        _BETWEEN, first.start
    )
    if not (is_between or _TO.fullmatch(note.text, first.end, second.start)):
        return False
    if note.before(_CHANGE, first.start) or "\n-" in note.cased[first.end : second.start]:
        return False
    if start.type == "DURATION":
        shortest, longest = read_length(start.value), read_length(end.value)
        return bool(shortest and longest and shortest.days() < longest.days())
    are_clocks = [value.startswith("T") for value in (start.value, end.value)]
    return all(are_clocks) or (not any(are_clocks) and start.value < end.value)
