"""A note's results as one line of JSON. docs/formats.md describes it."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from spacy.tokens import Doc, Span

from ..pipeline.mentions import EVENTS, TIMES, mention_of, read_group
from ..pipeline.timegraph import linked_spans
from ..reasoning.link import Mention

FORMAT_VERSION = 1


def render_json(doc: Doc, note_id: str) -> str:
    times = read_group(doc, TIMES)
    linked = {mention: span for mention, span in linked_spans(doc).items() if mention not in times}
    events = linked | read_group(doc, EVENTS)
    event_ids, time_ids = _number(events, "E"), _number(times, "T")
    ids = time_ids | event_ids
    timeline, document_time = doc._.timeline, doc._.document_time
    record = {
        "format_version": FORMAT_VERSION,
        "id": note_id,
        "document_time": document_time.isoformat() if document_time else None,
        "events": [_mention(events[m], event_id) for m, event_id in event_ids.items()],
        "times": [
            _mention(times[m], time_id) | _timex(times[m]) for m, time_id in time_ids.items()
        ],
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
        "timeline": [
            {
                "events": [event_ids[mention_of(span)] for span in step.events],
                "times": [time_ids[mention_of(span)] for span in step.times],
            }
            for step in timeline
        ],
        "unplaced": [event_ids[mention_of(span)] for span in timeline.unplaced],
    }
    return json.dumps(record) + "\n"


def _number(mentions: Iterable[Mention], prefix: str) -> dict[Mention, str]:
    return {mention: f"{prefix}{n}" for n, mention in enumerate(sorted(mentions), start=1)}


def _mention(span: Span, mention_id: str) -> dict[str, Any]:
    start, end = mention_of(span)
    return {"id": mention_id, "text": span.text, "start": start, "end": end, "label": span.label_}


def _timex(span: Span) -> dict[str, Any]:
    return asdict(span._.timex) if span._.timex else {}
