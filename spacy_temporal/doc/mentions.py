"""The two groups of mentions, whether they are the caller's, and how many a note may hold."""

import struct
import zlib
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import srsly
from spacy.tokens import Doc, Span, SpanGroup

from ..reasoning.link import Mention

EVENTS = "events"
TIMES = "times"
_FINGERPRINT = "spacy_temporal_fingerprint"
# A span in spaCy's stored format: id, kb_id, label, two token indices (skipped) and two characters.
_STORED_SPAN = struct.Struct(">QQQ8xll")


class SpanNames(NamedTuple):
    """All that a Span holds besides its place."""

    label: str = ""
    kb_id: str = ""
    id: str = ""

    @classmethod
    def of(cls, span: Span) -> "SpanNames":
        return cls(span.label_, span.kb_id_, span.id_)


def mention_of(span: Span) -> Mention:
    return span.start_char, span.end_char


def span_at(doc: Doc, mention: Mention, names: Iterable[str | int] = ()) -> Span | None:
    """The tokens that the mention touches, or None if it lies outside the Doc."""
    start, end = mention
    if not len(doc) or start < 0:
        return None
    named: tuple[Any, ...] = (*names, 0, 0, 0)
    label, kb_id, span_id = named[:3]
    span = doc.char_span(start, end, label, kb_id, span_id=span_id)
    if span is None and end <= doc[-1].idx + len(doc[-1]):
        span = doc.char_span(start, end, label, kb_id, alignment_mode="expand", span_id=span_id)
    return span if span is not None and len(span) else None


def _stored_spans(group: SpanGroup) -> list[tuple[int, ...]]:
    """Each span's id, kb_id, label and characters, which retokenising leaves as they were."""
    try:
        return [(s.id, s.kb_id, s.label, s.start_char, s.end_char) for s in group]
    except IndexError:
        # spaCy can't make a Span whose old token numbers lie past the end of the Doc.
        return [_STORED_SPAN.unpack(row) for row in srsly.msgpack_loads(group.to_bytes())["spans"]]


def _present_spans(doc: Doc, group: SpanGroup) -> Iterable[Span]:
    """On the Doc's present tokens. Finding them again is slow, and only retokenising needs it."""
    with suppress(IndexError):
        spans = list(group)
        offsets = doc.to_array(["IDX", "LENGTH"]).reshape(-1, 2)
        edges = [(s.start, s.end - 1, s.start_char, s.end_char) for s in spans]
        first, last, start, end = np.array(edges, dtype=np.int64).reshape(-1, 4).T
        if (
            (first <= last).all()
            and (offsets[first, 0] == start).all()
            and (offsets[last].sum(axis=1) == end).all()
        ):
            return spans
    stored = (row for row in _stored_spans(group) if row[3] < row[4])
    return filter(None, (span_at(doc, (a, b), (label, kb, id_)) for id_, kb, label, a, b in stored))


def read_group(doc: Doc, key: str) -> dict[Mention, Span]:
    """A group's distinct, non-empty mentions, in text order."""
    spans: dict[Mention, Span] = {}
    for span in _present_spans(doc, doc.spans[key]) if key in doc.spans else ():
        spans.setdefault((span.start_char, span.end_char), span)
    return {mention: spans[mention] for mention in sorted(spans)}


def _fingerprint(group: SpanGroup) -> int:
    return zlib.crc32(repr(_stored_spans(group)).encode())


def is_callers(doc: Doc, key: str) -> bool:
    """Whether the caller set this group, or has edited ours."""
    return key in doc.spans and doc.spans[key].attrs.get(_FINGERPRINT) != _fingerprint(
        doc.spans[key]
    )


def mark_ours(doc: Doc, key: str) -> None:
    doc.spans[key].attrs[_FINGERPRINT] = _fingerprint(doc.spans[key])


def set_ours(doc: Doc, key: str, spans: Iterable[Span]) -> None:
    doc.spans[key] = list(spans)
    mark_ours(doc, key)


MOST_MENTIONS = 20_000


class NoteTooLargeError(ValueError):
    """Its message holds no note text, so it may be logged."""


def check_mention_count(count: int) -> None:
    if count > MOST_MENTIONS:
        raise NoteTooLargeError(
            f"The note has {count:,} or more events and times, and the limit is "
            f"{MOST_MENTIONS:,}. Split it into separate notes."
        )
