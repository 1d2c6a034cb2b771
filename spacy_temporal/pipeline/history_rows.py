"""The history's mentions and events, as they are stored on a Doc."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from typing import NamedTuple, TypeVar

from spacy.tokens import Doc

from ..doc_text import text_of
from ..history.event import Event, EventMention, Reason, as_plain
from ..reasoning.link import Mention
from ..times.period import Period
from . import storage

_MENTION, _EVENT = "temporal_history_mention", "temporal_history_event"
_BIRTH = storage.row_key("temporal_birth", 0, 0)
_Placed = TypeVar("_Placed", EventMention, Reason)


class MentionRow(NamedTuple):
    """`score` is the chance that it is a mention. The reader adds its status."""

    score: float
    status: str | None = None


def write_mentions(doc: Doc, mentions: Mapping[Mention, MentionRow]) -> None:
    storage.mark_version(doc)
    storage.clear_rows(doc, _MENTION)
    for mention, row in mentions.items():
        doc.user_data[storage.row_key(_MENTION, *mention)] = tuple(row)


def read_mentions(doc: Doc) -> dict[Mention, MentionRow]:
    return {
        (start, end): MentionRow(*row) for start, end, row in sorted(storage.rows(doc, _MENTION))
    }


def write_events(doc: Doc, events: Iterable[Event], birth: Period) -> None:
    """Each under its first mention, with places counted from there, so that spaCy can move it."""
    storage.mark_version(doc)
    storage.clear_rows(doc, _EVENT)
    doc.user_data[_BIRTH] = tuple(map(as_plain, birth))
    for event in events:
        _, start, end, *_ = event.mentions[0]
        doc.user_data[storage.row_key(_EVENT, start, end)] = as_plain(_moved(event, -start))


def has_events(doc: Doc) -> bool:
    """Whether the history's reader has seen this Doc, or the one that it was cut from."""
    return _BIRTH in doc.user_data or bool(storage.rows(doc, _EVENT))


def read_events(doc: Doc) -> Iterator[Event]:
    storage.check_version(doc)
    length = len(text_of(doc))
    for start, end, row in sorted(storage.rows(doc, _EVENT), key=lambda row: row[:2]):
        # A Doc that was cut from a longer one has lost some.
        if start >= 0 and end <= length:
            event = _moved(Event.from_dict(row), start)
            yield replace(event, mentions=tuple(m for m in event.mentions if m.end <= length))


def read_birth(doc: Doc) -> Period:
    return Period(*(day and date.fromisoformat(day) for day in doc.user_data.get(_BIRTH, ())))


def _moved(event: Event, shift: int) -> Event:
    def move(placed: tuple[_Placed, ...]) -> tuple[_Placed, ...]:
        return tuple(
            each
            if each.start is None or each.end is None
            else each._replace(start=each.start + shift, end=each.end + shift)
            for each in placed
        )

    return replace(
        event,
        mentions=move(event.mentions),
        reasons=move(event.reasons),
        conflicts=move(event.conflicts),
    )
