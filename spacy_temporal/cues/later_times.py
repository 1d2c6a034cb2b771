"""Plans that only a time to come marks."""

from itertools import pairwise

from .clauses import Word
from .event_kinds import Kind, is_procedure
from .grammar import (
    WEEKDAYS,
)
from .lexicon import Role
from .phrases import words
from .site import Site, is_date

APPOINTED = words("starts begins commences appointment having undergoes sees seeing starting")
_MORNING = ("morning", " am", "a.m.", "mane")


def later_time(site: Site) -> Word | None:
    if site.clause.is_past:
        near = [
            word for word in site.after[:4] if word.role is Role.LATER and word.text != "tonight"
        ]
        is_visit = site.name[-1].text in ("up", "f/u", "appointment", "review", "clinic")
        return near[0] if near and (is_visit or near[0].text.split()[0] != "in") else None
    is_purpose = any(word.text == "for" for word in site.before[-2:])
    if not is_purpose and any(word.role is Role.REASON for word in site.before[1:]):
        return None
    clause = site.clause.words
    # "Radiotherapy starts on Monday": the present tense with a day is a plan.
    if any(word.text in APPOINTED for word in clause) and site.clause.has_verb:
        for first, second in pairwise(clause):
            if (first.text == "on" and is_date(second)) or (
                first.text == "this" and second.text in WEEKDAYS
            ):
                return second
    if not site.clause.has_verb and _is_due(site):
        return site.after[0]
    if site.kind is Kind.UNKNOWN and site.after and site.after[0].text == ",":
        return None
    later = next((word for word in clause if word.role is Role.LATER), None)
    # "Metformin 1 g in the morning" is a habit, and "EGD in the morning" a plan.
    if (
        later
        and later.text.endswith(_MORNING)
        and (site.clause.has_verb or not is_procedure(site.name[-1].text))
    ):
        return None
    return later


def _is_due(site: Site) -> bool:
    """True of "clinic 6/52" and "bloods 3/7"."""
    name = site.name[-1].text
    is_named = is_procedure(name) or name in ("clinic", "check", "appointment", "xr")
    return (
        is_named
        and name != "discharge"
        and len(site.after) == 1
        and site.after[0].text.endswith(("/52", "/7"))
    )


def postponed(site: Site) -> Word | None:
    """The "until" of "(surgery) cannot go ahead until he is well"."""
    if "until" not in site.marks or site.clause.is_past or "could" in site.marks:
        return None
    if not any(word.role in (Role.NOT, Role.REFUSED) for word in site.clause.words):
        return None
    following = [clause.words[0] for clause in site.clauses[site.number + 1 : site.number + 2]]
    return next((word for word in site.after + following if word.text == "until"), None)
