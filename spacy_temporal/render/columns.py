"""The columns of the event and link tables. docs/formats.md describes them."""

from collections.abc import Sequence
from datetime import date, datetime

Cell = str | int | float | date | None
EVENTS, LINKS = "events", "links"
# After `note_id`, which comes first in both.
COLUMNS: dict[str, dict[str, type]] = {
    EVENTS: {
        "document_time": datetime,
        **{"event_id": str, "text": str, "start": int, "end": int, "label": str},
        **{"status": str, "earliest": date, "latest": date, "to_note": str},
        **dict.fromkeys(
            ("step", "after", "times", "conflict", "sentence", "kb_id", "pattern_id"), str
        ),
    },
    LINKS: {
        **{"source_id": str, "label": str, "target_id": str, "score": float, "origin": str},
        **{"source_text": str, "source_start": int, "source_end": int},
        **{"target_text": str, "target_start": int, "target_end": int},
    },
}


def carried_names(names: Sequence[str]) -> list[str]:
    """What the input's columns are called beside ours. SQL tells no names apart by case."""
    taken, carried = {"note_id", "error", *COLUMNS[EVENTS], *COLUMNS[LINKS]}, []
    for name in names:
        while name.lower() in taken:
            name = f"input_{name}"
        taken.add(name.lower())
        carried.append(name)
    return carried
