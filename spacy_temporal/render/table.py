"""A note's timeline as a table for the terminal."""

import textwrap
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from spacy.tokens import Doc

from ..pipeline.when import grounds_of
from .outline import Outline
from .row import Row
from .wording import printable, unbroken

_STEP_WIDTH = 4
_GUTTER = "  "
_NARROWEST = 40
# A space inside an event or a date while its line is wrapped. `printable` leaves none in a note.
_GLUE = "\xa0"
_LETTERS = "A lettered step has no fixed place in the order, only the limits shown."


class _Cells(NamedTuple):
    step: str
    when: list[str]
    events: list[str]
    remarks: list[str]


def render_table(doc: Doc, note_id: str, *, width: int = 100) -> str:
    outline, width = Outline(doc), max(width, _NARROWEST)
    lines = [*_wrap(f"{printable(note_id)} ({outline.dateline})", width), ""]
    if not outline.events:
        return "\n".join([*lines, "No events found.", "", ""])
    sections = [("", outline.steps), *((group.title, group.rows) for group in outline.groups)]
    cells = {
        title: [_cells(row, len(rows) > 1) for row in rows] for title, rows in sections if rows
    }
    room = width - _STEP_WIDTH - 2 * len(_GUTTER)
    longest = max(len(t) for rows in cells.values() for row in rows for t in ["When", *row.when])
    longest = max(longest, *(len(title) - _STEP_WIDTH - len(_GUTTER) for title in cells))
    when_width = min(longest, room * 2 // 5)
    widths = when_width, room - when_width
    lines += _lay_out(_Cells("Step", ["When"], ["Events"], []), *widths)
    lines.append(_GUTTER.join("-" * column for column in (_STEP_WIDTH, *widths)))
    for number, (title, rows) in enumerate(cells.items()):
        body = [line for row in rows for line in _lay_out(row, *widths)]
        lines += [""] * bool(number) + _titled(title, body)
    if any(row.place and not row.place.on_main_line for row in outline.steps):
        lines += ["", *_wrap(_LETTERS, width)]
    return "\n".join([*lines, "", ""])


def _titled(title: str, lines: list[str]) -> list[str]:
    """The title shares the first line where that has room."""
    if lines[0].startswith(" " * len(title + _GUTTER)) or not title:
        return [title + lines[0][len(title) :], *lines[1:]]
    return [title, *lines]


def _cells(row: Row, has_neighbours: bool) -> _Cells:
    events = [printable(e.text) + (" (!)" if grounds_of(e).conflict else "") for e, *_ in row.alike]
    when = [unbroken(row.dates)] if row.dates else []
    when += [f'"{phrase}"' for phrase in row.phrases]
    if not when and not row.place and has_neighbours:
        when = ["undated"]  # or it would seem to go on from the row above
    remarks = [f'(!) "{time}" contradicts the story' for time in row.conflicts]
    if row.place and not row.place.on_main_line:
        remarks.insert(0, f"({row.place.limits or 'order open'})")
    return _Cells(row.place.label if row.place else "", when, events, remarks)


def _lay_out(cells: _Cells, when_width: int, events_width: int) -> Iterator[str]:
    when = [line for text in cells.when for line in _wrap(text, when_width, indent=" ")]
    # An event is split over two lines only if one can't hold it.
    whole = (e.replace(" ", _GLUE) if len(e) < events_width else e for e in cells.events)
    events = _wrap("; ".join(whole), events_width)
    events += (line for text in cells.remarks for line in _wrap(text, events_width, indent=" "))
    for step, left, right in zip_longest([cells.step], when, events, fillvalue=""):
        yield _GUTTER.join([step.rjust(_STEP_WIDTH), left.ljust(when_width), right]).rstrip()


def _wrap(text: str, width: int, indent: str = "") -> list[str]:
    lines = textwrap.wrap(text, width, subsequent_indent=indent, break_on_hyphens=False)
    return [line.replace(_GLUE, " ") for line in lines]
