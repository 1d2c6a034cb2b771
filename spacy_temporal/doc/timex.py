"""`span._.timex`."""

from collections.abc import Mapping
from datetime import datetime

from spacy.tokens import Doc, Span

from ..reasoning.link import Mention
from ..times import Position, Timex, value_bounds
from . import storage
from .mentions import mention_of

_TIMEX = "temporal_timex"


def get_timex(span: Span) -> Timex | None:
    storage.check_version(span.doc)
    row = span.doc.user_data.get(storage.row_key(_TIMEX, *mention_of(span)))
    if not row:
        return None
    return Timex(**row | {"bounds": tuple(Position(*each) for each in row.get("bounds", ()))})


def timexes_of(times: Mapping[Mention, Span]) -> dict[Mention, Timex]:
    return {mention: timex for mention, span in times.items() if (timex := get_timex(span))}


def moments_of(span: Span) -> tuple[datetime, datetime] | None:
    """The stretch of the calendar that a time names, if it names one."""
    timex = get_timex(span)
    if timex is None or timex.value is None:
        return None
    first, last = value_bounds(timex.value), value_bounds(timex.end_value or timex.value)
    return (first[0], last[1]) if first and last and first[0] < last[1] else None


def write_timexes(doc: Doc, timexes: Mapping[Mention, Timex]) -> None:
    storage.mark_version(doc)
    storage.clear_rows(doc, _TIMEX)
    for mention, timex in timexes.items():
        row = vars(timex) | {"bounds": tuple(map(tuple, timex.bounds))}
        doc.user_data[storage.row_key(_TIMEX, *mention)] = row
