"""What a person has set right, and applying it. docs/corrections.md describes the file."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from ..lexicons import spelling_key
from ..times.period import OPEN, Period
from .coding import coded
from .event import (
    END,
    GOLD,
    OCCURRED,
    PLANNED,
    START,
    Event,
    EventMention,
    History,
    Reason,
    time_place,
)
from .notes import event_id
from .reading import KINDS, STATUSES

FORMAT_VERSION = 1


class SeenNote(NamedTuple):
    """A note as it was when it was corrected. If `is_checked`, it has no other events."""

    hash: str
    is_checked: bool


_UNSEEN = SeenNote("", is_checked=False)


class PatientCorrections(NamedTuple):
    """`events` stand as a person left them. `record` is all this as the file has it."""

    notes: Mapping[str, SeenNote]
    events: Sequence[Event]
    rejected: Sequence[Event]
    record: Mapping[str, Any]

    def holding_for(self, hashes: Mapping[str, str | None]) -> "PatientCorrections":
        """Only what rests on these notes, as they are now."""
        notes = {id_: seen for id_, seen in self.notes.items() if hashes.get(id_) == seen.hash}

        def holding(events: Iterable[Event]) -> list[Event]:
            return [
                replace(
                    e, mentions=mentions, reasons=tuple(r for r in e.reasons if r.note_id in notes)
                )
                for e in events
                if all(m.note_id in notes or m.note_id not in hashes for m in e.mentions)
                if (mentions := tuple(m for m in e.mentions if m.note_id in notes))
            ]

        return self._replace(
            notes=notes, events=holding(self.events), rejected=holding(self.rejected)
        )


def read_corrections(path: Path) -> dict[str, PatientCorrections]:
    try:
        record = json.loads(path.read_bytes())
        if record["corrections_version"] > FORMAT_VERSION:
            raise ValueError("it is of a newer format, so upgrade spacy-temporal")
        return {id_: _patient(row) for id_, row in record["patients"].items()}
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        is_ours = type(error) is ValueError and str(error).startswith(("it ", "an event"))
        cause = str(error) if is_ours else "it is damaged, or is another file"
        raise ValueError(
            f"{path} does not hold corrections as the page saves them: {cause}."
        ) from None


def _patient(row: Mapping[str, Any]) -> PatientCorrections:
    notes = {
        id_: SeenNote(note["hash"], bool(note["checked"])) for id_, note in row["notes"].items()
    }
    kept, rejected = (
        [_event(e) for e in row["events"] if e["rejected"] is r] for r in (False, True)
    )
    return PatientCorrections(notes, kept, rejected, row)


def _event(row: Mapping[str, Any]) -> Event:
    periods = {
        side: Period(
            *(day and date.fromisoformat(day) for day in map(row[side].get, Period._fields))
        )
        for side in (START, END)
    }
    mentions = tuple(
        EventMention(
            m["note_id"], int(m["start"]), int(m["end"]), m["text"], m.get("section"), m.get("role")
        )
        for m in row["mentions"]
    )
    is_backwards = any(period.precedes(period) for period in periods.values())
    if row["kind"] not in KINDS or row["status"] not in STATUSES or not mentions:
        raise ValueError("an event has no mention, or an unknown kind or status")
    if is_backwards or periods[END].precedes(periods[START]):
        raise ValueError("an event ends before it starts")
    reasons = tuple(
        Reason(
            r["side"],
            r["note_id"],
            r["start"],
            r["end"],
            r["text"],
            r["anchor"],
            *periods[r["side"]],
        )
        for r in row["reasons"]
    )
    return Event(
        event_id(*mentions[0][:3]),
        row["name"],
        row["kind"],
        row["status"],
        bool(row["suspected"]),
        periods[START],
        periods[END],
        row["ongoing"],
        origin=GOLD,
        mentions=mentions,
        reasons=reasons,
    )


def changed_notes(history: History, corrections: PatientCorrections) -> list[str]:
    seen = corrections.notes
    return [n.id for n in history.notes if n.id in seen and n.hash not in (None, seen[n.id].hash)]


def corrected(history: History, corrections: PatientCorrections) -> History:
    """A corrected event takes the place of each of the model's that shares words with it."""
    holding = corrections.holding_for({note.id: note.hash for note in history.notes if note.hash})
    settled = [*holding.events, *holding.rejected]
    owners = {
        (mention.note_id, place): number
        for number, event in enumerate(settled)
        for mention in event.mentions
        for place in range(mention.start, mention.end)
    }

    def owners_of(mention: EventMention) -> list[int]:
        places = ((mention.note_id, place) for place in range(mention.start, mention.end))
        return [owners[place] for place in places if place in owners]

    events: list[Event] = []
    heirs: dict[int, list[Event]] = defaultdict(list)
    for event in history:
        claims = [number for mention in event.mentions for number in owners_of(mention)[:1]]
        rest = tuple(mention for mention in event.mentions if not owners_of(mention))
        newer = tuple(mention for mention in rest if mention.note_id not in holding.notes)
        if not claims or (
            len(rest) - len(newer) >= len(claims) and _name_another(rest, settled[claims[0]])
        ):
            # A checked note has no events but the corrected ones.
            is_checked = all(holding.notes.get(m.note_id, _UNSEEN).is_checked for m in rest)
            events += [] if is_checked and event.is_major else [replace(event, mentions=rest)]
        elif claims[0] < len(holding.events):
            heirs[claims[0]].append(replace(event, mentions=newer))
        elif newer:
            events.append(replace(event, mentions=newer))
    events += (
        _updated(event, heirs[number], holding) for number, event in enumerate(holding.events)
    )
    # The two halves of an event that was split can't both have its id.
    ids = Counter(event.id for event in events)
    events = [replace(e, id=event_id(*e.mentions[0][:3])) if ids[e.id] > 1 else e for e in events]
    return replace(history, events=tuple(sorted(events, key=time_place)))


def _name_another(rest: Sequence[EventMention], settled: Event) -> bool:
    """Whether an event has only lost a mention to a corrected one, and is not that event."""
    ours, theirs = ({spelling_key(m.text) for m in each} for each in (rest, settled.mentions))
    return ours.isdisjoint(theirs)


def _updated(event: Event, read: Sequence[Event], seen: PatientCorrections) -> Event:
    """Notes that came after the correction may still end an event, or report a plan as done."""
    for later in (each for each in read if each.mentions):
        reasons = [reason for reason in later.reasons if reason.note_id not in seen.notes]
        event = replace(event, mentions=(*event.mentions, *later.mentions))
        if (event.status, later.status) == (PLANNED, OCCURRED):
            event = replace(
                event,
                status=OCCURRED,
                start=later.start,
                end=later.end,
                ongoing=later.ongoing,
                reasons=later.reasons,
            )
        elif event.end == OPEN and later.ongoing is False and not later.end.precedes(event.start):
            ending = tuple(reason for reason in reasons if reason.side == END)
            end = later.end if ending else OPEN
            event = replace(event, end=end, ongoing=False, reasons=(*event.reasons, *ending))
    # A code that came with a name does not outlast it.
    codes = (code for each in read if each.name == event.name for code in each.codes)
    return coded(
        replace(event, id=read[0].id if read else event.id, codes=tuple(dict.fromkeys(codes)))
    )
