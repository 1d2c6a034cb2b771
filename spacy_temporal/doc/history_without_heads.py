"""The history of a Doc that `history_reader` has not seen, from its mentions' `when`."""

from collections import defaultdict
from collections.abc import Iterator

from spacy.tokens import Doc, Span

from ..history.event import (
    ALLERGY,
    ENCOUNTER,
    MEDICATION,
    NEGATED,
    OBSERVATION,
    OCCURRED,
    PROBLEM,
    PROCEDURE,
    START,
    TEST,
    Event,
    EventMention,
    Reason,
)
from ..history.names import name_event, read_name
from ..history.notes import event_id
from ..models.doc_text import text_of
from ..text.layout import layout_of
from ..times.period import Period
from .mentions import EVENTS, read_group
from .when import When, get_when, grounds_of

# Words in the labels of MACCROBAT, i2b2 and common NER models.
_KINDS_BY_LABEL = {
    MEDICATION: ("medic", "drug", "chemical"),
    TEST: ("diagnostic", "test"),
    PROCEDURE: ("procedure", "treatment"),
    ENCOUNTER: ("clinical_event", "clinical_dept", "encounter"),
    PROBLEM: ("symptom", "dis", "problem", "condition", "history"),
}
# Nothing has measured how often such an event is right.
_UNKNOWN_SCORE = 0.5


def events_from_mentions(doc: Doc, note_id: str) -> Iterator[Event]:
    """Mentions of one name, kind and status are one event, unless their dates differ."""
    text = text_of(doc)
    namesakes: dict[tuple[object, str, str], list[tuple[Period, list[Span]]]] = defaultdict(list)
    for span in read_group(doc, EVENTS).values():
        when = get_when(span) or When()
        kind, status, period = _kind(span), when.status, Period(when.earliest, when.latest)
        if status == NEGATED and kind == MEDICATION and _section(span) == "allergies":
            kind, status, period = ALLERGY, OCCURRED, Period()
        name = read_name(span.text, kind)
        events = namesakes[(name.concept or name.key, name.side), kind, status]
        known, spans = events[-1] if events else (period, [])
        if spans and not known.excludes(period):
            events[-1] = known.within(period), [*spans, span]
        else:
            events.append((period, [span]))
    found = [
        (spans, *key[1:], period) for key, events in namesakes.items() for period, spans in events
    ]
    for spans, kind, status, period in sorted(found, key=lambda event: event[0][0].start_char):
        grounds = list(map(grounds_of, spans))
        cited = {
            time for each in grounds for time in (each.earliest_from, each.latest_from) if time
        }
        amiss = {each.conflict for each in grounds if each.conflict}
        yield Event(
            id=event_id(note_id, spans[0].start_char, spans[0].end_char),
            name=name_event([span.text for span in spans], kind),
            kind=kind,
            status=status,
            start=period,
            score=_UNKNOWN_SCORE,
            mentions=tuple(
                EventMention(note_id, s.start_char, s.end_char, s.text, _section(s)) for s in spans
            ),
            reasons=tuple(
                Reason(START, note_id, a, b, text[a:b], None, *period) for a, b in sorted(cited)
            ),
            conflicts=tuple(
                Reason(START, note_id, a, b, text[a:b], None, None, None) for a, b in sorted(amiss)
            ),
        )


def _section(span: Span) -> str | None:
    return layout_of(text_of(span.doc)).section_at(span.start_char)


def _kind(span: Span) -> str:
    label = span.label_.lower()
    by_label = (kind for kind, words in _KINDS_BY_LABEL.items() if any(w in label for w in words))
    by_name = (kind for kind in (*_KINDS_BY_LABEL,) if read_name(span.text, kind).concept)
    is_minor = "lab" in label or "outcome" in label or "activity" in label
    return next(by_label, None) or next(by_name, OBSERVATION if is_minor else PROBLEM)
