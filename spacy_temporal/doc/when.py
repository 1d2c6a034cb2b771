"""`span._.when`, and the mentions that it rests on."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from ..history.event import OCCURRED
from ..history.reading import STATUSES
from ..reasoning.link import Mention
from . import storage
from .corpus_rows import annotated_status, annotated_to_note, attributes_of
from .mentions import mention_of

_WHEN, _SET = "temporal_when", "temporal_set_when"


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

    earliest_from: Mention | None = None
    latest_from: Mention | None = None
    conflict: Mention | None = None


def get_when(span: Span) -> When | None:
    """None unless `temporal_dates` has dated this event, or its corpus has described it."""
    if row := _row(span):
        return _when(row)
    attributes = attributes_of(span.doc, mention_of(span))
    status, to_note = annotated_status(attributes), annotated_to_note(attributes)
    return When(status or OCCURRED, to_note=to_note) if status or to_note else None


def set_when(span: Span, value: When | Mapping[str, Any] | None) -> None:
    """Set a status and, if either is given, the dates. None gives the event back to the model."""
    mention, key = mention_of(span), storage.row_key(_SET, *mention_of(span))
    if value is None:
        span.doc.user_data.pop(key, None)
        return
    fields = asdict(value) if isinstance(value, When) else dict(value)
    status = fields.pop("status", (get_when(span) or When()).status)
    days = [
        str(day) if (day := fields.pop(name, None)) else None for name in ("earliest", "latest")
    ]
    row = (status, *days, fields.pop("to_note", None))
    when = _when(row)
    if fields or status not in STATUSES or (when.earliest or date.min) > (when.latest or date.max):
        raise ValueError(
            f"span._.when takes a status ({', '.join(STATUSES)}), and the earliest and the latest "
            "day of the start, in that order of time."
        )
    storage.mark_version(span.doc)
    span.doc.user_data[key] = row
    span.doc.user_data[storage.row_key(_WHEN, *mention)] = (*row, (None, *Grounds()))


def set_whens(doc: Doc) -> dict[Mention, When]:
    """Those that the caller has set."""
    return {(start, end): _when(row) for start, end, row in storage.rows(doc, _SET)}


def _when(row: Any) -> When:
    status, earliest, latest, to_note = row[:4]
    return When(status, _date(earliest), _date(latest), to_note)


def grounds_of(span: Span) -> Grounds:
    row, start = _row(span), span.start_char
    if not row:
        return Grounds()
    mentions = [cited and (start + cited[0], start + cited[1]) for cited in row[4][1:]]
    # A Doc that was cut from a longer one may have lost them.
    length = span.doc[-1].idx + len(span.doc[-1])
    return Grounds(*(m if m and m[0] >= 0 and m[1] <= length else None for m in mentions))


def write_whens(doc: Doc, whens: Mapping[Mention, tuple[When, Grounds]]) -> None:
    storage.mark_version(doc)
    storage.clear_rows(doc, _WHEN)
    kept = dict(whens)
    for mention, given in set_whens(doc).items():
        when, grounds = kept.get(mention, (given, Grounds()))
        is_dated = given.earliest or given.latest
        kept[mention] = (
            (given, Grounds()) if is_dated else (replace(when, status=given.status), grounds)
        )
    for (start, end), (when, grounds) in kept.items():
        earliest, latest = (day and day.isoformat() for day in (when.earliest, when.latest))
        # The format has a place first for the words behind the status, which a model can't give.
        cited = (None, *(m and (m[0] - start, m[1] - start) for m in grounds))
        row = (when.status, earliest, latest, when.to_note, cited)
        doc.user_data[storage.row_key(_WHEN, start, end)] = row


def _row(span: Span) -> Any:
    storage.check_version(span.doc)
    return span.doc.user_data.get(storage.row_key(_WHEN, *mention_of(span)))


def _date(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None
