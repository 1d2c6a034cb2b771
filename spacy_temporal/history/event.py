"""An event, a history, and their form in JSON. docs/history.md describes the fields."""

import datetime as dt
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, overload

from ..times.period import OPEN, Period

FORMAT_VERSION = 1
PROBLEM, MEDICATION, PROCEDURE, TEST = "problem", "medication", "procedure", "test"
ENCOUNTER, ALLERGY, OBSERVATION = "encounter", "allergy", "observation"
OCCURRED, PLANNED, NEGATED = "occurred", "planned", "negated"
HYPOTHETICAL, FAMILY = "hypothetical", "family"
START, END = "start", "end"
GOLD = "gold"
_DAYS = (*Period._fields, "anchor_day")


class EventMention(NamedTuple):
    note_id: str
    start: int
    end: int
    text: str
    section: str | None = None
    role: str | None = None


class Reason(NamedTuple):
    """Words that date an event's `side`, its start or its end, and the days that they give.

    Where the day is an anchor's and no phrase stands for it, there is no place and no text.
    `anchor` is what the words count from: an anchor's name, or the words of another time.
    `anchor_day` is the day that this stands for, if it is one day.
    """

    side: str
    note_id: str
    start: int | None
    end: int | None
    text: str | None
    anchor: str | None
    earliest: dt.date | None
    latest: dt.date | None
    anchor_day: dt.date | None = None

    @property
    def period(self) -> Period:
        return Period(self.earliest, self.latest)


class Code(NamedTuple):
    system: str
    code: str
    source: str
    display: str | None = None


@dataclass(frozen=True)
class Event:
    id: str
    name: str
    kind: str
    status: str
    suspected: bool = False
    start: Period = OPEN
    end: Period = OPEN
    ongoing: bool | None = None
    score: float = 1.0
    origin: str = "model"
    codes: tuple[Code, ...] = ()
    mentions: tuple[EventMention, ...] = ()
    reasons: tuple[Reason, ...] = ()
    conflicts: tuple[Reason, ...] = ()

    @property
    def is_major(self) -> bool:
        """Whether it belongs on the patient's timeline, and is not folded away in views."""
        return self.kind != OBSERVATION and self.status in (OCCURRED, PLANNED)

    @classmethod
    def from_dict(cls, row: Mapping[str, Any]) -> "Event":
        parts = {
            "start": Period(**_dated(row["start"])),
            "end": Period(**_dated(row["end"])),
            "codes": tuple(Code(**code) for code in row["codes"]),
            "mentions": tuple(EventMention(**mention) for mention in row["mentions"]),
            "reasons": tuple(Reason(**_dated(reason)) for reason in row["reasons"]),
            "conflicts": tuple(Reason(**_dated(reason)) for reason in row["conflicts"]),
        }
        return cls(**{**row, **parts})


@dataclass(frozen=True)
class NoteRecord:
    """What merging and correcting need of a note. Its text is kept only on request."""

    id: str
    date: dt.date | None = None
    type: str | None = None
    hash: str | None = None
    birth: Period = OPEN
    sentences: tuple[tuple[int, int, str], ...] = ()
    events: tuple[Event, ...] = ()
    error: str | None = None
    text: str | None = field(default=None, repr=False)

    @classmethod
    def from_dict(cls, row: Mapping[str, Any]) -> "NoteRecord":
        written = row["date"]
        parts = {
            "date": written and (dt.datetime if "T" in written else dt.date).fromisoformat(written),
            "birth": Period(**_dated(row["birth"])),
            "sentences": tuple(map(tuple, row["sentences"])),
            "events": tuple(map(Event.from_dict, row["events"])),
        }
        return cls(**{**row, **parts})


@dataclass(frozen=True)
class History(Sequence[Event]):
    """A patient's events in time order, and the notes that they come from."""

    patient_id: str
    notes: tuple[NoteRecord, ...]
    events: tuple[Event, ...]

    @overload
    def __getitem__(self, index: int) -> Event: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Event, ...]: ...

    def __getitem__(self, index: int | slice) -> Event | tuple[Event, ...]:
        return self.events[index]

    def __len__(self) -> int:
        return len(self.events)

    @staticmethod
    def merge(parts: Iterable[Any], *, patient_id: str | None = None) -> "History":
        """One patient's history, from the Docs or the histories of their notes."""
        from .across_notes import birth_warning, merge_histories

        merged = merge_histories(list(map(history_of, parts)), patient_id)
        if warning := birth_warning(merged):
            warnings.warn(warning, stacklevel=2)
        return merged

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, which has only strings, numbers, lists and dicts."""
        return {"format_version": FORMAT_VERSION, **as_plain(self)}

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> "History":
        if record["format_version"] > FORMAT_VERSION:
            raise ValueError(
                f"This history was saved in format {record['format_version']}, and this "
                f"spacy-temporal reads formats up to {FORMAT_VERSION}. Upgrade spacy-temporal."
            )
        notes = tuple(map(NoteRecord.from_dict, record["notes"]))
        return cls(record["patient_id"], notes, tuple(map(Event.from_dict, record["events"])))


def history_of(part: Any) -> History:
    if isinstance(part, History):
        return part
    if not hasattr(part, "user_data"):
        raise TypeError(
            f"A {type(part).__name__} has no history. Pass a list of Docs or histories."
        )
    history: History = part._.history
    return history


def time_place(event: Event) -> tuple[bool, dt.date, dt.date]:
    """Undated history sorts first, then events by date, then plans."""
    first, last = event.start
    return event.status == PLANNED, first or dt.date.min, (first and last) or dt.date.max


def as_plain(value: Any) -> Any:
    if isinstance(value, Event | NoteRecord | History):
        return {each.name: as_plain(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, Period | EventMention | Reason | Code):
        return dict(zip(value._fields, map(as_plain, value), strict=True))
    if isinstance(value, tuple):
        return list(map(as_plain, value))
    return value.isoformat() if isinstance(value, dt.date) else value


def _dated(row: Mapping[str, Any]) -> dict[str, Any]:
    days = {key: dt.date.fromisoformat(row[key]) for key in _DAYS if row.get(key)}
    return {**row, **days}
