"""Events and times from what a host pipeline has found."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from ..doc.mentions import read_group

AUTO, ENTS, MODEL = "auto", "ents", "model"
_TIME_LABELS = frozenset(
    {"DATE", "DATES", "TIME", "DATETIME", "DURATION", "FREQUENCY", "SET", "TIMEX", "TIMEX3"}
)
# People, places, numbers and attributes of other events, in the label sets of common NER models.
_NOT_EVENTS = frozenset(
    {"PERSON", "PER", "PATIENT", "DOCTOR", "NAME", "NORP", "AGE", "SEX", "GENDER", "LANGUAGE"}
    | {"ORG", "ORGANIZATION", "HOSPITAL", "GPE", "LOC", "LOCATION", "FAC", "LAW", "WORK_OF_ART"}
    | {"ADDRESS", "CITY", "STATE", "COUNTRY", "ZIP", "PHONE", "EMAIL", "ID"}
    | {"CARDINAL", "ORDINAL", "QUANTITY", "PERCENT", "MONEY"}
    | {"DOSAGE", "DOSE", "STRENGTH", "ROUTE", "FORM", "UNIT", "ANATOMY", "BODY_PART", "BODYPART"}
)


class HostMentions(NamedTuple):
    events: list[Span] | None  # None where the pipeline is to find its own
    times: list[Span]


def is_matcher(component: object) -> bool:
    """Whether it is medspaCy's target matcher or its QuickUMLS."""
    return hasattr(component, "result_type") and hasattr(component, "span_group_name")


def matchers_source(doc: Doc, matchers: Iterable[Any]) -> str:
    """Where medspaCy's matchers put their finds. They leave no trace on a note that has none."""
    for matcher in matchers:
        if getattr(matcher, "rules", True):
            if matcher.result_type == ENTS:
                return ENTS
            if matcher.span_group_name in doc.spans and not doc.ents:
                return str(matcher.span_group_name)
    return AUTO


def host_mentions(doc: Doc, source: str, labels: Collection[str] | None) -> HostMentions:
    # An NER that ran and found nothing has still given its answer.
    if source == MODEL or (source == AUTO and not doc.has_annotation("ENT_IOB")):
        return HostMentions(None, [])
    if source in (AUTO, ENTS):
        spans = list(doc.ents)
    elif source in doc.spans:
        spans = list(read_group(doc, source).values())
    else:
        raise ValueError(
            f'The "temporal" component takes its events from doc.spans["{source}"], which is not '
            f'set. The Doc has: {", ".join(doc.spans) or "no groups"}. Add "temporal" after the '
            "component that sets it."
        )
    events, times = [], []
    for span in spans:
        label = span.label_.upper()
        if label in _TIME_LABELS:
            times.append(span)
        elif label not in _NOT_EVENTS if labels is None else span.label_ in labels:
            events.append(span)
    return HostMentions(events, times)
