"""The events' statuses: the text's cues and the history's reading, overruled by a host's flags."""

from collections.abc import Mapping

from spacy.tokens import Doc, Span

from ..cues.status import FAMILY, HYPOTHETICAL, NEGATED, OCCURRED, PLANNED, Status, find_statuses
from ..doc_text import text_of
from ..reasoning.link import Mention
from ..text.lines import with_own_lines
from .as_read import AsRead, status_as_read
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


def statuses_of(doc: Doc, readings: Mapping[Mention, AsRead]) -> dict[Mention, Status]:
    """The status of each mention in `doc.spans["events"]`."""
    events = read_group(doc, EVENTS)
    statuses = find_statuses(with_own_lines(text_of(doc)), list(events), _hosts_sections(events))
    return {
        mention: _with_flags(
            status_as_read(status, readings[mention]) if mention in readings else status, span
        )
        for (mention, span), status in zip(events.items(), statuses, strict=True)
    }


def _hosts_sections(events: dict[Mention, Span]) -> dict[Mention, str]:
    if not Span.has_extension("section_category"):
        return {}
    categories = {mention: str(span._.section_category) for mention, span in events.items()}
    return {
        mention: _SECTION_KINDS[category]
        for mention, category in categories.items()
        if category in _SECTION_KINDS
    }


def _with_flags(status: Status, span: Span) -> Status:
    flagged = flagged_status(status.name, span)
    return status if flagged == status.name else Status(flagged)


def flagged_status(ours: str, span: Span) -> str:
    answers = {name: _answer(span, flags) for name, flags in _FLAGS.items()}
    if answers.get(ours):
        return ours
    for name, answer in answers.items():
        # Hosts call plans and allergies hypothetical, having no better flag for them.
        if answer and not (name == HYPOTHETICAL and ours in (PLANNED, NEGATED)):
            return name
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
