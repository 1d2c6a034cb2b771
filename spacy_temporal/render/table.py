"""A note's timeline as a table for the terminal."""

import textwrap
from collections.abc import Iterable
from itertools import zip_longest

from spacy.tokens import Doc, Span

_STEP_WIDTH = 4
_NARROWEST = 60
_CAVEAT = "Events are listed as mentioned: some may be denied, planned or a relative's."


def render_table(doc: Doc, note_id: str, *, width: int = 100) -> str:
    timeline, document_time = doc._.timeline, doc._.document_time
    dated = f"note dated {document_time.isoformat()[:10]}" if document_time else "no note date"
    lines = [f"{_printable(note_id)} ({dated})", ""]
    rows = [
        (str(number), _distinct(map(_describe_time, step.times)), _list_events(step.events))
        for number, step in enumerate(timeline, start=1)
    ]
    if timeline.unplaced:
        rows.append(("?", ["order unknown"], _list_events(timeline.unplaced)))
    if not rows:
        return "\n".join([*lines, "No events found.", "", ""])
    room = max(width, _NARROWEST) - _STEP_WIDTH - 4
    longest_time = max(len(time) for _, times, _ in rows for time in ["When", *times])
    when_width = min(longest_time, room * 2 // 5)
    widths = (_STEP_WIDTH, when_width, room - when_width)
    rule = ("-" * widths[0], ["-" * widths[1]], "-" * widths[2])
    for step, times, events in [("Step", ["When"], "Events"), rule, *rows]:
        when = [line for time in times for line in _wrap(time, widths[1], indent="  ")]
        for cells in zip_longest([step], when, _wrap(events, widths[2]), fillvalue=""):
            lines.append(f"{cells[0]:>{widths[0]}}  {cells[1]:<{widths[1]}}  {cells[2]}".rstrip())
    return "\n".join([*lines, "", *_wrap(_CAVEAT, max(width, _NARROWEST)), "", ""])


def _wrap(text: str, width: int, indent: str = "") -> list[str]:
    return textwrap.wrap(text, width, subsequent_indent=indent, break_on_hyphens=False)


def _printable(text: str) -> str:
    """One line without control characters, which a terminal would obey."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _distinct(texts: Iterable[str]) -> list[str]:
    first_spellings: dict[str, str] = {}
    for text in texts:
        first_spellings.setdefault(text.casefold(), text)
    return list(first_spellings.values())


def _list_events(events: Iterable[Span]) -> str:
    return "; ".join(_distinct(_printable(event.text) for event in events))


def _describe_time(span: Span) -> str:
    text, timex = _printable(span.text), span._.timex
    # "P3D" tells a reader nothing that "three days" does not.
    if timex is None or timex.type not in ("DATE", "TIME") or timex.value in (None, text):
        return text
    value = f"{timex.value} to {timex.end_value}" if timex.end_value else timex.value
    return f"{text} ({value.removeprefix('T')})"
