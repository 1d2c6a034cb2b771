"""What each of a patient's notes says of each event, and how much of that was only copied."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from operator import itemgetter
from typing import NamedTuple

from ..times.period import OPEN, Period
from ..times.timex import NOTE
from .event import END, OCCURRED, PROCEDURE, START, TEST, Event, NoteRecord, Reason

# A mention's words and the fingerprint of its sentence, which a copy of it has too.
Passage = tuple[str, str]
_HEADING_CHARACTERS, _LONGEST_REPEATING = 200, 30


class Account(NamedTuple):
    """One note's event, without the dates that copied words count from the wrong day.

    note: The note's number, in the order of their dates.
    is_copied: Every mention stands in a sentence that an earlier note has.
    copied_reasons: Those that stand in such a sentence.
    """

    event: Event
    note: int
    day: date | None
    passages: frozenset[Passage] = frozenset()
    is_copied: bool = False
    copied_reasons: frozenset[Reason] = frozenset()

    def reasons(self, side: str) -> list[Reason]:
        return [each for each in self.event.reasons if each.side == side and each.period != OPEN]

    def stated(self, side: str) -> Period:
        """The days that the note gives, and not those that its date or its stay merely allow."""
        period: Period = getattr(self.event, side)
        return period if period.is_closed and self.reasons(side) else OPEN


def note_day(note: NoteRecord) -> date | None:
    return note.date and date.fromordinal(note.date.toordinal())


def accounts_by_note(notes: Iterable[NoteRecord]) -> Iterator[list[Account]]:
    """The notes must be in the order of their dates."""
    first_days: dict[str, date] = {}
    for number, note in enumerate(notes):
        day = note_day(note)
        yield [_account(event, note, number, first_days) for event in note.events]
        if day:
            for _, _, fingerprint in note.sentences:
                first_days.setdefault(fingerprint, day)


def _account(event: Event, note: NoteRecord, number: int, earlier: dict[str, date]) -> Account:
    def sentence(place: int | None) -> str:
        if place is None or not (count := bisect_right(note.sentences, place, key=itemgetter(0))):
            return ""
        _, end, fingerprint = note.sentences[count - 1]
        return fingerprint if place < end else ""

    day, sentences = note_day(note), [sentence(mention.start) for mention in event.mentions]
    passages = frozenset(
        (mention.text.casefold(), fingerprint)
        for mention, fingerprint in zip(event.mentions, sentences, strict=True)
        if fingerprint
    )
    copied = frozenset(
        reason for reason in (*event.reasons, *event.conflicts) if sentence(reason.start) in earlier
    )
    stale = {r for r in copied if r.anchor == NOTE and earlier[sentence(r.start)] != day}
    is_copied = all(each in earlier for each in sentences) and not _is_done_anew(
        event, day, earlier[sentences[0]]
    )
    return Account(_without(stale, event, day), number, day, passages, is_copied, copied)


def _is_done_anew(event: Event, day: date | None, first_told: date) -> bool:
    """Each X-ray's report opens with the same words, and each year's vaccine has the same line."""
    if day is None or event.start.day != day or event.kind not in (TEST, PROCEDURE):
        return False
    is_implied = not any(reason.text for reason in event.reasons)
    is_long_after = (day - first_told).days > _LONGEST_REPEATING
    return event.mentions[0].start < _HEADING_CHARACTERS or (is_implied and is_long_after)


def _without(stale: set[Reason], event: Event, day: date | None) -> Event:
    if not stale:
        return event
    reasons = [reason for reason in event.reasons if reason not in stale]
    lost = {r.side for r in stale.intersection(event.reasons)}
    # An end that was counted from the start goes with it.
    reasons = [reason for reason in reasons if reason.anchor not in lost]

    def period(side: str, unknown: Period) -> Period:
        kept = [reason for reason in reasons if reason.side == side]
        if len(kept) == sum(reason.side == side for reason in event.reasons):
            return Period(*getattr(event, side))
        return kept[0].period if kept else unknown

    return replace(
        event,
        start=period(START, Period(None, day) if event.status == OCCURRED else OPEN),
        end=period(END, OPEN),
        reasons=tuple(reasons),
        conflicts=tuple(reason for reason in event.conflicts if reason not in stale),
    )
