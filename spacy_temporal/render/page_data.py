"""What the page's script is given of a patient. Days are counted from 1 January 1970."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from ..history import Event, History
from ..history.accounts import note_day
from ..history.across_notes import birth_warning
from ..history.event import END, MEDICATION, START, EventMention, NoteRecord, Reason
from ..times.period import OPEN, Period
from ..times.timex import ADMISSION, BIRTH, DISCHARGE, NOTE, OPERATION
from .excerpts import Excerpts
from .wording import count, dateline, describe_bounds, describe_day, printable, readable

_EPOCH = date(1970, 1, 1)
_ANCHORS = {
    **{name: f"the {name}" for name in (ADMISSION, DISCHARGE, OPERATION, BIRTH)},
    **{NOTE: "the note's date", START: "its start", END: "its end"},
}
_MOST_DAYS_COUNTED = 90


def page_data(history: History) -> dict[str, Any]:
    places = _Places(history.notes)
    unread = (f'The note "{n.id}" could not be read: {n.error}' for n in history.notes if n.error)
    return {
        "id": printable(history.patient_id),
        "key": history.patient_id,
        "dateline": dateline(history),
        "warnings": [printable(text) for text in (birth_warning(history), *unread) if text],
        "notes": [
            {
                "id": printable(note.id),
                "key": note.id,
                "hash": note.hash,
                "day": _number(note_day(note)),
                "date": describe_day(note.date) if note.date else "No date",
                "type": printable(note.type or ""),
                "text": note.text and readable(note.text),
            }
            for note in history.notes
        ],
        "events": [_event(event, places) for event in history],
    }


class _Places:
    """Finds a mention's note and sentence."""

    def __init__(self, notes: tuple[NoteRecord, ...]) -> None:
        self._notes = notes
        self._numbers: dict[str, list[int]] = {}
        for number, note in enumerate(notes):
            self._numbers.setdefault(note.id, []).append(number)
        self._excerpts = {i: Excerpts(note.text) for i, note in enumerate(notes) if note.text}

    def of(self, cited: EventMention | Reason) -> dict[str, Any]:
        numbers = self._numbers[cited.note_id]
        if cited.start is None or cited.end is None or cited.text is None:
            return {"note": numbers[0]}
        words = cited.start, cited.end
        # Notes may share an id.
        holding = (i for i in numbers if (self._notes[i].text or "")[slice(*words)] == cited.text)
        if (number := next(holding, None)) is None:
            return {"note": numbers[0], "text": readable(cited.text), "at": words}
        sentence = self._excerpts[number].extent(words)
        return {"note": number, "text": readable(cited.text), "at": words, "sentence": sentence}


def _event(event: Event, places: _Places) -> Mapping[str, Any]:
    return {
        "id": event.id,
        "name": "suspected " * event.suspected + printable(event.name),
        **{key: getattr(event, key) for key in ("kind", "status", "ongoing", "score")},
        **{"ownName": printable(event.name), "suspected": event.suspected, "origin": event.origin},
        "start": list(map(_number, event.start)),
        "end": list(map(_number, event.end)),
        "starts": describe_bounds(*event.start),
        "ends": _describe_end(event),
        "codes": [printable(f"{code.code} {code.display or ''}") for code in event.codes],
        "mentions": [
            places.of(each) | {"role": each.role, "section": each.section}
            for each in event.mentions
        ],
        "reasons": [places.of(each) | _reason(each) for each in event.reasons],
        "conflicts": [places.of(each) | _reason(each) for each in event.conflicts],
    }


def _describe_end(event: Event) -> str:
    if event.end != OPEN:
        return describe_bounds(*event.end)
    if event.ongoing is None:
        return ""
    over = "stopped" if event.kind == MEDICATION else "over"
    return "ongoing" if event.ongoing else f"{over}, on no stated day"


def _reason(reason: Reason) -> dict[str, Any]:
    days = describe_bounds(*reason.period) or "no date"
    says = ", ".join(filter(None, (days, _counting(reason))))
    return {"side": reason.side, "says": says, "anchor": reason.anchor and readable(reason.anchor)}


def _counting(reason: Reason) -> str:
    """As in "2 days after the admission on 6 Mar 2024"."""
    if reason.anchor is None:
        return ""
    anchor = _ANCHORS.get(reason.anchor, f"“{reason.anchor}”")
    if reason.period == OPEN:
        return f"as {printable(anchor)} is not known"
    if reason.anchor_day is None or Period(reason.anchor_day, reason.anchor_day) == reason.period:
        return f"{'from' if reason.text else 'by'} {printable(anchor)}"
    origin = f"{printable(anchor)} ({describe_day(reason.anchor_day)})"
    days = (reason.period.day - reason.anchor_day).days if reason.period.day else None
    if days is None or abs(days) > _MOST_DAYS_COUNTED:
        return f"counted from {origin}"
    return f"{count(abs(days), 'day')} {'after' if days > 0 else 'before'} {origin}"


def _number(day: date | None) -> int | None:
    return None if day is None else (day - _EPOCH).days
