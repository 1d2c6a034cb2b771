"""What is planned, ordered or advised, and not yet done."""

from .clauses import Clause, Word
from .event_kinds import Kind
from .grammar import ADVERBS, AUXILIARIES, DASHES, DETERMINERS, IMPERATIVES, SEPARATORS, SUBJECTS
from .lexicon import Role
from .phrases import phrases, words
from .site import Site, is_in_phrase, last_item, main_words

PLAN_SECTIONS = ("plan", "assessment_and_plan")
_BEFORE_AN_ORDER = SEPARATORS | DASHES | {"to", "then", "also", "("}
_RESULTS = words(
    """show(ed|s|ing) reveal(ed|s|ing) demonstrat(ed|es|ing) confirm(ed|s|ing) found grew came
    normal negative positive unremarkable performed done obtained completed underwent received
    uneventful uncomplicated went took helped tolerated carried administered given"""
)
_POINTS_BACK = SUBJECTS | AUXILIARIES | ADVERBS | DETERMINERS | SEPARATORS | {"which", "results"}
# Under a plan, what these introduce is still to come as well.
_SEQUENCE = phrases("before, prior to, until, till, pre, once, as, after, following, post, during")
_PAST_TIMES = words("ago yesterday last history previously earlier")
_ONLY_OF_SUBJECT = phrases("due, expected, to follow, pls, req, outstanding")
_FUTURE_VERBS = phrases("will, shall, should, to be, is to, are to, not yet, needs, must")
_ERRANDS = words("evaluation assessment treatment management opinion consultation presents")
_VISITS = words("follow f/u review for")


def plan_cue(site: Site) -> Word | None:
    """Conditions are never planned: one named in a plan is what the plan is for."""
    if site.kind is Kind.CONDITION or any(word.text == "ago" for word in site.after[:4]):
        return None
    if any(word.role is Role.ONGOING for word in main_words(site.predicate())[:1]):
        return None
    for index in range(len(site.before), -1, -1):
        word, between = site.clause.words[index], site.before[index + 1 :]
        is_name, is_same_item = index == len(site.before), len(last_item(between)) == len(between)
        if word.role is Role.ONGOING and not is_name:
            if word.text not in ("recent", "previous", "prior") or is_same_item:
                return _ordered_subject(site)
        elif word.role is Role.REASON and not is_name and is_same_item:
            if word.text not in _SEQUENCE or site.clause.is_past:
                return None
        elif _is_order(site, index) or (not is_name and _plans_object(word, between, site)):
            return word if _is_object(between, site) else None
    return _ordered_subject(site) or _later_time(site)


def _plans_object(word: Word, between: list[Word], site: Site) -> bool:
    if word.text == "prescribed":
        return site.section in PLAN_SECTIONS
    if word.text == "referred":
        is_history = site.clause.is_past and bool(between) and between[0].text != "for"
        return not is_history and site.name[-1].text not in _ERRANDS
    if word.text in ("ahead of", "planned", "scheduled") or word.text.startswith("in "):
        return not (site.clause.is_past and (not between or " " in word.text))
    if word.text == "suggested":
        return site.kind is Kind.INTERVENTION
    return word.role in (Role.WILL, Role.ORDERED) and word.text not in _ONLY_OF_SUBJECT


def _ordered_subject(site: Site) -> Word | None:
    predicate = site.predicate()
    for word in [*predicate[:1], *main_words(predicate)[:1]]:
        if word.text in _FUTURE_VERBS or (word.role is Role.ORDERED and word.text != "referred"):
            return word
    return None


def _later_time(site: Site) -> Word | None:
    if site.clause.is_past:
        return None
    return next((word for word in site.clause.words if word.role is Role.LATER), None)


def _is_order(site: Site, index: int) -> bool:
    """Whether this word of the clause is an imperative, or the "for" of "for CT"."""
    clause = site.clause.words
    word = clause[index]
    if site.clause.has_verb or (word.text in _VISITS and site.section == "present_illness"):
        return False
    following = [later.text for later in clause[index + 1 : index + 3] if later.text != "up"]
    if word.text == "for":
        is_near = len(site.before) < 3 and site.number == len(site.clauses) - 1
        return index == 0 and is_near and not any(text[0].isdigit() for text in following)
    if word.text not in IMPERATIVES or (following and following[0] in ("of", "from")):
        return False
    if word.text in ("increase", "decrease", "change") and following[:1] == ["in"]:
        return False
    if word.text in ("repeat", "follow") and any(_is_result(later) for later in site.after):
        return False
    return (
        index == 0
        or clause[index - 1].text in _BEFORE_AN_ORDER
        or clause[index - 1].role is Role.TURN
    )


def _is_result(word: Word) -> bool:
    return word.text in _RESULTS or word.text in _PAST_TIMES


def _is_object(between: list[Word], site: Site) -> bool:
    item = [word.text for word in last_item(between)]
    if site.kind is Kind.INTERVENTION:
        return item[-2:] != ["response", "to"]
    is_reason = "for" in item[1:] and is_in_phrase(between)
    return not is_reason


def is_in_plan(site: Site) -> bool:
    """Whether a plan section's heading is all that is needed to make this a plan."""
    if site.section not in PLAN_SECTIONS or site.kind is Kind.CONDITION:
        return False
    if site.clause.has_verb:
        return any(word.text == "prescribed" for word in main_words(site.predicate())[:1])
    if site.cues_before(Role.ONGOING) or any(w.role is Role.ONGOING for w in site.after[:3]):
        return False
    if any(map(_is_result, [*last_item(site.before), *site.after[:3]])):
        return False
    is_mixed = site.section == "assessment_and_plan"
    if not site.number and site.clauses[1:] and site.clauses[1].words[0].text == ",":
        if site.clause.words[0].text in ("after", "on", "based on", "given", "looking", "since"):
            return False
    if site.kind is Kind.INTERVENTION:
        reasons = [word.text for word in last_item(site.before) if word.role is Role.REASON]
        return _SEQUENCE.issuperset(reasons)
    is_problem = is_mixed and not site.number and (not site.after or site.after[0].text in DASHES)
    return not is_problem and not is_in_phrase(site.before)


def was_done(cue: Word, site: Site, following: list[Clause]) -> bool:
    """Whether the words after a past plan give its result: "a CT was ordered, which showed"."""
    if not (site.clause.is_past or cue.text.split()[0].endswith("ed")):
        return False
    passed = _POINTS_BACK | {word.text for word in site.name}
    rest = [word for word in site.after if word.start > cue.start]
    later = [clause.words for clause in [*site.clauses[site.number + 1 :], *following[:1]]]
    for clause in [rest, *later]:
        for index, word in enumerate(clause):
            if word.text in _RESULTS and (index or word.text.endswith("ing")):
                objects = {other.text for other in clause[index + 1 : index + 3]}
                needs_object = word.text in ("underwent", "received", "given", "took", "completed")
                if not (needs_object and objects and passed.isdisjoint(objects - {"a", "an"})):
                    return True
            if word.text not in passed or word.role in (Role.WILL, Role.RISK):
                break
    return False
