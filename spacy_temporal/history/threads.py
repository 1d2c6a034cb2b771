"""One event as it is followed through a patient's notes."""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from ..lexicons import families_of, spelling_key
from ..times.period import OPEN, Period
from .accounts import Account
from .coding import site_name
from .event import END, OBSERVATION, OCCURRED, PLANNED, PROBLEM, START
from .names import read_name, trigrams

# Bounds the work on an event that thousands of notes tell of.
_MOST_NAMES = 16
_LASTING = {"chronic", "cancer"}
_VAGUE = ("vague", "unspecific")


class Wording(NamedTuple):
    """What a set of names can have in common with another. `exact` has spellings and concepts."""

    exact: frozenset[str]
    concepts: frozenset[str]
    groups: frozenset[str]
    words: frozenset[str]
    stems: frozenset[str]
    each_stems: tuple[frozenset[str], ...]
    trigrams: frozenset[str]
    initials: frozenset[str]
    families: frozenset[tuple[str, str]]
    sides: frozenset[str]
    is_vague: bool


@lru_cache(maxsize=4096)
def wording_of(texts: frozenset[str], kind: str) -> Wording:
    everyone = [read_name(text, kind) for text in texts]
    # "The scan" fits every scan, so it counts only where there is no better name.
    names = [n for n in everyone if not all(_VAGUE in families_of(word) for word in n.words)]
    is_vague, names = not names, names or everyone
    concepts = frozenset(spelling_key(name.concept.name) for name in names if name.concept)
    words = {word for name in everyone for word in name.words}.union(*map(str.split, concepts))
    return Wording(
        concepts.union(name.key for name in names),
        concepts,
        frozenset(name.concept.group for name in names if name.concept),
        frozenset(words),
        frozenset(stem for name in everyone for stem in name.stems),
        tuple(name.stems for name in names if name.stems),
        frozenset(trigram for name in names for trigram in trigrams(name.key)),
        frozenset(name.initials for name in names if len(name.initials) > 1),
        frozenset(
            family
            for word in words
            for family in families_of(word)
            if family[0] not in ("vague", "filler")
        ),
        frozenset(name.side for name in names if name.side),
        is_vague,
    )


def _texts(account: Account) -> Iterable[str]:
    if name := site_name(account.event):
        return [name.casefold()]
    return dict.fromkeys(mention.text.casefold() for mention in account.event.mentions)


class Thread:
    """The accounts of one event so far, and what they add up to."""

    def __init__(self, first: Account) -> None:
        self.accounts: list[Account] = []
        self.kind, self.status = first.event.kind, first.event.status
        self.start = self.end = self.planned_for = OPEN
        # The day of the first note by which it had happened.
        self.known_by: date | None = None
        self.ongoing: bool | None = None
        self._texts: list[str] = []
        self.add(first)

    @property
    def last(self) -> Account:
        return self.accounts[-1]

    @property
    def is_lasting(self) -> bool:
        """Whether the lexicon has it as a disease that does not come in episodes."""
        return (
            self.kind == PROBLEM and bool(self.wording.groups) and self.wording.groups <= _LASTING
        )

    def add(self, account: Account) -> None:
        event = account.event
        is_aside = event.kind == OBSERVATION != self.kind
        self.accounts.append(account)
        if is_aside:
            return
        self.kind = event.kind if self.kind == OBSERVATION else self.kind
        self._texts = list(dict.fromkeys([*self._texts, *_texts(account)]))[:_MOST_NAMES]
        self.wording = wording_of(frozenset(self._texts), self.kind)
        start = account.stated(START)
        if event.status == PLANNED:
            self.planned_for = start if start != OPEN else self.planned_for
        elif event.status == OCCURRED and not (account.is_copied and self.known_by):
            self.status, self.known_by = OCCURRED, self.known_by or account.day
            if not (start.excludes(self.start) or Period(None, self.known_by).precedes(start)):
                self.start = self.start.within(start)
            if event.ongoing is not None:
                self.ongoing = event.ongoing
            if (end := account.stated(END)) != OPEN or event.ongoing:
                self.end = end
