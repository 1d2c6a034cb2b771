"""Plans that no cue word marks: imperatives, and the items under a plan's heading."""

from .clauses import Word
from .event_kinds import Kind
from .grammar import (
    ADJUSTMENTS,
    DASHES,
    IMPERATIVES,
    SEPARATORS,
)
from .lexicon import Role
from .outcomes import RESULTS
from .phrases import phrases, words
from .site import Site, is_date, is_in_phrase, last_item, main_words

PLAN_SECTIONS = ("plan", "assessment_and_plan")
_BEFORE_AN_ORDER = SEPARATORS | DASHES | {"to", "then", "also", "("}
# Under a plan, what these introduce is still to come as well.
SEQUENCE = phrases("before, prior to, until, till, pre, once, as, after, following, post, during")
AHEAD = phrases("before, prior to, until, till, pre, once")
ONLY_VERBS = words("start begin obtain arrange refer give add prescribe recheck")
PAST_TIMES = words("ago yesterday last history previously earlier")
_GROUNDS = phrases("after, on, based on, given, looking, since")
_VISITS = words("follow f/u review for")


def is_order(site: Site, index: int) -> bool:
    """Whether this word of the clause is an imperative, or the "for" of "for CT"."""
    clause = site.clause.words
    word = clause[index]
    is_plain = word.text in ONLY_VERBS and not index and not site.clause.is_past
    if (
        site.clause.has_verb
        and not is_plain
        and not any(earlier.role is Role.WILL for earlier in clause[:index])
    ):
        return False
    if word.text in _VISITS and site.section == "present_illness":
        return False
    following = [later.text for later in clause[index + 1 : index + 3] if later.text != "up"]
    if word.text == "for":
        is_near = len(site.before) < 3 and site.number == len(site.clauses) - 1
        return index == 0 and is_near and not any(text[0].isdigit() for text in following)
    if (word.text not in IMPERATIVES and word.text not in ADJUSTMENTS) or (
        following and following[0] in ("of", "from")
    ):
        return False
    if word.text in ("increase", "decrease", "change") and following[:1] == ["in"]:
        return False
    if word.text in ("repeat", "follow") and any(_is_result(later) for later in site.after):
        return False
    if index > 1 and clause[index - 1].text in ("to", "also", "then"):
        lead = clause[index - 2].text  # "having to use", "you also use"
        if lead in (
            "you",
            "they",
            "having",
            "trying",
            "attempting",
            "used",
            "unable",
            "able",
            "us",
            "me",
            "asked",
            "continued",
            "decided",
        ):
            return False
    return (
        index == 0
        or clause[index - 1].text in _BEFORE_AN_ORDER
        or clause[index - 1].role is Role.TURN
    )


def _is_result(word: Word) -> bool:
    return word.text in RESULTS or word.text in ("stable", "unchanged") or word.text in PAST_TIMES


def is_in_plan(site: Site) -> bool:
    """Whether a plan section's heading is all that is needed to make this a plan."""
    if site.section not in PLAN_SECTIONS or site.kind is Kind.CONDITION:
        return False
    if site.clause.has_verb:
        return any(word.text == "prescribed" for word in main_words(site.predicate())[:1])
    if any(
        w.role is Role.ONGOING or w.text in ADJUSTMENTS for w in [*site.before, *site.after[:3]]
    ):
        return False
    if any(map(_is_result, [*last_item(site.before), *site.after[:3]])):
        return False
    if site.after and site.after[0].text == "day":  # "ceftriaxone day 3"
        return False
    is_mixed = site.section == "assessment_and_plan"
    if is_mixed and any(word.text in ("reasoning", "his", "her", "'s") for word in site.before):
        return False
    is_fronted = not site.number and any(c.words[0].text == "," for c in site.clauses[1:2])
    if is_fronted and site.clause.words[0].text in _GROUNDS:
        return False
    if site.kind is Kind.INTERVENTION:
        reasons = [word.text for word in last_item(site.before) if word.role is Role.REASON]
        return SEQUENCE.issuperset(reasons)
    if any(word.text in AHEAD for word in site.before[-3:]):
        return True
    is_problem = is_mixed and not site.number and (not site.after or site.after[0].text in DASHES)
    return not is_problem and not is_in_phrase(site.before)


def is_bare_order(site: Site) -> bool:
    """Whether this is a test or treatment with no verb, result or date to say that it was done."""
    if site.kind is not Kind.INTERVENTION or site.clause.has_verb or site.clauses[0].has_verb:
        return False
    is_dated = any(is_date(word) or word.text in DASHES for word in site.after[:2])
    if is_dated and site.after[0].text not in ("at", "after"):
        return False
    if any(word.text in ("his", "her", "s/p", "on") for word in site.before):
        return False
    is_done = any(_is_result(word) or word.text.endswith("ed") for word in site.clause.words)
    return not is_done and is_in_plan(site._replace(section="plan"))
