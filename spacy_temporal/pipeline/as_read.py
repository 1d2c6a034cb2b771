"""What the history's reader says of `doc.spans["events"]`, so that the timeline agrees with it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from spacy.tokens import Doc

from ..cues.dating.starts import Start, on_axes
from ..cues.status import Status
from ..history.event import (
    ALLERGY,
    ENCOUNTER,
    MEDICATION,
    NEGATED,
    OCCURRED,
    PLANNED,
    START,
    Event,
    Reason,
)
from ..history.names import known_concept
from ..reasoning.link import Mention
from ..times import Timex, positions
from ..times.period import as_origin, days_of
from ..times.timex import CALENDAR
from .document_time import get_document_time
from .history_rows import read_events, read_mentions

# Below this score the wording's own rules are right more often.
_SURE = 0.6


class AsRead(NamedTuple):
    """The history's event that a mention belongs to, and the mention's own status and role."""

    event: Event
    status: str
    role: str | None


def read_as(doc: Doc, mentions: Iterable[Mention]) -> dict[Mention, AsRead]:
    rows = read_mentions(doc)
    by_character = {
        position: AsRead(event, row.status or event.status, each.role)
        for event in read_events(doc)
        for each in event.mentions
        if (row := rows.get((each.start, each.end)))
        for position in range(each.start, each.end)
    }
    return {
        m: found
        for m in mentions
        if (found := by_character.get(m[1] - 1) or by_character.get(m[0]))
    }


def status_as_read(by_rule: Status, reading: AsRead) -> Status:
    event, status, role = reading
    if event.kind == ALLERGY and status == OCCURRED:
        status = NEGATED  # So that no query takes it for a drug that was given.
    # A history counts a prescription as the drug's start. Its mention is a plan.
    is_order = event.kind == MEDICATION and role and (by_rule.name, status) == (PLANNED, OCCURRED)
    return by_rule if status == by_rule.name or is_order or event.score < _SURE else Status(status)


def starts_as_read(
    doc: Doc,
    readings: Mapping[Mention, AsRead],
    times: Mapping[Mention, Timex],
    by_rule: Mapping[Mention, Start],
) -> Iterator[tuple[Mention, Start | None]]:
    """The starts that differ from the rules'. None where they date what is undated."""
    today = get_document_time(doc)
    owners = {position: time for time in times for position in range(*time)}
    for mention, (event, status, role) in readings.items():
        # "Discharged" and "stopped" stand on the timeline where their event ends.
        if (
            event.score < _SURE
            or status != event.status
            or role == "stop"
            or event.kind == ENCOUNTER
        ):
            continue
        ruled = days_of(by_rule[mention].axes.get(CALENDAR)) if mention in by_rule else None
        reasons = [each for each in event.reasons if each.side == START and each.period.is_closed]
        if reasons and event.start.is_closed:
            is_amiss = ruled is None or not ruled.is_closed or ruled.excludes(event.start)
            if is_amiss and _tells_start(mention, event, reasons[0]):
                time = owners.get(-1 if reasons[0].start is None else reasons[0].start)
                yield mention, Start(on_axes(positions(as_origin(event.start), today)), time, True)
        elif ruled and ruled.earliest and event.start.precedes(ruled):
            yield mention, None


def _tells_start(mention: Mention, event: Event, reason: Reason) -> bool:
    """An event's other mentions may stand for later moments of it, as in "the cough worsened".

    Those of a drug count where they name the same drug.
    """
    told = min(event.mentions, key=lambda each: abs(each.start - (reason.start or 0)))
    drug = known_concept(told.text, MEDICATION) if event.kind == MEDICATION else None
    return any(
        each is told or (drug and known_concept(each.text, MEDICATION) == drug)
        for each in event.mentions
        if each.start < mention[1] and mention[0] < each.end
    )
