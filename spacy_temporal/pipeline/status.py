"""The events' statuses: the text's cues, overruled by the flags that a host has set."""

from typing import Any

from spacy.tokens import Doc, Span

from ..cues.sections import Section, find_sections
from ..cues.status import FAMILY, HYPOTHETICAL, NEGATED, OCCURRED, PLANNED, Status, find_statuses
from ..reasoning.link import Mention
from .mentions import EVENTS, read_group

# The Span extensions of medspaCy, negspacy and EDS-NLP. The first status that is flagged wins.
_FLAGS = {
    NEGATED: ("is_negated", "negex", "negation"),
    FAMILY: ("is_family", "family"),
    HYPOTHETICAL: ("is_hypothetical", "hypothesis"),
}
# medspaCy's categories that bear on a status.
_SECTION_KINDS = {
    "family_history": "family",
    "allergy": "allergies",
    "allergies": "allergies",
    "observation_and_plan": "assessment_and_plan",
    "patient_instructions": "plan",
}


def statuses_of(doc: Doc) -> dict[Mention, Status]:
    """The status of each mention in `doc.spans["events"]`."""
    events, text = read_group(doc, EVENTS), doc.text
    statuses = find_statuses(text, list(events), _sections(text, events))
    return {
        mention: _with_flags(status, span)
        for (mention, span), status in zip(events.items(), statuses, strict=True)
    }


def _sections(text: str, events: dict[Mention, Span]) -> list[Section]:
    return find_sections(text)


def _with_flags(status: Status, span: Span) -> Status:
    answers = {name: _answer(span, flags) for name, flags in _FLAGS.items()}
    if answers.get(status.name):
        return status
    for name, answer in answers.items():
        # Hosts have no flag for a plan, and call it hypothetical.
        if answer and (name, status.name) != (HYPOTHETICAL, PLANNED):
            return Status(name)
    return Status(OCCURRED) if answers.get(status.name) is False else status


def _answer(span: Span, flags: tuple[str, ...]) -> bool | None:
    """What the host says, or None if all that the span has is a default."""
    answers = [_flag(span, flag) for flag in flags if Span.has_extension(flag)]
    return max((answer for answer in answers if isinstance(answer, bool)), default=None)


def _flag(span: Span, flag: str) -> Any:
    default, _, getter, _ = Span.get_extension(flag)
    value = span._.get(flag)
    return None if value is default or (getter and not value) else value
