"""The Span extensions in which medspaCy, negspacy and EDS-NLP qualify an event."""

from collections.abc import Mapping
from typing import Any

from spacy.tokens import Span

from ..history.event import FAMILY, HYPOTHETICAL, NEGATED, OCCURRED, PLANNED
from ..reasoning.link import Mention

# The first status that is flagged wins.
_FLAGS = {
    NEGATED: ("is_negated", "negex", "negation"),
    FAMILY: ("is_family", "family"),
    HYPOTHETICAL: ("is_hypothetical", "hypothesis"),
}
_HISTORICAL = ("is_historical", "history")
# medspaCy's categories that bear on a status, by our names for them.
_SECTIONS = {
    "family_history": "family",
    "allergy": "allergies",
    "allergies": "allergies",
    "observation_and_plan": "assessment_and_plan",
    "patient_instructions": "plan",
}


def hosts_sections(events: Mapping[Mention, Span]) -> dict[Mention, str]:
    return {mention: section for mention, span in events.items() if (section := _section(span))}


def _section(span: Span) -> str | None:
    has_sections = Span.has_extension("section_category")
    return _SECTIONS.get(str(span._.section_category)) if has_sections else None


def historical(events: Mapping[Mention, Span]) -> set[Mention]:
    flags = list(filter(Span.has_extension, _HISTORICAL))
    return {m for flag in flags for m, span in events.items() if span._.get(flag) is True}


def all_flags(events: Mapping[Mention, Span]) -> list[Any]:
    """All that the host says of the events' statuses, to tell whether it has changed."""
    names = [name for flags in _FLAGS.values() for name in flags if Span.has_extension(name)]
    flags = (_answer(span, (name,)) for name in names for span in events.values())
    return [*flags, hosts_sections(events)]


def flagged_status(ours: str, span: Span) -> str:
    answers = {name: _answer(span, flags) for name, flags in _FLAGS.items()}
    if answers.get(ours):
        return ours
    for name, answer in answers.items():
        # Hosts call plans and allergies hypothetical, having no better flag for them.
        if answer and not (name == HYPOTHETICAL and ours in (PLANNED, NEGATED)):
            return name
    if ours == OCCURRED and _section(span) == FAMILY:
        return FAMILY
    return OCCURRED if answers.get(ours) is False else ours


def _answer(span: Span, flags: tuple[str, ...]) -> bool | None:
    """What the host says, or None if all that the span has is a default."""
    answers = []
    for flag in flags:
        if Span.has_extension(flag):
            value = span._.get(flag)
            # medspaCy and negspacy default to False and only ever store True.
            is_stored = ("._.", flag, span.start_char, span.end_char) in span.doc.user_data
            if value is True or (value is False and is_stored):
                answers.append(value)
    return max(answers, default=None)
