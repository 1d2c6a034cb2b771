"""Whether each event happened to the patient, from the cues and headings around it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..reasoning.link import Mention
from .clauses import LONGEST_SENTENCE, Clause, Word, clauses_of
from .event_kinds import Kind, kind_of
from .family import RELATIVES, family_cue, last_owner
from .grammar import AUXILIARIES, DETERMINERS, IMPERATIVES
from .lexicon import Role
from .negation import negating_cue, refusal_in
from .plans import is_in_plan, plan_cue, was_done
from .possibility import condition_cue, possibility_cue
from .sections import Section, find_sections
from .site import Site
from .tokens import sentences_of

OCCURRED, PLANNED, NEGATED = "occurred", "planned", "negated"
HYPOTHETICAL, FAMILY = "hypothetical", "family"
STATUSES = (OCCURRED, PLANNED, NEGATED, HYPOTHETICAL, FAMILY)


class Status(NamedTuple):
    name: str
    cue: Mention | None = None  # the words or the heading that decided it


def find_statuses(
    text: str, mentions: Sequence[Mention], sections: Sequence[Section] | None = None
) -> list[Status]:
    """Each mention's status, in the order given. `sections` replace the text's own."""
    for start, end in mentions:
        if not 0 <= start < end <= len(text):
            raise ValueError(
                f"The mention ({start}, {end}) is not within the text's {len(text)} characters."
            )
    if not mentions:
        return []
    sections = find_sections(text) if sections is None else sections
    section_starts = [section.start for section in sections]
    sentences = list(_sentences(text, sections, {start for start, _ in mentions}))
    waiting = sorted(set(mentions), reverse=True)
    found: dict[Mention, Status] = {}
    relative = None
    for number, clauses in enumerate(sentences):
        following = sentences[number + 1] if number + 1 < len(sentences) else []
        while waiting and waiting[-1][0] < clauses[-1].words[-1].end:
            mention = waiting.pop()
            index = bisect_right(section_starts, mention[0]) - 1
            inside = index >= 0 and sections[index].heading_end <= mention[0] < sections[index].end
            section = sections[index] if inside else None
            if site := _site(mention, clauses, section):
                found[mention] = _status(site, section, relative, following)
        relative = last_owner(clauses, relative)
    return [found.get(mention, Status(OCCURRED)) for mention in mentions]


def _sentences(text: str, sections: Sequence[Section], starts: set[int]) -> Iterator[list[Clause]]:
    breaks = {edge for section in sections for edge in section[:3]}
    for tokens in sentences_of(text, breaks):
        for first in range(0, len(tokens), LONGEST_SENTENCE):
            yield clauses_of(tokens[first : first + LONGEST_SENTENCE], starts)


def _site(mention: Mention, clauses: list[Clause], section: Section | None) -> Site | None:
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
    return Site(clauses, number, words[:first], name, words[end:], kind, section and section.kind)


def _leads(word: Word) -> bool:
    if word.role not in (Role.NONE, Role.INERT):
        return word.text not in ("non", "absent", "negative", "free", "cannot")
    return (
        word.text in DETERMINERS
        or word.text in AUXILIARIES
        or word.text in IMPERATIVES - {"follow"}
    )


def _status(
    site: Site, section: Section | None, relative: Word | None, following: list[Clause]
) -> Status:
    heading = (section.start, section.heading_end) if section else None
    if cue := condition_cue(site):
        return _cued(HYPOTHETICAL, cue)
    if cue := negating_cue(site):
        return _cued(NEGATED, cue)
    if cue := family_cue(site, relative):
        return _cued(FAMILY, cue)
    if site.section == "family" and not _is_about_patient(site):
        return Status(FAMILY, heading)
    if site.section == "allergies" and site.kind is not Kind.CONDITION and not site.clause.has_verb:
        return Status(NEGATED, heading)
    if cue := possibility_cue(site):
        return _cued(HYPOTHETICAL, cue)
    if site.section == "precautions":
        return Status(HYPOTHETICAL, heading)
    if cue := plan_cue(site):
        if following and (refusal := refusal_in(following[0].words)):
            return _cued(NEGATED, refusal)
        return Status(OCCURRED) if was_done(cue, site, following) else _cued(PLANNED, cue)
    if is_in_plan(site):
        return Status(PLANNED, heading)
    return Status(OCCURRED)


def _cued(name: str, cue: Word) -> Status:
    return Status(name, (cue.start, cue.end))


def _is_about_patient(site: Site) -> bool:
    texts = [word.text for clause in site.clauses for word in clause.words]
    if not RELATIVES.isdisjoint(texts):
        return False
    return ("patient" in texts[:2] and "'s" not in texts[:3]) or not {
        "herself",
        "himself",
        "presents",
        "presented",
    }.isdisjoint(texts)
