"""Where a mention stands among its sentence's clauses."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from ..reasoning.link import Mention
from .clauses import Clause, Word
from .event_kinds import Kind, kind_of
from .grammar import (
    ADVERBS,
    AUXILIARIES,
    DASHES,
    DETERMINERS,
    IMPERATIVES,
    LIGHT,
    MONTHS,
    PREPOSITIONS,
    SEPARATORS,
    WEEKDAYS,
)
from .lexicon import Role


class Site(NamedTuple):
    marks: set[str | Role]  # every word and role of the sentence, to pass over rules quickly
    clauses: list[Clause]  # of the whole sentence
    number: int  # of the mention's own clause
    before: list[Word]  # in that clause
    name: list[Word]
    after: list[Word]
    kind: Kind
    section: str | None

    @property
    def clause(self) -> Clause:
        return self.clauses[self.number]

    def cues_before(self, *roles: Role) -> list[tuple[Word, list[Word]]]:
        """The clause's earlier cues, nearest first, each with the words from it to the mention."""
        return [
            (self.before[index], self.before[index + 1 :])
            for index in range(len(self.before) - 1, -1, -1)
            if self.before[index].role in roles
        ]

    def predicate(self) -> list[Word]:
        """The words from the verb or cue whose subject the mention is; none if it is no subject."""
        if is_in_phrase(self.before):
            return []
        has_comma = has_and = False
        for index, word in enumerate(self.after):
            if word.text in AUXILIARIES or word.text in DASHES or word.role not in _PLAIN:
                is_next_item = index and self.after[index - 1].text in SEPARATORS | {"with"}
                if is_next_item or (has_comma and not has_and):
                    return []
                # "The scan (that was) booked for Monday was cancelled."
                if word.role is Role.ORDERED or (index and self.after[index - 1].text == "that"):
                    verbs = (
                        i for i, w in enumerate(self.after) if i > index and w.text in _PASSIVE
                    )
                    index = next(verbs, index)
                return self.after[index:]
            has_comma |= word.text == ","
            has_and |= word.text in ("and", "or")
        return []


_PASSIVE = ("was", "were", "has")
_PLAIN = (Role.NONE, Role.INERT, Role.REASON, Role.LATER)


_VERBS = IMPERATIVES - {"follow", "use", "discharge", "return", "change"}


def marks_of(clauses: list[Clause]) -> set[str | Role]:
    sentence = [word for clause in clauses for word in clause.words]
    return {word.text for word in sentence} | {word.role for word in sentence}


def site_of(
    mention: Mention, clauses: list[Clause], marks: set[str | Role], section: str | None
) -> Site | None:
    number = next(n for n, clause in enumerate(clauses) if clause.words[-1].end > mention[0])
    words = clauses[number].words
    first = bisect_right(words, mention[0], key=lambda word: word.end)
    end = bisect_left(words, mention[1], key=lambda word: word.start)
    if first >= end:
        return None
    # A caller's span may take in its cue: "denies pain", "surgery was cancelled".
    while first < end - 1 and _leads(words[first]):
        first += 1
    for index in range(first + 1, end):
        if words[index].text in AUXILIARIES or words[index].role in (Role.REFUSED, Role.ORDERED):
            end = index
            break
    name = words[first:end]
    kind = kind_of([part for word in name for part in word.text.split()])
    return Site(marks, clauses, number, words[:first], name, words[end:], kind, section)


def _leads(word: Word) -> bool:
    if word.role not in (Role.NONE, Role.INERT):
        return word.text not in ("non", "absent", "negative", "free", "cannot")
    return word.text in DETERMINERS or word.text in AUXILIARIES or word.text in _VERBS


def last_item(between: list[Word]) -> list[Word]:
    """The words since the last comma or conjunction."""
    for index in range(len(between) - 1, -1, -1):
        if between[index].text in SEPARATORS:
            return between[index + 1 :]
    return between


def is_in_phrase(between: list[Word]) -> bool:
    """Whether a preposition ties what comes next to another noun: "no relief from (aspirin)"."""
    has_noun = False
    for word in last_item(between):
        if word.role is Role.REASON or (has_noun and word.text in PREPOSITIONS):
            return True
        has_noun |= word.role is Role.NONE and word.text not in LIGHT and not is_date(word)
    return False


def is_date(word: Word) -> bool:
    return word.text in WEEKDAYS or word.text in MONTHS or word.text[0].isdigit()


def main_words(predicate: list[Word]) -> list[Word]:
    """A predicate without its leading auxiliaries, adverbs and punctuation."""
    for index, word in enumerate(predicate):
        if word.text not in AUXILIARIES and word.text not in ADVERBS and word.text not in DASHES:
            return predicate[index:]
    return []
