"""A sentence as clauses, with each cue phrase made one word."""

from collections.abc import Container, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from ..text.tense import PAST, SUBJECTS, VERBS, verb_tense
from .grammar import (
    ADVERBS,
    ASSERTING,
    AUXILIARIES,
    BE,
    DASHES,
    DETERMINERS,
    DONE,
    IMPERATIVES,
    OBSERVED,
)
from .lexicon import OPEN_LISTS, ROLES, Role
from .phrases import words
from .tokens import Token

# No cue reaches farther, which keeps the work linear in a note without punctuation.
LONGEST_SENTENCE = 150
_PREFIXES = {
    " ".join(parts[:length])
    for parts in map(str.split, ROLES)
    for length in range(1, len(parts) + 1)
}
_JOINS = frozenset({",", "and", "-", "then", "("})
_ITEM_ENDS = _JOINS | DASHES | {"or", ")", "that"}
_CLAUSE_ROLES = frozenset({Role.TURN, Role.IF, Role.REASON})
_TERSE_PLANS = ("patient to", "to have", "to undergo")
_AMBIGUOUS = frozenset({*_TERSE_PLANS, "may", "in", "yet", "°", "given"})
_CONJUNCTIONS = words("as once until")
_ARISES = words("develop occur recur arise persist worsen return fail progress follow required")
_UNITS = words("d day days w wk wks week weeks mo month months year years hour hours hrs h")
_AMOUNTS = words(
    "a about approximately around another one two three four five six seven eight nine ten twelve"
)
_BEFORE_A_MONTH = words("in on of since last next this from until early late mid by")


class Word(NamedTuple):
    text: str
    start: int
    end: int
    role: Role


class Clause(NamedTuple):
    words: list[Word]
    has_verb: bool
    is_past: bool


def clauses_of(sentence: Sequence[Token], starts: Container[int]) -> list[Clause]:
    """No cue phrase runs into a mention, which begins at one of `starts`."""
    merged = list(_words(sentence, starts))
    parts: list[list[Word]] = [[]]
    for index, word in enumerate(merged):
        may_start = word.text in _JOINS or word.role in _CLAUSE_ROLES
        if word.text == ";" and _goes_on_listing(parts[-1], merged[index + 1 : index + 5]):
            word = word._replace(text=",", role=Role.NONE)
        elif (
            may_start
            and parts[-1]
            and _starts_clause(word, parts[-1], merged[index + 1 : index + 12])
        ):
            parts.append([])
        parts[-1].append(word)
    return [_clause(part) for part in parts]


def _clause(part: list[Word]) -> Clause:
    texts = [word.text.partition(" ")[0] for word in part]
    tenses = map(verb_tense, ["", *texts], texts, [*texts[1:], ""])
    verbs = [(text, tense) for text, tense in zip(texts, tenses, strict=True) if tense]
    is_perfect = len(verbs) > 1 and verbs[0][0] in ("has", "have")
    is_past = bool(verbs) and verbs[is_perfect][1] == PAST
    return Clause(part, bool(verbs), is_past)


def _words(sentence: Sequence[Token], starts: Container[int]) -> Iterator[Word]:
    index = 0
    while index < len(sentence):
        first = sentence[index]
        if first.text not in _PREFIXES:
            yield Word(*first, Role.NONE)
            index += 1
            continue
        text, last, phrase, reach = first.text, index, first.text, index
        while phrase in _PREFIXES:
            if phrase in ROLES:
                text, last = phrase, reach
            reach += 1
            if reach == len(sentence) or sentence[reach].start in starts:
                break
            phrase += " " + sentence[reach].text
        yield Word(text, first.start, sentence[last].end, _role(text, sentence, index))
        index = last + 1


def _role(text: str, sentence: Sequence[Token], index: int) -> Role:
    if text == "should" and _is_inverted(sentence, index):
        return Role.IF
    if text not in _AMBIGUOUS:
        return ROLES.get(text, Role.NONE)
    before = sentence[index - 1].text if index else ""
    if text in _TERSE_PLANS:
        return Role.NONE if before.isalpha() and before not in ("the", "gp") else Role.WILL
    if text == "given":
        return Role.NONE if before in BE else Role.REASON
    after = [token.text for token in sentence[index + 1 : index + 6]]
    if text == "may":
        is_month = before in _BEFORE_A_MONTH or before[:1].isdigit() or not after
        return Role.NONE if is_month or not after[0].isalpha() else Role.RISK
    if text == "°":  # UK shorthand for "no"
        return Role.NONE if before[:1].isdigit() else Role.NO
    if text == "yet":
        return Role.TURN if before == "," else Role.NONE
    return Role.LATER if _is_delay(after) else Role.NONE


def _is_inverted(sentence: Sequence[Token], index: int) -> bool:
    """True of "should fever develop", where the subject follows."""
    after = [token.text for token in sentence[index + 1 : index + 7]]
    if not after or after[0] in AUXILIARIES or after[0] in _ARISES or after[0] in IMPERATIVES:
        return False
    return index == 0 or not _ARISES.isdisjoint(after)


def _is_delay(after: list[str]) -> bool:
    """Whether these words, after "in", say how long to wait."""
    if not after or not (after[0][0].isdigit() or after[0] in _AMOUNTS):
        return False
    if "old" in after:
        return False
    if after[0].endswith(("/7", "/52", "/12")):
        return True
    return any(word.lstrip("0123456789") in _UNITS for word in after[:4])


def _goes_on_listing(so_far: list[Word], rest: list[Word]) -> bool:
    """True at the semicolons of "denies fever; chills; night sweats"."""
    if not any(word.text in OPEN_LISTS or word.text.startswith("warn") for word in so_far):
        return False
    item = list(takewhile(lambda word: word.text != ";", rest))
    return len(item) < 3 and all(
        word.role is Role.NONE and word.text.isalpha() and word.text not in ASSERTING | VERBS
        for word in item
    )


def _starts_clause(word: Word, so_far: list[Word], rest: list[Word]) -> bool:
    if word.role in (Role.TURN, Role.IF):
        return True
    item = []
    for following in rest:
        if following.text in _ITEM_ENDS or following.role in _CLAUSE_ROLES:
            break
        if following.text not in ADVERBS:
            item.append(following.text.split()[0])
    if not item:
        return False
    if item[0] in SUBJECTS or item[:2] == ["the", "patient"]:
        return True
    if word.text == "," and item[0] in IMPERATIVES and so_far[0].role in (Role.REASON, Role.TURN):
        return True
    if item[0] in VERBS:
        if word.text == "-" and len(item) == 1:
            return False
        return not (word.text == "and" and so_far[-1].text in DONE and item[0] in DONE)
    if VERBS.isdisjoint(item) or (word.role is Role.REASON and word.text not in _CONJUNCTIONS):
        return False
    if word.role is Role.REASON or _clause(so_far).has_verb:
        return True
    # "Fever and rash were denied" is one clause; "no fever, CT was normal" is two.
    verb = next((text for text in item if text in VERBS), "")
    if (word.text == "and" and verb in ("were", "are", "have", "will")) or item[0] in DETERMINERS:
        return word.text != "and"
    return verb not in AUXILIARIES | OBSERVED or OBSERVED.isdisjoint(item)
