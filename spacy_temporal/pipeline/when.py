"""`span._.when`, and the mentions that it rests on."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from ..reasoning.link import Mention
from . import storage
from .corpus_rows import annotated_status, annotated_to_note, attributes_of
from .mentions import mention_of

_WHEN = "temporal_when"
OCCURRED = "occurred"


@dataclass(frozen=True)
class When:
    """Whether and when an event happened.

    status: occurred, planned, negated, hypothetical or family.
    earliest, latest: The first and last day on which it can have started. None where open.
    to_note: Its relation to the note's time, or None where that is not known.
    """

    status: str = OCCURRED
    earliest: date | None = None
    latest: date | None = None
    to_note: str | None = None


class Grounds(NamedTuple):
    """The words behind a `When`. A bound that has no mention here is the note's own date.

    `conflict` is a time of the event whose date contradicts the story.
    """

    status_cue: Mention | None = None
    earliest_from: Mention | None = None
    latest_from: Mention | None = None
    conflict: Mention | None = None


def get_when(span: Span) -> When | None:
    """None unless `temporal_dates` has dated this event, or its corpus has described it."""
    if row := _row(span):
        status, earliest, latest, to_note = row[:4]
        return When(status, _date(earliest), _date(latest), to_note)
    attributes = attributes_of(span.doc, mention_of(span))
    status, to_note = annotated_status(attributes), annotated_to_note(attributes)
    return When(status or OCCURRED, to_note=to_note) if status or to_note else None


def grounds_of(span: Span) -> Grounds:
    row, start = _row(span), span.start_char
    if not row:
        return Grounds()
    mentions = [cited and (start + cited[0], start + cited[1]) for cited in row[4]]
    # A Doc that was cut from a longer one may have lost them.
    length = span.doc[-1].idx + len(span.doc[-1])
    return Grounds(*(m if m and m[0] >= 0 and m[1] <= length else None for m in mentions))


def write_whens(doc: Doc, whens: Mapping[Mention, tuple[When, Grounds]]) -> None:
    storage.mark_version(doc)
    storage.clear_rows(doc, _WHEN)
    for (start, end), (when, grounds) in whens.items():
        earliest, latest = (day and day.isoformat() for day in (when.earliest, when.latest))
        cited = tuple(m and (m[0] - start, m[1] - start) for m in grounds)
        row = (when.status, earliest, latest, when.to_note, cited)
        doc.user_data[storage.row_key(_WHEN, start, end)] = row


def _row(span: Span) -> Any:
    storage.check_version(span.doc)
    return span.doc.user_data.get(storage.row_key(_WHEN, *mention_of(span)))


def _date(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None
