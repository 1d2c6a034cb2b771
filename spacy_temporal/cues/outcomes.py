"""What the next words say became of a plan or a suspicion."""

from collections.abc import Iterator
from itertools import pairwise

from ..text.tense import SUBJECTS
from .clauses import Clause, Word
from .event_kinds import Kind
from .grammar import (
    ADVERBS,
    AUXILIARIES,
    DASHES,
    DETERMINERS,
    DONE,
    PREPOSITIONS,
    SEPARATORS,
)
from .lexicon import Role
from .phrases import phrases, words
from .site import Site

RESULTS = words(
    """show(ed|s|ing) reveal(ed|s|ing) demonstrat(ed|es|ing) confirm(ed|s|ing) found grew came
    normal negative positive unremarkable performed done obtained completed underwent received
    uneventful uncomplicated went took helped tolerated carried administered given"""
)
_DONE_AT_ONCE = words("showing revealing demonstrating confirming carried performed completed")
_FINDINGS = words("normal negative positive unremarkable")
_NEED_AN_OBJECT = words("underwent received given took completed")
_REFUSALS = phrases(
    "declin(ed|es), refus(ed|es), cancel(l|)ed, abandoned, aborted, called off, decided against, "
    "missed, dna, failed to attend, turned down"
)
_BEFORE_AN_ANSWER = DASHES | {"and", ",", "("}
_EXCLUSIONS = phrases("ruled out, excluded")
_RAISED = {Role.ORDERED, Role.WILL} | words(
    "suspected suspicion concern queried considered discussed prescribed"
)
_NAMES_NOTHING = (
    SUBJECTS
    | AUXILIARIES
    | ADVERBS
    | DETERMINERS
    | SEPARATORS
    | DASHES
    | words("which results family parents them to unfortunately appointment")
    | {"(", "but", "however", "although", ";"}
)


def _sequel(site: Site, following: list[Clause]) -> Iterator[tuple[Word, list[Word]]]:
    """The first telling word of each later clause, if no new thing is named before it."""
    passed = _NAMES_NOTHING | {word.text for word in site.name}
    for clause in [*site.clauses[site.number + 1 : site.number + 4], *following[:2]]:
        for index, word in enumerate(clause.words):
            if word.text not in passed or word.role in (Role.WILL, Role.RISK):
                yield word, [w for w in clause.words[index + 1 :] if w.text not in passed]
                break


def later_refusal(site: Site, following: list[Clause]) -> Word | None:
    """The last word of "surgery was offered, but she declined"."""
    is_raised = not site.marks.isdisjoint(_RAISED) and any(
        word.role in _RAISED or word.text in _RAISED for word in site.clause.words
    )
    if not is_raised and (site.clause.has_verb or len(site.clauses) == 1):
        return None
    for first, second in pairwise(site.after):
        answers = _EXCLUSIONS if site.kind is Kind.CONDITION else _REFUSALS
        is_last = second is site.after[-1] or site.kind is Kind.CONDITION
        if first.text in _BEFORE_AN_ANSWER and second.text in answers and is_last:
            return second
    for word, rest in _sequel(site, following):
        is_bare = not rest or rest[0].text in _BEFORE_A_REASON or rest[0].role is Role.REASON
        if word.text in _EXCLUSIONS and is_bare and site.kind is not Kind.INTERVENTION:
            return word
        if site.kind is Kind.CONDITION:
            continue
        if word.text.startswith("prefer") and any(w.text == "offered" for w in site.clause.words):
            return word
        if word.text in _REFUSALS and is_bare:
            return word
        is_undone = word.text in ("not", "never") and rest and rest[0].text in _UNDONE
        if is_undone and (len(rest) == 1 or rest[1].text in _BEFORE_A_REASON):
            return word
    return None


_BEFORE_A_REASON = PREPOSITIONS | {")", "yesterday", "last", "ahead", "place", "due to"}
_UNDONE = DONE | words("attend went want keen interested wish agree consent fill(|ed) took")


def was_done(cue: Word, site: Site, following: list[Clause]) -> bool:
    """Whether the words after a past plan give its result: "a CT was ordered, which showed"."""
    if not (site.clause.is_past or cue.text.split()[0].endswith("ed")):
        return False
    texts = [word.text for word in site.after]
    if not _DONE_AT_ONCE.isdisjoint(texts) and "to be" not in texts:
        return True
    if any(verb in ("is", "was") and word in _FINDINGS for verb, word in pairwise(texts)):
        return True
    for clause in site.clauses[site.number + 1 : site.number + 3]:
        lead = [word.text for word in clause.words if word.text not in SUBJECTS]
        if lead[:2] == ["which", "had"] and (not lead[2:] or lead[2] in PREPOSITIONS):
            return True
    for word, rest in _sequel(site, following):
        if word.text in RESULTS and (word.text not in _NEED_AN_OBJECT or not rest):
            return not rest or word.text not in _FINDINGS
        if word.text in _NEED_AN_OBJECT and rest[0].text in _THE_SAME:
            return True
    return False


_THE_SAME = PREPOSITIONS | words("procedure operation surgery place without uneventfully")
