"""A history for the terminal, laid out like a clinician's summary."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ..history import Event, History
from ..history.event import (
    ALLERGY,
    ENCOUNTER,
    FAMILY,
    GOLD,
    HYPOTHETICAL,
    MEDICATION,
    NEGATED,
    OBSERVATION,
    OCCURRED,
    PLANNED,
    PROBLEM,
    PROCEDURE,
    START,
    TEST,
)
from ..times.period import OPEN, Period
from .wording import dateline, describe_bounds, distinct, printable, unbroken

_INDENT = _GUTTER = "  "
_NARROWEST = 40
# A space inside an event while its line is wrapped. `printable` leaves none in a note's words.
_GLUE = "\xa0"
_KINDS = {
    PROBLEM: "Problems",
    PROCEDURE: "Procedures",
    TEST: "Tests",
    ENCOUNTER: "Stays",
    MEDICATION: "Other drugs",
}
_FOLDED = {
    NEGATED: "Denied",
    FAMILY: "Family",
    HYPOTHETICAL: "Hypothetical",
    OBSERVATION: "Observations",
}


class _Row(NamedTuple):
    label: str
    entries: list[str]


def render_table(history: History, *, width: int = 100, unfold: bool = False) -> str:
    """With `unfold`, also what was denied, a relative's, hypothetical or only observed."""
    width = max(width, _NARROWEST)
    lines = _wrap(f"{printable(history.patient_id)} ({dateline(history)})", width)
    folded = [event for event in history if not event.is_major]
    blocks = {title: rows for title, rows in _blocks(history, folded if unfold else []) if rows}
    longest = max((len(row.label) for rows in blocks.values() for row in rows), default=0)
    label_width = min(longest, width // 3)
    for title, rows in blocks.items():
        lines += ["", title, *(line for row in rows for line in _lay_out(row, label_width, width))]
    if not blocks:
        lines += ["", "No events found."]
    if folded and not unfold:
        counts = Counter(map(_fold, folded))
        listed = ", ".join(
            f"{title.lower()} {counts[key]}" for key, title in _FOLDED.items() if counts[key]
        )
        lines += ["", *_wrap(f"Not shown without --all: {listed}.", width)]
    return "\n".join([*lines, "", ""])


def _fold(event: Event) -> str:
    return OBSERVATION if event.status in (OCCURRED, PLANNED) else event.status


def _blocks(history: History, unfolded: Sequence[Event]) -> Iterator[tuple[str, list[_Row]]]:
    happened = [e for e in history if e.is_major and e.status == OCCURRED and e.kind != ALLERGY]
    current = [event for event in happened if event.kind == MEDICATION and event.ongoing]
    undated = [
        event
        for event in happened
        if not (event.start.earliest or event.end.earliest or event in current)
    ]
    yield "Undated", _rows((_KINDS[k], _entry(e)) for k in _KINDS for e in undated if e.kind == k)
    yield "By date", _rows(_by_date(happened))
    allergies = [event for event in history if event.is_major and event.kind == ALLERGY]
    now = [("Drugs", _entry(e)) for e in current] + [("Allergies", _entry(e)) for e in allergies]
    yield "Current", _rows(now)
    planned = [event for event in history if event.is_major and event.status == PLANNED]
    planned.sort(key=lambda event: not event.start.is_closed)
    yield (
        "Planned",
        _rows((_when(e.start) if e.start.is_closed else "No date", _entry(e)) for e in planned),
    )
    yield (
        "Dates in conflict",
        _rows((printable(e.name), _conflict(e)) for e in history if e.conflicts and e.is_major),
    )
    yield (
        "Also mentioned",
        _rows((_FOLDED[k], printable(e.name)) for k in _FOLDED for e in unfolded if _fold(e) == k),
    )


def _by_date(events: Sequence[Event]) -> list[tuple[str, str]]:
    """An event stands at its start. One whose start is undated stands at its end."""
    stays = [Period(e.start.earliest, e.end.latest) for e in events if e.kind == ENCOUNTER]
    placed = []
    # Within a day, what began is told before what ended.
    for event in sorted(events, key=lambda event: not event.start.earliest):
        if event.start.earliest:
            is_bound = not any(reason.side == START for reason in event.reasons)
            in_stay = is_bound and any(stay.earliest == event.start.earliest for stay in stays)
            label = "During the stay" if in_stay else _when(event.start)
            placed.append(
                (
                    event.start.latest if in_stay else event.start.earliest,
                    not in_stay,
                    event.start.latest,
                    label,
                    _entry(event),
                )
            )
        elif event.end.earliest:
            verb = "stopped" if event.kind == MEDICATION else "ended"
            verb = "to stop" if event.ongoing else verb
            placed.append(
                (
                    event.end.earliest,
                    True,
                    event.end.latest,
                    _when(event.end),
                    f"{_name(event)} {verb}",
                )
            )
    placed.sort(key=lambda row: (str(row[0]), row[1], str(row[2])))
    return [(label, entry) for *_, label, entry in placed]


def _when(period: Period) -> str:
    return describe_bounds(*period)


def _name(event: Event) -> str:
    return (
        "suspected " * event.suspected
        + printable(event.name)
        + " (!)" * bool(event.conflicts)
        + " ✓" * (event.origin == GOLD)
    )


def _entry(event: Event) -> str:
    """With its end, and with the words of a time that could not be dated."""
    remarks = [
        f'{"until " * (reason.side != START)}"{printable(reason.text)}"'
        for reason in event.reasons
        if reason.text and reason.period == OPEN
    ]
    if event.end.earliest and event.end != event.start:
        end = _when(event.end)
        if (
            event.end.day
            and event.start.earliest
            and event.start.earliest.year == event.end.day.year
        ):
            end = end.rpartition(" ")[0]
        remarks.insert(0, f"to {end}")
    elif event.kind == MEDICATION and event.ongoing is False and not event.start.day:
        remarks.insert(0, "stopped")
    return f"{_name(event)} ({', '.join(distinct(remarks))})" if remarks else _name(event)


def _conflict(event: Event) -> str:
    return "; ".join(
        f'{each.side} "{printable(each.text or each.anchor or "")}" does not fit'
        for each in event.conflicts
    )


def _rows(entries: Iterable[tuple[str, str]]) -> list[_Row]:
    rows: dict[str, _Row] = {}
    for label, entry in entries:
        rows.setdefault(label, _Row(label, [])).entries.append(entry)
    return list(rows.values())


def _lay_out(row: _Row, label_width: int, width: int) -> Iterator[str]:
    room = width - label_width - len(_INDENT + _GUTTER)
    # An event is split over two lines only if one can't hold it.
    whole = (entry.replace(" ", _GLUE) if len(entry) < room else entry for entry in row.entries)
    columns = _wrap(unbroken(row.label), label_width, indent=" "), _wrap("; ".join(whole), room)
    for label, entries in zip_longest(*columns, fillvalue=""):
        yield f"{_INDENT}{label.ljust(label_width)}{_GUTTER}{entries}".rstrip()


def _wrap(text: str, width: int, indent: str = "") -> list[str]:
    lines = textwrap.wrap(text, width, subsequent_indent=indent, break_on_hyphens=False)
    return [line.replace(_GLUE, " ") for line in lines]
