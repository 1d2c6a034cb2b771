"""Rules, and the single pass that applies them.

To add a kind of phrase, write a module in `rules/` and list its rules in `rules/__init__.py`.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from .note import Note
from .patterns import DIGITS, any_of
from .quantities import QUANTITY, QUANTITY_WORDS
from .steps import Step
from .timex import Timex

# A number starts no time where it is the decimals of another, or where a common unit follows.
_NUMBER_START = (
    r"[0-9](?<![0-9]\.[0-9])"
    r"(?![0-9.,]{0,8} ?(?:[%\u00b0]|(?:[mknu\u03bc]?g|[mc]m|ml|i?u|mmol|mmhg)\b))"
)
_BIRTH_LABEL = re.compile(
    r"\b(?:d\.?o\.?b|birth ?date|(?<!gave )(?<!giving )birth|born)\b[.: ]{1,3}(?:[oi]n )?$"
)

Reader = Callable[[re.Match[str], Note], Timex | Step | None]


class Role(Enum):
    """The part that a phrase plays when clock times are given their days."""

    DAY = auto()
    CLOCK = auto()
    OTHER = auto()


class Rule:
    """A pattern and its reader. It is compiled on first use, which keeps the import light."""

    def __init__(self, first_words: Iterable[str], source: str, read: Reader, role: Role) -> None:
        self.first_words, self.read, self.role = frozenset(first_words), read, role
        self.opens_with_quantity = source.startswith(QUANTITY)
        self._source = source

    @cached_property
    def match(self) -> Callable[[str, int], re.Match[str] | None]:
        return re.compile(rf"(?:{self._source})(?:(?!\w)|(?=prn\b))").match


class Mention(NamedTuple):
    """A phrase at `note.text[start:end]`. One with a `step` gets its meaning from the story."""

    start: int
    end: int
    timex: Timex
    role: Role
    step: Step | None = None


def rule(
    first_words: Iterable[str], pattern: str, role: Role = Role.OTHER
) -> Callable[[Reader], Rule]:
    """Make a rule of a reader, which gives a match's meaning, or None for a look-alike.

    The pattern is tried on `note.text` wherever one of `first_words` starts. It must end at the
    end of a word and have no unbounded repeats.
    """
    return lambda read: Rule(first_words, pattern, read, role)


def is_birth_date(note: Note, start: int) -> bool:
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

    def scan(self, note: Note, section: range | None = None) -> Iterator[Mention]:
        section = range(len(note.text)) if section is None else section
        starts, quantity = self._patterns
        covered = 0
        for word in starts.finditer(" " + note.text, section.start, section.stop + 1):
            key, start = word[1], word.start()
            if start < covered:
                continue
            is_quantity = key in self._quantity_keys and quantity.match(note.text, start)
            rules = self._rules if is_quantity else self._other_rules
            mention = _longest(rules[key], note, start)
            if mention and mention.end <= section.stop:
                covered = mention.end
                value = mention.timex.value
                if value and value[0].isdigit() and not is_birth_date(note, start):
                    note.dates_read.append((mention.end, value))
                yield mention


def _longest(rules: list[Rule], note: Note, start: int) -> Mention | None:
    best = None
    for each in rules:
        match = each.match(note.text, start)
        if match and (best is None or match.end() > best.end):
            meaning = each.read(match, note)
            if isinstance(meaning, Step):
                best = Mention(start, match.end(), Timex("DATE", None), each.role, meaning)
            elif meaning:
                best = Mention(start, match.end(), meaning, each.role)
    return best
