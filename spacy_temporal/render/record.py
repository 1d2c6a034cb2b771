"""A note's results as one line of JSON. docs/formats.md describes it."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from datetime import date
from typing import Any

from spacy.tokens import Doc, Span

from ..doc.mentions import mention_of
from ..doc.timeline import TimelineStep
from ..doc.when import grounds_of
from .mention_table import MentionTable

FORMAT_VERSION = 1


def render_json(doc: Doc, note_id: str, columns: Mapping[str, str | None] | None = None) -> str:
    """`columns` are those carried along from the note's table."""
    outline = MentionTable(doc)
    ids = outline.time_ids | outline.event_ids
    record = {
        "format_version": FORMAT_VERSION,
        "id": note_id,
        "document_time": outline.document_time,
        "events": [_event(outline, span) for span in outline.events.values()],
        "times": [_time(outline, span) for span in outline.times.values()],
        "links": [
            {
                "source": ids[mention_of(link.source)],
                "target": ids[mention_of(link.target)],
                "label": link.label,
                "score": round(link.score, 4),
                "origin": link.origin,
            }
            for link in doc._.tlinks
        ],
        "timeline": _steps(outline),
        "unplaced": _event_ids(outline, outline.timeline.unplaced),
        "apart": _event_ids(outline, outline.timeline.apart),
    }
    if columns:
        record["columns"] = columns
    return json.dumps(record, default=_iso) + "\n"


def _iso(day: date) -> str:
    return day.isoformat()


def _event_ids(outline: MentionTable, events: Iterable[Span]) -> list[str]:
    return [outline.event_ids[mention_of(span)] for span in events]


def _steps(outline: MentionTable) -> list[dict[str, Any]]:
    places = {mention_of(row.events[0]): row.place for row in outline.steps}

    def describe(step: TimelineStep) -> dict[str, Any]:
        place = places[mention_of(step.events[0])] if step.events else None
        return {
            "id": place.label if place else None,
            "events": _event_ids(outline, step.events),
            "times": [outline.time_ids[mention_of(span)] for span in step.times],
            "earliest": step.earliest,
            "latest": step.latest,
            "after": outline.labels_before(place) if place else [],
        }

    return [describe(step) for step in outline.timeline]


def _mention(span: Span, mention_id: str) -> dict[str, Any]:
    start, end = mention_of(span)
    return {"id": mention_id, "text": span.text, "start": start, "end": end, "label": span.label_}


def _event(outline: MentionTable, span: Span) -> dict[str, Any]:
    mention, conflict = mention_of(span), grounds_of(span).conflict
    flag = {"conflict": outline.time_ids.get(conflict) if conflict else None}
    flag |= {"kb_id": span.kb_id_ or None, "pattern_id": span.id_ or None}
    return _mention(span, outline.event_ids[mention]) | asdict(outline.whens[mention]) | flag


def _time(outline: MentionTable, span: Span) -> dict[str, Any]:
    timex = asdict(span._.timex) if span._.timex else {}
    # These are the dating's working figures, and may be infinite.
    timex.pop("bounds", None)
    return _mention(span, outline.time_ids[mention_of(span)]) | timex
