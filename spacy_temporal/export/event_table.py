"""A history as one row for each event. docs/history.md describes the columns."""

from collections.abc import Iterator, Sequence
from datetime import date

from ..history import History
from ..history.event import Reason
from ..render.columns import Cell
from ..render.wording import distinct

COLUMNS: dict[str, type] = {
    **dict.fromkeys(("patient_id", "event_id", "name", "kind", "status"), str),
    "suspected": bool,
    **dict.fromkeys(("start_earliest", "start_latest", "end_earliest", "end_latest"), date),
    **{"ongoing": bool, "score": float},
    **dict.fromkeys(("origin", "note_ids", "mentions", "reasons", "conflicts"), str),
}


def event_rows(history: History) -> Iterator[Sequence[Cell]]:
    for event in history:
        yield (
            *(history.patient_id, event.id, event.name, event.kind, event.status, event.suspected),
            *(*event.start, *event.end, event.ongoing, event.score, event.origin),
            "; ".join(dict.fromkeys(mention.note_id for mention in event.mentions)),
            "; ".join(distinct(mention.text for mention in event.mentions)),
            *(
                "; ".join(distinct(map(_in_words, each)))
                for each in (event.reasons, event.conflicts)
            ),
        )


def _in_words(reason: Reason) -> str:
    words = f'"{reason.text}"' if reason.text else ""
    anchor = f"({reason.anchor})" if reason.anchor else ""
    return " ".join(filter(None, (f"{reason.side}:", words, anchor)))
