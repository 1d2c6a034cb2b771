"""What the heads say of one mention's own status and start, for the timeline of mentions."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ..episodes.phrases import Form, Phrase
from ..lexicons import word_list
from ..reasoning.link import Mention
from ..times import Position, Timex, positions
from ..times.period import OPEN, Period, as_origin, days_of
from ..times.steps import Step, take_step, undated
from ..times.timex import CALENDAR, NOTE
from .calendar import Calendar
from .dating import SURE, Claim, Course, claims_of
from .event import ALLERGY, ENCOUNTER, END, MEDICATION, NEGATED, OCCURRED, PLANNED, START, Event
from .reading import AFTER, BEFORE, NONE, Reading, Target

_BEYOND_DOUBT = 0.7
_LENGTHS = (Form.LENGTH, Form.START_OF_COUNT)
_ENDING = re.compile("|".join(word_list("ending_stems")), re.IGNORECASE)


class Start(NamedTuple):
    """Where a mention starts: on the calendar, or counted from an anchor that may have no date.

    time: The words that say so.
    is_at: It starts at that time, rather than before or after it.
    is_vague: The positions order it, but are too rough to be given as dates.
    is_sure: It may overrule the order that the link classifier gives, and date other mentions.
    """

    positions: tuple[Position, ...]
    time: Mention | None = None
    is_at: bool = False
    is_vague: bool = False
    is_sure: bool = True

    def on(self, axis: str) -> Position | None:
        return next((each for each in self.positions if each.axis == axis), None)

    @property
    def period(self) -> Period:
        return OPEN if self.is_vague else days_of(self.on(CALENDAR))


class MentionDate(NamedTuple):
    """is_lasting: It goes on, and so may have begun long before whatever it is told with.

    is_amiss: Its date contradicts the note's, or its event's other date.
    """

    status: str
    start: Start | None = None
    is_lasting: bool = False
    is_amiss: bool = False


def date_mention(
    mention: Reading, event: Event | None, words: str, calendar: Calendar
) -> MentionDate:
    """`event` is the history's event that the mention belongs to."""
    status = _status(mention, event)
    start = _own_start(mention, status, words, calendar) or _event_start(event, status, calendar)
    if start is None and status == PLANNED:
        start = Start(_opened(positions(undated(NOTE), calendar.today), AFTER))
    elif start is None and (anchor := mention.answer("anchor")) != NONE and status == OCCURRED:
        start = (
            None
            if _ENDING.search(words) or mention.answer("told") != "first"
            else Start((Position(anchor, 0, 1),))
        )
    is_ahead = start is not None and calendar.anchored(NOTE).precedes(start.period)
    return MentionDate(
        status,
        start,
        is_lasting=mention.answer("course") == "ongoing",
        is_amiss=(is_ahead and status == OCCURRED) or _ends_too_soon(event),
    )


def _status(mention: Reading, event: Event | None) -> str:
    status, kind = mention.answer("status"), mention.answer("kind")
    if kind == ALLERGY and status == OCCURRED:
        return NEGATED  # So that no query takes it for a drug that was given.
    # A history counts a prescription as the drug's start. Its mention is a plan.
    if kind == MEDICATION and mention.is_patients:
        is_order = mention.cued_status == PLANNED and mention.answer("role") in ("start", "resume")
        return PLANNED if is_order else status
    return event.status if event and len(event.mentions) == 1 else status


def _own_start(mention: Reading, status: str, words: str, calendar: Calendar) -> Start | None:
    if _ENDING.search(words):
        mention = _as_ending(mention)
    claims = claims_of(mention, Course.of([mention], status == PLANNED), calendar)
    start, end = (
        max((c for c in claims if c.side == side and c.score >= SURE), key=_score, default=None)
        for side in (START, END)
    )
    if start:
        links = (link for link in mention.links if link.target == start.target)
        return _start_by(start, max(links, key=lambda link: link.score).relation, calendar)
    return end and _start_by(end._replace(period=Period(None, end.period.latest)), END, calendar)


def _as_ending(mention: Reading) -> Reading:
    """ "Discharged" and "extubated" stand where their event ends, whichever link says when."""
    ends = [link._replace(relation=START) for link in mention.links if link.relation == END]
    # A start elsewhere is that of the thing that ends, and counts only as far as no end is sure.
    others = (
        link._replace(
            score=link.score * (1 - sum(e.score for e in ends if e.target != link.target))
        )
        for link in mention.links
        if link.relation != END
    )
    return replace(mention, links=[*ends, *others])


def _score(claim: Claim) -> float:
    return claim.score


def _start_by(claim: Claim, relation: str, calendar: Calendar) -> Start:
    phrase = calendar.phrase(claim.target)
    found = positions(_meaning(claim.target, claim.anchor, calendar), calendar.today)
    found = list(_opened(found, BEFORE if relation == END else relation))
    # The grammar's own reading is finer than a day, but the link's days prevail.
    if days_of(next((p for p in found if p.axis == CALENDAR), None)) != claim.period:
        found = [p for p in found if p.axis not in (CALENDAR, NOTE)]
        found = [*_placed(claim.period, calendar), *found]
    is_own = isinstance(claim.target, int)
    return Start(
        tuple(found),
        (phrase.start, phrase.end) if phrase else None,
        is_at=relation == START and is_own,
        is_vague=bool(phrase and is_own and _is_vague(phrase)),
        is_sure=claim.score >= _BEYOND_DOUBT
        and (claim.period != OPEN or _is_stated(claim, phrase)),
    )


def _is_stated(claim: Claim, phrase: Phrase | None) -> bool:
    """Where an anchor has no date, the heads only guess that a length runs up to it."""
    return phrase is None or phrase.form not in _LENGTHS or claim.anchor == NOTE


def _meaning(target: Target, base: Target | None, calendar: Calendar) -> Timex:
    """The time that a link names, which may count from an anchor that has no date."""
    phrase = calendar.phrase(target)
    if isinstance(target, str) or phrase is None:
        return undated(str(target))
    if phrase.form in _LENGTHS and phrase.length:
        origin = _meaning(NOTE if base is None else base, None, calendar)
        return take_step(origin, Step(phrase.length.times(-1)))
    return phrase.timex


def _is_vague(phrase: Phrase) -> bool:
    """As "a few years ago" and "as a child" are."""
    if phrase.form is Form.AGE:
        return phrase.timex.age is None
    if phrase.form is Form.FROM_NOTE:
        return not (phrase.timex.value or phrase.timex.offset) and "ago" in phrase.words
    return phrase.form is Form.LENGTH and phrase.timex.value is None


def _event_start(event: Event | None, status: str, calendar: Calendar) -> Start | None:
    """A drug or a stay began once. Other mentions may be of a later moment: "the cough eased"."""
    if not event or event.status != status or not event.start.is_closed:
        return None
    reason = next((each for each in event.reasons if each.side == START), None)
    if reason is None or (event.kind not in (MEDICATION, ENCOUNTER) and len(event.mentions) > 1):
        return None
    time = (reason.start, reason.end) if reason.start is not None and reason.end else None
    return Start(_placed(event.start, calendar), time, is_sure=False)


def _placed(period: Period, calendar: Calendar) -> tuple[Position, ...]:
    ends = Period(period.earliest or period.latest, period.latest or period.earliest)
    found = positions(as_origin(ends), calendar.today) if ends.is_closed else []
    return _opened(found, START if period.is_closed else AFTER if period.earliest else BEFORE)


def _opened(found: Iterable[Position], relation: str) -> tuple[Position, ...]:
    return tuple(
        Position(
            axis,
            -math.inf if relation == BEFORE else first,
            math.inf if relation == AFTER else last,
        )
        for axis, first, last in found
    )


def _ends_too_soon(event: Event | None) -> bool:
    return event is not None and any(
        each.period.precedes(event.start) if each.side == END else event.end.precedes(each.period)
        for each in event.conflicts
    )
