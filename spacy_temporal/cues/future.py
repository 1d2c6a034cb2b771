"""What is planned, and what only may happen."""

from .clauses import Clause, Word
from .event_kinds import Kind
from .grammar import (
    ADVERBS,
    AUXILIARIES,
    BE,
    DASHES,
    DETERMINERS,
    IMPERATIVES,
    SEPARATORS,
    SUBJECTS,
)
from .lexicon import Role
from .phrases import words
from .site import Site, is_in_phrase, last_item, main_words

_BEFORE_AN_ORDER = SEPARATORS | DASHES | {"to", "then", "also", "(", "gp", "patient"}
_RESULTS = words(
    """show(ed|s|ing) reveal(ed|s|ing) demonstrat(ed|es|ing) confirm(ed|s|ing) found grew came normal
    negative positive unremarkable performed done obtained completed underwent received uneventful
    uncomplicated went took helped tolerated carried administered given elevated"""
)
_POINTS_BACK = (
    SUBJECTS | AUXILIARIES | ADVERBS | DETERMINERS | SEPARATORS | {"which", "result", "results"}
)
_MODALS = ("may", "might", "could", "would")


def condition_cue(site: Site) -> Word | None:
    """The "if" that the mention stands under."""
    for clause in reversed(site.clauses[: site.number + 1]):
        if clause.words[0].role is Role.IF:
            return clause.words[0]
        if clause.words[0].text in ("but", ";", "otherwise", "however"):
            break
    return None


def possibility_cue(site: Site) -> Word | None:
    for cue, between in site.cues_before(
        Role.RISK, Role.RETURN_FOR, Role.CONSIDERED, Role.AS_NEEDED
    ):
        if cue.role is Role.RETURN_FOR and site.kind is Kind.INTERVENTION:
            continue
        if cue.role is Role.AS_NEEDED:
            continue
        if cue.text == "discussed" and site.kind is not Kind.INTERVENTION:
            continue
        if cue.text in _MODALS and between and between[0].role is Role.NOT:
            continue
        if any(word.role in (Role.ONGOING, Role.WILL) for word in between if word.text != "need"):
            break
        if site.kind is Kind.CONDITION and "for" in [word.text for word in last_item(between)[1:]]:
            break
        if not is_in_phrase(between) or (cue.text in _MODALS and site.kind is Kind.INTERVENTION):
            return cue
    predicate = site.predicate()
    if site.after and site.after[0].text in ("risk", "prophylaxis", "prevention", "precautions"):
        return site.after[0]
    if main := main_words(predicate):
        if main[0].role is Role.CONSIDERED and (main[0].text, site.kind) != (
            "discussed",
            Kind.CONDITION,
        ):
            return main[0]
        if predicate[0].text in _MODALS and main[0].text in _MAY_BE:
            return predicate[0]
    if site.kind is not Kind.CONDITION and not site.clause.is_past:
        for clause in site.clauses[site.number + 1 : site.number + 2]:
            if clause.words[0].role is Role.IF and not site.cues_before(Role.ONGOING):
                return clause.words[0]
    return None


_MAY_BE = words("needed required necessary indicated warranted occur develop recur help benefit")


def plan_cue(site: Site) -> Word | None:
    """Conditions are never planned: one named in a plan is what the plan is for."""
    if site.kind is Kind.CONDITION:
        return None
    words_so_far = [*site.before, site.name[0]]
    for index in range(len(words_so_far) - 1, -1, -1):
        word, between = words_so_far[index], site.before[index + 1 :]
        is_name = index == len(site.before)
        if word.role is Role.ONGOING and not is_name:
            return None
        if word.role is Role.REASON and word.text not in ("before", "prior to", "until", "as"):
            if not any(later.text in SEPARATORS for later in between):
                return None
        if (word.role in (Role.WILL, Role.ORDERED) and not is_name) or _is_order(site, index):
            return word if _is_object(between, site) else None
    predicate = site.predicate()
    main = main_words(predicate)
    if any(word.role is Role.ONGOING for word in main[:1]):
        return None
    for word in [*predicate[:1], *main[:1]]:
        if word.role is Role.ORDERED or word.text in (
            "will",
            "should",
            "to be",
            "is to",
            "not yet",
        ):
            return word
    if not site.clause.is_past and not is_in_phrase(site.before):
        return next((word for word in site.clause.words if word.role is Role.LATER), None)
    return None


def _is_order(site: Site, index: int) -> bool:
    clause = site.clause.words
    word = clause[index]
    opens = (
        index == 0
        or clause[index - 1].text in _BEFORE_AN_ORDER
        or clause[index - 1].role is Role.TURN
    )
    if word.text == "for":
        return index == 0 and not site.clause.has_verb
    if word.text not in IMPERATIVES or not opens or site.clause.has_verb:
        return False
    return not any(
        later.text in ("of", "in") and later.role is Role.NONE
        for later in clause[index + 1 : index + 2]
    )


def _is_object(between: list[Word], site: Site) -> bool:
    if site.kind is Kind.INTERVENTION:
        return True
    item = [word.text for word in last_item(between)]
    is_reason = "for" in item[1:] and is_in_phrase(between)
    return not is_reason and not (item and item[-1] in ("his", "her", "your"))


def is_in_plan(site: Site) -> bool:
    """Whether a plan section's heading is all that is needed to make this a plan."""
    if site.kind is Kind.CONDITION or site.clause.has_verb or site.cues_before(Role.ONGOING):
        return False
    if any(word.role is Role.ONGOING for word in site.after[:3]):
        return False
    if site.kind is Kind.INTERVENTION:
        return not any(word.role is Role.REASON for word in last_item(site.before))
    is_label = site.number == 0 and bool(site.after) and site.after[0].text in DASHES
    is_alone = not site.after and site.section == "assessment_and_plan"
    return not (is_label or is_alone or is_in_phrase(site.before))


def was_done(cue: Word, site: Site, following: list[Clause]) -> bool:
    """Whether the words after a past plan give its result: "a CT was ordered, which showed"."""
    if not (site.clause.is_past or cue.text.split()[0].endswith("ed")):
        return False
    name = {word.text for word in site.name}
    rest = [word for word in site.after if word.start > cue.start]
    for clause in [rest, *(c.words for c in [*site.clauses[site.number + 1 :], *following[:1]])]:
        for word in clause:
            if word.text in _RESULTS:
                return True
            if word.text not in _POINTS_BACK | BE | name or word.text == "will":
                break
    return False
