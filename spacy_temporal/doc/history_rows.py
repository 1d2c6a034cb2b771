"""The history's mentions and events, as they are stored on a Doc."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import Any

from spacy.tokens import Doc

from ..history.event import Event, EventMention, Reason
from ..history.notes import event_id
from ..models.doc_text import text_of
from ..reasoning.link import Mention
from ..times.period import Period
from . import storage

_MENTION, _EVENT = "temporal_history_mention", "temporal_history_event"
_BIRTH = storage.row_key("temporal_birth", 0, 0)


def write_mentions(doc: Doc, scores: Mapping[Mention, float]) -> None:
    """Each with the chance that it is a mention."""
    storage.write_rows(doc, _MENTION, {mention: (score,) for mention, score in scores.items()})


def read_mentions(doc: Doc) -> dict[Mention, float]:
    return {(start, end): row[0] for start, end, row in sorted(storage.rows(doc, _MENTION))}


def write_events(doc: Doc, events: Iterable[Event], birth: Period) -> None:
    """Each under its first mention, with places counted from there, so that spaCy can move it."""
    storage.mark_version(doc)
    storage.clear_rows(doc, _EVENT)
    doc.user_data[_BIRTH] = _written(birth)
    for event in events:
        _, start, end, *_ = event.mentions[0]
        doc.user_data[storage.row_key(_EVENT, start, end)] = (
            *(event.name, event.kind, event.status, event.suspected),
            *(_written(event.start), _written(event.end), event.ongoing, event.score, event.origin),
            [(m.start - start, m.end - start, *m[3:]) for m in event.mentions],
            *([_reason_row(each, -start) for each in r] for r in (event.reasons, event.conflicts)),
        )


def has_events(doc: Doc) -> bool:
    """Whether the history's reader has seen this Doc, or the one that it was cut from."""
    return _BIRTH in doc.user_data or bool(storage.rows(doc, _EVENT))


def read_events(doc: Doc, note_id: str = "") -> Iterator[Event]:
    storage.check_version(doc)
    length = len(text_of(doc))
    for first, last, row in sorted(storage.rows(doc, _EVENT), key=lambda row: row[:2]):
        # A Doc that was cut from a longer one has lost some.
        if first < 0 or last > length:
            continue
        name, kind, status, suspected, start, end, ongoing, score, origin, places, *cited = row
        mentions = (EventMention(note_id, first + a, first + b, *rest) for a, b, *rest in places)
        reasons, conflicts = (tuple(_reason(r, first, note_id) for r in each) for each in cited)
        yield Event(
            event_id(note_id, first, last),
            name,
            kind,
            status,
            suspected,
            _period(start),
            _period(end),
            ongoing,
            score,
            origin,
            mentions=tuple(mention for mention in mentions if mention.end <= length),
            reasons=reasons,
            conflicts=conflicts,
        )


def read_birth(doc: Doc) -> Period:
    return _period(doc.user_data.get(_BIRTH, ()))


def _written(days: Iterable[date | None]) -> tuple[str | None, ...]:
    return tuple(day.isoformat() if day else None for day in days)


def _days(written: Iterable[str | None]) -> list[date | None]:
    return [date.fromisoformat(day) if day else None for day in written]


def _period(written: Iterable[str | None]) -> Period:
    return Period(*_days(written))


def _moved(place: int | None, shift: int) -> int | None:
    return None if place is None else place + shift


def _reason_row(reason: Reason, shift: int) -> tuple[Any, ...]:
    side, _, start, end, text, anchor, *_ = reason
    days = _written((*reason.period, reason.anchor_day))
    return side, _moved(start, shift), _moved(end, shift), text, anchor, days


def _reason(row: Any, shift: int, note_id: str) -> Reason:
    side, start, end, text, anchor, days = row
    start, end = _moved(start, shift), _moved(end, shift)
    return Reason(side, note_id, start, end, text, anchor, *_days(days))
