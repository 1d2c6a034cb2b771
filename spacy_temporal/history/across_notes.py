"""One patient's history from those of their notes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from ..times.period import OPEN, Period
from .event import (
    ENCOUNTER,
    OBSERVATION,
    OCCURRED,
    PLANNED,
    PROCEDURE,
    TEST,
    Event,
    History,
    NoteRecord,
    time_place,
)
from .names import name_event, read_name

# Of these a patient may have many under one name, so only their dates can show that two are one.
_REPEATED = (TEST, PROCEDURE, ENCOUNTER, OBSERVATION)


def merge_histories(histories: Sequence[History]) -> History:
    if not histories:
        raise ValueError("There is nothing to merge. Give at least one Doc or history.")
    if len(histories) == 1:
        return histories[0]
    distinct = {(note.id, note.hash): note for history in histories for note in history.notes}
    notes = sorted(distinct.values(), key=_note_order)
    namesakes: dict[object, list[list[Event]]] = defaultdict(list)
    merged: list[list[Event]] = []
    for note in notes:
        for event in note.events:
            groups = namesakes[_identity(event)]
            fitting = (g for g in reversed(groups) if _may_join(g, event, note.id))
            if (group := next(fitting, None)) is None:
                groups.append(group := [])
                merged.append(group)
            group.append(event)
    return History(
        histories[0].patient_id, tuple(notes), tuple(sorted(map(_as_one, merged), key=time_place))
    )


def _note_order(note: NoteRecord) -> tuple[str, str]:
    return (note.date or date.max).isoformat(), note.id


def _identity(event: Event) -> object:
    name = read_name(event.name.partition(" (")[0], event.kind)
    status = OCCURRED if event.status == PLANNED else event.status
    return event.kind, status, name.concept or name.key, name.side


def _may_join(earlier: Sequence[Event], event: Event, note_id: str) -> bool:
    last = earlier[-1]
    if last.mentions[0].note_id == note_id:
        return False  # The note itself tells them apart.
    if last.status == PLANNED:
        return last.start.is_closed or not event.start.precedes(last.start)
    if event.status == PLANNED or last.end.precedes(event.start):
        return False
    return event.kind not in _REPEATED or not _finest(e.start for e in earlier).excludes(
        event.start
    )


def _finest(periods: Iterable[Period]) -> Period:
    """The first stated date, made finer by those that agree with it."""
    period = OPEN
    for each in sorted(periods, key=lambda period: not period.is_closed):
        if not period.excludes(each) and (each.is_closed or not period.is_closed):
            period = period.within(each)
    return period


def _as_one(events: Sequence[Event]) -> Event:
    if len(events) == 1:
        return events[0]
    # What happened outranks what was planned of it.
    telling = [event for event in events if event.status != PLANNED] or events[-1:]
    dates = {
        "start": _finest(e.start for e in telling),
        "end": _finest(e.end for e in reversed(telling)),
    }
    reasons = [reason for event in telling for reason in event.reasons]
    rejected = [reason for reason in reasons if reason.period.excludes(dates[reason.side])]
    mentions = tuple(mention for event in events for mention in event.mentions)
    return replace(
        telling[-1],
        id=events[0].id,
        name=name_event([mention.text for mention in mentions], events[0].kind),
        suspected=all(event.suspected for event in telling),
        start=dates["start"],
        end=dates["end"],
        ongoing=next((e.ongoing for e in reversed(telling) if e.ongoing is not None), None),
        score=min(event.score for event in events),
        mentions=mentions,
        reasons=tuple(reason for reason in reasons if reason not in rejected),
        conflicts=(*(conflict for event in events for conflict in event.conflicts), *rejected),
    )
