"""From a note's reading to its events."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from math import exp, log
from typing import NamedTuple

from ..text.layout import layout_of
from ..text.tense import PAST, tense_near
from ..times.period import OPEN, Period
from ..times.timex import ADMISSION, DISCHARGE, NOTE
from .calendar import Calendar
from .dating import Claim, Dates, date_event
from .event import (
    ALLERGY,
    ENCOUNTER,
    END,
    MEDICATION,
    OBSERVATION,
    OCCURRED,
    PLANNED,
    PROBLEM,
    PROCEDURE,
    START,
    Event,
    EventMention,
    Reason,
)
from .merging import merge_mentions
from .names import is_death, name_event, names_nothing
from .reading import NONE, NoteReading, Reading, chances, likeliest

# Showing what could have been left out costs a reader less than the reverse.
MAJOR = 0.2
_SURE_ERA, _SURE_OVER = 0.99, 0.7
# The weight of each of `Assembled.signs`, and a bias. `spacy project run calibrate` fits them.
UNCALIBRATED = (1.0, 1.0, 1.0, 1.0, 0.0, 0.0)


class Assembled(NamedTuple):
    """An event without its id and score, its readings, and what speaks for its being right."""

    event: Event
    mentions: list[Reading]
    signs: tuple[float, ...]

    def score(self, weights: Sequence[float]) -> float:
        logit = sum(w * sign for w, sign in zip(weights, (*self.signs, 1.0), strict=True))
        return round(1 / (1 + exp(-max(logit, -30))), 3)


def assemble(reading: NoteReading, calendar: Calendar) -> list[Assembled]:
    """The note's events, in the order of their first mentions."""
    merged = merge_mentions(reading, calendar)
    events = [_assemble(mentions, reading.text, calendar) for mentions in merged]
    if death := next((each.event for each in events if is_death(each.event)), None):
        events = [each._replace(event=_ended_by(death, each)) for each in events]
    return events


def _ended_by(death: Event, assembled: Assembled) -> Event:
    """A death ends the stay, and no drug is taken after it."""
    event = assembled.event
    if (
        event.kind not in (ENCOUNTER, MEDICATION, PROCEDURE)
        or event.status != OCCURRED
        or event is death
    ):
        return event
    is_stay = likeliest(chances(assembled.mentions, "anchor")) == ADMISSION
    if is_stay and event.end == OPEN and death.start.day and not death.start.precedes(event.start):
        reasons = (each._replace(side=END) for each in death.reasons)
        event = replace(event, end=death.start, reasons=(*event.reasons, *reasons))
    return replace(event, ongoing=False)


def _assemble(mentions: list[Reading], text: str, calendar: Calendar) -> Assembled:
    kind, layout = likeliest(chances(mentions, "kind")), layout_of(text)
    status, status_chance = _status(mentions)
    is_unsure = status in (OCCURRED, PLANNED) and status_chance < 0.9
    if is_done := is_unsure and all(_is_told_as_done(each, text) for each in mentions):
        status = OCCURRED
    dates = Dates(OPEN, OPEN, [], [], 1.0)
    if status in (OCCURRED, PLANNED) and kind != OBSERVATION:
        dates = date_event(mentions, kind, status == PLANNED, calendar)
        if status == OCCURRED and is_unsure and not is_done and _is_dated_ahead(dates, calendar):
            status, dates = PLANNED, date_event(mentions, kind, True, calendar)
        elif status == PLANNED and _is_told_as_past(dates, mentions, calendar):
            status, dates = OCCURRED, date_event(mentions, kind, False, calendar)
    is_suspected = kind == PROBLEM and all(each.answer("suspected") == "yes" for each in mentions)
    weight = max(chances([mention], "weight")["major"] for mention in mentions)
    is_appointment = kind == ENCOUNTER and status == PLANNED and dates.start.is_closed
    name = name_event([text[mention.start : mention.end] for mention in mentions], kind)
    is_shown = (weight > MAJOR or is_appointment or is_suspected) and not names_nothing(name)
    is_given = any(mention.is_given for mention in mentions)
    ongoing, course_chance = _ongoing(mentions, kind, status, dates.end, calendar)
    event = Event(
        id="",
        name=name,
        kind=kind if is_shown or is_given or not mentions[0].is_patients else OBSERVATION,
        status=status,
        suspected=is_suspected,
        start=_bounded_start(mentions if weight > MAJOR else [], status, dates, calendar),
        end=dates.end,
        ongoing=ongoing,
        mentions=tuple(
            EventMention(
                "",
                each.start,
                each.end,
                text[each.start : each.end],
                layout.section_at(each.start),
                role if (role := each.answer("role")) != NONE else None,
            )
            for each in mentions
        ),
        reasons=tuple(_reason(claim, text, calendar) for claim in dates.reasons),
        conflicts=tuple(_reason(claim, text, calendar) for claim in dates.conflicts),
    )
    found = max(mention.score for mention in mentions) * (weight if event.is_major else 1.0)
    signs = (found, status_chance, dates.score, course_chance)
    return Assembled(event, mentions, (*(log(sign + 0.01) for sign in signs), dates.start != OPEN))


def _status(mentions: list[Reading]) -> tuple[str, float]:
    if not mentions[0].is_patients:
        statuses = chances(mentions, "status")
    else:
        statuses = chances(mentions, "outcome")
    status = likeliest(statuses)
    return status, statuses[status]


def _is_told_as_done(mention: Reading, text: str) -> bool:
    """A date ahead is then a fault of the note, and no sign of a plan."""
    is_agreed = mention.cued_status == mention.answer("status") == OCCURRED
    return is_agreed and tense_near(text, mention.end) == PAST


def _is_told_as_past(dates: Dates, mentions: list[Reading], calendar: Calendar) -> bool:
    """ "MRI yesterday" is no plan, unless a cue says that it was only ordered or due then."""
    return (
        dates.start.precedes(calendar.anchored(NOTE))
        and any(calendar.phrase(each.target) and each.anchor == NOTE for each in dates.reasons)
        and all(each.cued_status == OCCURRED for each in mentions)
    )


def _is_dated_ahead(dates: Dates, calendar: Calendar) -> bool:
    today = calendar.anchored(NOTE)
    ahead = (c.side == START and today.precedes(c.period) for c in dates.conflicts)
    return dates.start == OPEN and any(ahead)


def _bounded_start(
    mentions: list[Reading], status: str, dates: Dates, calendar: Calendar
) -> Period:
    """What the links leave open, the note's date and the stay may still bound."""
    today, admitted = calendar.anchored(NOTE), calendar.anchored(ADMISSION)
    limits = Period(None, today.latest)
    if status == PLANNED:
        limits = Period(today.earliest, None)
    elif status != OCCURRED:
        return OPEN
    elif mentions and dates.start == OPEN:
        eras = chances(mentions, "era")
        began = admitted.latest or today.latest
        if eras["earlier"] > _SURE_ERA and began and began.toordinal() > 1:
            limits = Period(None, began - timedelta(1))
        elif eras["stay"] > _SURE_ERA and admitted.day and not today.precedes(admitted):
            stay = Period(admitted.day, calendar.anchored(DISCHARGE).latest)
            limits = stay.within(limits) if not stay.precedes(admitted) else limits
    by_end = Period(None, dates.end.latest)
    limits = by_end if limits.excludes(by_end) else limits.within(by_end)
    start = dates.start
    # A month stays a month, though the note was written in the middle of it.
    return start if start.is_closed or start.excludes(limits) else start.within(limits)


def _ongoing(
    mentions: list[Reading], kind: str, status: str, end: Period, calendar: Calendar
) -> tuple[bool | None, float]:
    if status != OCCURRED or kind == OBSERVATION:
        return None, 1.0
    if kind == ALLERGY:
        return True, 1.0
    today, course = calendar.anchored(NOTE), chances(mentions, "course")
    if end != OPEN:
        is_settled = today != OPEN and (end.day or today.excludes(end))
        return (today.precedes(end) if is_settled else course["ongoing"] > 0.5), 1.0
    if kind == MEDICATION:
        share = course["ongoing"] / (course["ongoing"] + course["over"] + 1e-9)
        return (None, 1.0) if course[NONE] > 0.8 else (share > 0.5, max(share, 1 - share))
    if course["over"] > _SURE_OVER:
        return False, 1 - course["ongoing"]
    return (True, 1 - course["over"]) if likeliest(course) == "ongoing" else (None, 1.0)


def _reason(claim: Claim, text: str, calendar: Calendar) -> Reason:
    anchor = claim.anchor if isinstance(claim.anchor, str) else None
    if isinstance(claim.anchor, int) and (base := calendar.phrase(claim.anchor)):
        anchor = text[base.start : base.end]
    origin = OPEN if claim.anchor is None else calendar.date(claim.anchor, is_ahead=None).period
    phrase = calendar.phrase(claim.target)
    if phrase is None:
        return Reason(claim.side, "", None, None, None, anchor, *claim.period, origin.day)
    words = text[phrase.start : phrase.end]
    return Reason(
        claim.side, "", phrase.start, phrase.end, words, anchor, *claim.period, origin.day
    )
