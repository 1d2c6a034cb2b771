"""Whether each event happened to the patient, from the cues and headings around it."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..reasoning.link import Mention
from ..text.sections import Section, find_sections
from .clauses import LONGEST_SENTENCE, Clause, Word, clauses_of
from .event_kinds import Kind
from .family import family_cue, is_about_patient
from .lead_ins import with_lead_ins
from .negation import negating_cue
from .orders import PLAN_SECTIONS, is_bare_order, is_in_plan
from .outcomes import RESULTS, later_refusal, was_done
from .plans import plan_cue
from .possibility import condition_cue, possibility_cue
from .site import Site, marks_of, site_of
from .tokens import Token, sentences_of

OCCURRED, PLANNED, NEGATED = "occurred", "planned", "negated"
HYPOTHETICAL, FAMILY = "hypothetical", "family"
STATUSES = (OCCURRED, PLANNED, NEGATED, HYPOTHETICAL, FAMILY)


_TELLING_SECTIONS = ("family", "allergies", "precautions", *PLAN_SECTIONS)


class Status(NamedTuple):
    name: str
    cue: Mention | None = None  # the words or the heading that decided it


def find_statuses(
    text: str, mentions: Sequence[Mention], section_kinds: Mapping[Mention, str] | None = None
) -> list[Status]:
    """Each mention's status, in the order given.

    `section_kinds` gives the kind of section for mentions whose heading we may not know.
    """
    for start, end in mentions:
        if not 0 <= start < end <= len(text):
            raise ValueError(
                f"The mention ({start}, {end}) is empty, or outside the text's "
                f"{len(text)} characters."
            )
    if not mentions:
        return []
    sections, tokens = _read_layout(text)
    sentences = list(_sentences(tokens, {start for start, _ in mentions}))
    waiting = sorted(set(mentions), reverse=True)
    sites, found = {}, {}
    for number, clauses in enumerate(sentences):
        previous = sentences[number - 1] if number else []
        following = sentences[number + 1] if number + 1 < len(sentences) else []
        marks = marks_of(clauses)
        while waiting and waiting[-1][0] < clauses[-1].words[-1].end:
            mention = waiting.pop()
            kind, heading = _section_at(mention[0], sections)
            if section_kinds and mention in section_kinds and kind not in _TELLING_SECTIONS:
                kind, heading = section_kinds[mention], None
            if site := site_of(mention, clauses, marks, kind):
                sites[mention] = site
                found[mention] = _status(site, heading, previous, following)
    _continue_plans(text, sites, found)
    _agree(sites, found)
    return [found.get(mention, Status(OCCURRED)) for mention in mentions]


def _section_at(position: int, sections: list[Section]) -> tuple[str | None, Mention | None]:
    index = bisect_right(sections, position, key=lambda section: section.start) - 1
    if index < 0 or not sections[index].heading_end <= position < sections[index].end:
        return None, None
    return sections[index].kind, (sections[index].start, sections[index].heading_end)


def _continue_plans(text: str, sites: dict[Mention, Site], found: dict[Mention, Status]) -> None:
    """Terse notes list a plan without a heading: "Start heparin. CT head, then LP"."""
    for earlier, mention in pairwise(sites):
        site, plan = sites[mention], found[earlier]
        if plan.name != PLANNED or found[mention].name != OCCURRED:
            continue
        is_new_line = "\n" in text[earlier[1] : mention[0]]
        if not is_new_line and site.section == sites[earlier].section and is_bare_order(site):
            found[mention] = plan


def _agree(sites: dict[Mention, Site], found: dict[Mention, Status]) -> None:
    """A plan that is named again is still a plan, unless it is then told as done."""
    plans: dict[str, Mention] = {}
    for mention, site in sites.items():
        name = site.name[-1].text
        if site.kind is not Kind.INTERVENTION:
            continue
        if found[mention].name == PLANNED:
            plans[name] = mention
        elif found[mention].name == OCCURRED and name in plans:
            plan = plans[name]
            if site.clause.is_past and any(word.text in RESULTS for word in site.clause.words):
                if sites[plans.pop(name)].clause.is_past:
                    found[plan] = Status(OCCURRED)
            elif _refers_back(site):
                found[mention] = found[plan]


def _refers_back(site: Site) -> bool:
    is_definite = bool(site.before) and site.before[-1].text in ("the", "this")
    return is_definite and (site.section in PLAN_SECTIONS or not site.clause.is_past)


# The history's mentions and the events are asked for in turn.
@lru_cache(maxsize=4)
def _read_layout(text: str) -> tuple[list[Section], list[list[Token]]]:
    sections = find_sections(text)
    breaks = {edge for section in sections for edge in section[:3]}
    headings = {section.start for section in sections}
    return sections, list(with_lead_ins(text, sentences_of(text, breaks), headings))


def _sentences(sentences: list[list[Token]], starts: set[int]) -> Iterator[list[Clause]]:
    for tokens in sentences:
        for first in range(0, len(tokens), LONGEST_SENTENCE):
            yield clauses_of(tokens[first : first + LONGEST_SENTENCE], starts)


def _status(
    site: Site, heading: Mention | None, previous: list[Clause], following: list[Clause]
) -> Status:
    if cue := condition_cue(site):
        return _cued(HYPOTHETICAL, cue)
    if cue := negating_cue(site) or later_refusal(site, following):
        return _cued(NEGATED, cue)
    if cue := family_cue(site, previous):
        return _cued(FAMILY, cue)
    if site.section == "family" and not is_about_patient(site, previous):
        return Status(FAMILY, heading)
    if site.section == "allergies" and site.kind is not Kind.CONDITION and not site.clause.has_verb:
        return Status(NEGATED, heading)
    if cue := possibility_cue(site):
        return _cued(HYPOTHETICAL, cue)
    if site.section == "precautions":
        return Status(HYPOTHETICAL, heading)
    if cue := plan_cue(site):
        return Status(OCCURRED) if was_done(cue, site, following) else _cued(PLANNED, cue)
    if is_in_plan(site):
        return Status(PLANNED, heading)
    return Status(OCCURRED)


def _cued(name: str, cue: Word) -> Status:
    return Status(name, (cue.start, cue.end))
