"""What is planned, ordered or advised, and not yet done."""

from itertools import pairwise

from ..text.tense import PAST_VERBS
from .clauses import Word
from .event_kinds import Kind
from .grammar import (
    ADJUSTMENTS,
    DETERMINERS,
    IMPERATIVES,
)
from .later_times import APPOINTED, later_time, postponed
from .lexicon import Role
from .orders import AHEAD, ONLY_VERBS, PAST_TIMES, PLAN_SECTIONS, SEQUENCE, is_order
from .phrases import phrases, words
from .site import Site, is_in_phrase, last_item, main_words

_ONLY_OF_SUBJECT = phrases(
    "due, expected, to follow, pls, req, outstanding, (is|are) (needed|required)"
)
_FUTURE_VERBS = phrases("will, shall, should, to be, is to, are to, not yet, needs, must")
_CONSULTING = words("see review evaluate assess consult perform")
_PLAIN_CUES = IMPERATIVES | ADJUSTMENTS | {"for", "prescribed"}
_ERRANDS = words("evaluation assessment treatment management opinion consultation presents")
_ALREADY_THERE = words(
    "continu(e|es|ed) stopped discontinued held removed weaned increased reduced"
)
_STORIES = ("present_illness", "past_history", "medications", "course")
_BEGIN = words("start begin commence resume restart")
_MARKS = {
    Role.WILL,
    Role.ORDERED,
    Role.LATER,
    "not yet",
    "until",
    "risks",
    "prescribed",
    *APPOINTED,
    *ONLY_VERBS,
}


def plan_cue(site: Site) -> Word | None:
    """Conditions are never planned: one named in a plan is what the plan is for."""
    if site.clause.has_verb and site.marks.isdisjoint(_MARKS):
        return None
    if site.kind is Kind.CONDITION or any(word.text == "ago" for word in site.after[:4]):
        return None
    if site.after and site.after[0].text == "from" and any(map(_is_past_time, site.after[1:3])):
        return None
    if any(word.text in _ALREADY_THERE for word in main_words(_verbs_after(site))[:1]):
        return None
    for index in range(len(site.before), -1, -1):
        word = site.clause.words[index]
        if word.role is Role.NONE and word.text not in _PLAIN_CUES:
            continue
        between = site.before[index + 1 :]
        is_name, is_same_item = index == len(site.before), len(last_item(between)) == len(between)
        if (word.role is Role.ONGOING or word.text in ADJUSTMENTS) and not is_name:
            if word.text not in ("recent", "previous", "prior") or is_same_item:
                later = None if is_same_item else later_time(site)
                return _ordered_subject(site) or _step_of_plan(site) or later
        elif word.role is Role.REASON and not is_name and is_same_item:
            if word.text not in SEQUENCE or site.clause.is_past:
                return None
        elif is_order(site, index) or (not is_name and _plans_object(word, between, site)):
            return word if _is_object(between, site) else None
    return (
        _ordered_subject(site)
        or later_time(site)
        or _step_of_plan(site)
        or _relative(site)
        or postponed(site)
    )


def _relative(site: Site) -> Word | None:
    """The "booked" of "(a scan), which is booked for Monday"."""
    following = site.clauses[site.number + 1 : site.number + 2]
    if not following or len(site.after) > 1 or following[0].words[0].text != "which":
        return None
    rest = following[0].words[1:]
    if following[0].is_past and not any(word.text == "has" for word in rest[:1]):
        return None
    return next((word for word in main_words(rest)[:1] if word.role is Role.ORDERED), None)


def _step_of_plan(site: Site) -> Word | None:
    """The "will" of "before (surgery), she will need an ECG"."""
    if site.kind is not Kind.INTERVENTION or any(map(_is_past_time, site.clause.words)):
        return None
    leads = [word.text for word in site.before if word.role is Role.REASON]
    if not leads or leads[-1] not in AHEAD or any(clause.is_past for clause in site.clauses):
        return None
    sentence = (word for clause in site.clauses for word in clause.words)
    orders = (
        c.words[1] for c in site.clauses[1:] if c.words[1:] and c.words[1].text in IMPERATIVES
    )
    return next((word for word in sentence if word.role is Role.WILL), next(orders, None))


def _is_past_time(word: Word) -> bool:
    return word.text in PAST_TIMES


def _verbs_after(site: Site) -> list[Word]:
    return [word for word in site.predicate() if word.role is not Role.WILL]


def _plans_object(word: Word, between: list[Word], site: Site) -> bool:
    if word.text == "next":
        return not site.clause.is_past and len(between) < 2 and site.kind is Kind.INTERVENTION
    if word.text == "due":
        return bool(between) and between[0].text in DETERMINERS
    if word.text == "asked to":  # "we were asked to see him"
        return [*between, *site.name][0].text not in _CONSULTING
    if word.text == "not yet":
        return site.kind is Kind.INTERVENTION and not is_in_phrase(between)
    if word.text == "risks":
        return site.kind is Kind.INTERVENTION
    if word.text == "prescribed":
        return site.section in PLAN_SECTIONS
    if word.text == "referred":
        is_history = (
            site.clause.is_past
            and site.section not in PLAN_SECTIONS
            and bool(between)
            and between[0].text != "for"
        )
        if site.kind is Kind.UNKNOWN and between and between[-1].text in ("for", "with"):
            return False
        return not is_history and site.name[-1].text not in _ERRANDS
    if word.text == "ahead of" or word.text.startswith(("in prep", "in antic")):
        return not any(clause.is_past for clause in site.clauses)
    if word.text in ("planned", "scheduled"):
        lead = site.before[: -len(between) - 1][-1:]
        is_adjective = not between or any(earlier.text in DETERMINERS for earlier in lead)
        return not (site.clause.is_past and is_adjective)
    if word.text == "rx":
        is_told = any(w.role is Role.REASON or w.text in PAST_TIMES for w in site.clause.words)
        return word is site.before[0] and not is_told and site.section not in _STORIES
    if word.text in ("suggest", "suggested"):
        return site.kind is Kind.INTERVENTION and len(between) < 3
    if word.text == "listed":
        return any(later.text == "for" for later in between[:2])
    return word.role in (Role.WILL, Role.ORDERED) and word.text not in _ONLY_OF_SUBJECT


def _ordered_subject(site: Site) -> Word | None:
    texts = [word.text for word in site.after[:2]]
    if texts[:1] == ["to"] and not _BEGIN.isdisjoint(texts) and not site.clause.has_verb:
        return site.after[1]  # "tamoxifen to start in May"
    predicate = site.predicate()
    for word in [*predicate[:1], *main_words(predicate)[:1]]:
        if word.text == "pending" and word is predicate[0] and site.clause.has_verb:
            continue  # "remains on heparin pending surgery"
        if word.text == "suggested" and word is predicate[0] and len(predicate) > 1:
            continue  # "the scan suggested cirrhosis"
        if word.text in _FUTURE_VERBS or (word.role is Role.ORDERED and word.text != "referred"):
            return word
    return None


def _is_object(between: list[Word], site: Site) -> bool:
    if any(a.text in ("he", "she") and b.text in PAST_VERBS for a, b in pairwise(between)):
        return False
    item = [word.text for word in last_item(between)]
    if site.kind is Kind.INTERVENTION:
        return item[-2:] != ["response", "to"]
    is_reason = "for" in item[1:] and is_in_phrase(between)
    return not is_reason
