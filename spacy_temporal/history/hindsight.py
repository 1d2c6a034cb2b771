"""What only all the notes together show of an event: whether it goes on, and if it matters."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from math import log, log1p

from ..times.period import OPEN, Period
from .accounts import note_day
from .coding import HOST, SITE
from .event import (
    ENCOUNTER,
    GOLD,
    MEDICATION,
    OBSERVATION,
    OCCURRED,
    PLANNED,
    PROBLEM,
    PROCEDURE,
    START,
    TEST,
    Event,
    NoteRecord,
)
from .fitted import Signs, chance
from .names import is_death
from .threads import Thread

MATTERS, IS_RIGHT = "matters", "is right"
_FOLDED_BELOW = 0.45
# So long without a word in later notes, a stay is over, and so is a drug that is given in courses.
_LONGEST_SILENCE = 30
_IN_COURSES = ("antimicrobial", "infusion")
_MINOR_SECTIONS = ("examination", "results", "review_of_systems", "social")


class Hindsight:
    def __init__(self, notes: Sequence[NoteRecord], events: Sequence[Event]) -> None:
        self._count, self._today = len(notes), note_day(notes[-1])
        self._has_died = any(map(is_death, events))

    def review(self, event: Event, thread: Thread) -> Event:
        event = replace(event, ongoing=self._goes_on(event, thread))
        if not event.is_major or event.origin == GOLD:
            return event
        signs = self.signs(event, thread)
        is_named = bool(thread.wording.concepts) and not thread.wording.is_vague
        is_named |= any(code.source in (SITE, HOST) for code in event.codes)
        if chance(MATTERS, signs) < _FOLDED_BELOW and not is_named:
            return replace(event, kind=OBSERVATION)
        return replace(event, score=round(chance(IS_RIGHT, signs), 3))

    def _goes_on(self, event: Event, thread: Thread) -> bool | None:
        if not event.ongoing:
            return event.ongoing
        if event.end.precedes(Period(self._today, None)):
            return False
        if self._has_died and event.kind in (MEDICATION, ENCOUNTER, PROCEDURE):
            return False
        if event.end != OPEN or self._days_since(thread.last.day) <= _LONGEST_SILENCE:
            return True
        if event.kind == ENCOUNTER:
            return False
        groups = thread.wording.groups
        if event.kind == MEDICATION:
            return groups.isdisjoint(_IN_COURSES)
        # Nobody says that a cough has passed.
        return None if event.kind in (PROBLEM, PROCEDURE) and not thread.is_lasting else True

    def _days_since(self, day: date | None) -> int:
        return (self._today - day).days if self._today and day else 0

    def signs(self, event: Event, thread: Thread) -> Signs:
        accounts = [each for each in thread.accounts if each.event.kind != OBSERVATION]
        notes, wording = len({each.note for each in accounts}), thread.wording
        score = min(max(event.score, 0.02), 0.98)
        is_planned, is_dated = event.status == PLANNED, event.start.is_closed
        words = event.name.split()
        return {
            "bias": 1,
            "score": log(score / (1 - score)),
            "doubt": max(0.8 - score, 0),
            "dated": is_dated,
            "dated in words": any(each.side == START and each.text for each in event.reasons),
            "dated to a day": event.start.day is not None,
            "has an end": event.end != OPEN,
            "has a conflict": bool(event.conflicts),
            "ongoing": event.ongoing is True,
            "over": event.ongoing is False,
            "suspected": event.suspected,
            "notes": min(log(notes), 2),
            "one note": notes == 1,
            "one mention": len(event.mentions) == 1,
            "minor elsewhere": len(accounts) < len(thread.accounts),
            "notes since": min(log1p(self._count - 1 - thread.last.note), 1.6),
            "in a lexicon": bool(wording.concepts),
            "lasting": thread.is_lasting,
            "symptom": "symptom" in wording.groups,
            "vague": wording.is_vague,
            "has a method": any(group == "method" for group, _ in wording.families),
            "has a disease": any(group == "disease" for group, _ in wording.families),
            "one unknown word": len(words) == 1 and not wording.concepts,
            "short": len(event.name) < 5,
            "has a role": any(each.role for each in event.mentions),
            "in minor sections": all(each.section in _MINOR_SECTIONS for each in event.mentions),
            "in a list": any(e.section in ("past_history", "medications") for e in event.mentions),
            "planned": is_planned,
            "overdue": is_planned and event.start.precedes(Period(self._today, None)),
            "appointment": is_planned and event.kind == ENCOUNTER,
            "undated and done": not is_dated
            and event.status == OCCURRED
            and event.kind in (TEST, PROCEDURE, ENCOUNTER),
            **{
                kind: event.kind == kind
                for kind in (PROBLEM, MEDICATION, PROCEDURE, TEST, ENCOUNTER)
            },
        }
