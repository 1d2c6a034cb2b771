"""Where a mention stands among its sentence's clauses."""

from typing import NamedTuple

from .clauses import Clause, Word
from .event_kinds import Kind
from .grammar import ADVERBS, AUXILIARIES, DASHES, LIGHT, PREPOSITIONS, SEPARATORS
from .lexicon import Role


class Site(NamedTuple):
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
                return [] if is_next_item or (has_comma and not has_and) else self.after[index:]
            has_comma |= word.text == ","
            has_and |= word.text in ("and", "or")
        return []


_PLAIN = (Role.NONE, Role.INERT, Role.REASON, Role.LATER)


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
        has_noun |= word.text not in LIGHT and word.role is Role.NONE
    return False


def main_words(predicate: list[Word]) -> list[Word]:
    """A predicate without its leading auxiliaries, adverbs and punctuation."""
    for index, word in enumerate(predicate):
        if word.text not in AUXILIARIES and word.text not in ADVERBS and word.text not in DASHES:
            return predicate[index:]
    return []
