"""What a note's wording says of when each of its events starts."""

import math
import re
from bisect import bisect_right
from collections.abc import Mapping
from datetime import date

from ...reasoning.link import Mention
from ...times import Position, Timex
from ...times.timex import ADMISSION, BIRTH, CALENDAR, DISCHARGE, NOTE, OPERATION
from ..sections import find_sections
from ..status import FAMILY, HYPOTHETICAL, OCCURRED, PLANNED, Status
from . import words as w
from .outline import Outline
from .own_times import OwnTime, OwnTimes
from .reach import How
from .scope import Distance
from .starts import Start, note_day, on_axes, start_by
from .words import Joint

_MILESTONES = {
    ADMISSION: re.compile(r"admi(?:tted|ssion)", re.I),
    DISCHARGE: re.compile(r"discharged(?: home)?", re.I),
    OPERATION: re.compile(r".*(?:surgery|operation|ectomy|otomy|plasty)", re.I | re.S),
}
_LOOKS_BACK = re.compile(r"discharge\s+(?:summary|date|letter)|date\s+of\s+discharge", re.I)
_EXAMINING = frozenset({"exam", "examination", "o/e"})
_ORDERING = frozenset({"ordered", "requested", "referred", "discussed", "advised", "recommended"})
_POINTS_AHEAD = re.compile(r"next|tomorrow|coming|from now|\Ain\b|time\Z")
_HISTORIES = ("past_history", "family", "social", "medications", "allergies")
_NOT_YET = (PLANNED, HYPOTHETICAL)


class Story:
    """`starts` has the events that the wording places, and `conflicts` the times that are amiss."""

    def __init__(
        self,
        text: str,
        statuses: Mapping[Mention, Status],
        times: Mapping[Mention, Timex],
        note_date: date | None,
    ) -> None:
        self.text, self.times, self.note_date = text, times, note_date
        self.statuses = dict(statuses)
        self.conflicts: dict[Mention, Mention] = {}
        self._sections = find_sections(text)
        self._outline = Outline(text, sorted(statuses), sorted(times))
        in_history = {time for time in times if self.section_of(time) in _HISTORIES}
        self._own = OwnTimes(text, self._outline, times, in_history)
        self._looks_back = bool(self._own.admitted or _LOOKS_BACK.search(text))
        self.starts = {event: start for event in statuses if (start := self._start(event))}
        self._place_anchors()
        self._check_future()
        self._check_stay()

    def section_of(self, mention: Mention) -> str | None:
        at = bisect_right(self._sections, mention[0], key=lambda section: section.start) - 1
        return self._sections[at].kind if at >= 0 and mention[0] < self._sections[at].end else None

    def tense_of(self, event: Mention) -> str | None:
        return self._outline.clause(self._outline.index_of(event)).tense

    def is_history(self, event: Mention) -> bool:
        return self.section_of(event) in _HISTORIES or self._joint_of(event) is Joint.HISTORY

    def may_be_older(self, event: Mention) -> bool:
        """Whether it may have begun long before whatever it is told with."""
        is_lasting = not w.LONG_STANDING.isdisjoint(self._said(event).split())
        is_aside = self.is_history(event) or self._joint_of(event) in w.APART
        return is_lasting or is_aside or self.tense_of(event) == "present"

    def _joint_of(self, event: Mention) -> Joint:
        return self._outline.joint(self._outline.index_of(event))

    def _said(self, mention: Mention) -> str:
        return " ".join(self.text[slice(*mention)].lower().split())

    def _start(self, event: Mention) -> Start | None:
        found = None
        for own in self._own.of(event):
            timex = self.times[own.time]
            if start := self._start_by(event, own):
                found = found._replace(axes=start.axes | found.axes) if found else start
                # A time of day takes its date from the entry that it stands in.
                if timex.type != "TIME" or CALENDAR in found.axes:
                    break
        today = note_day(self.note_date)
        if not found and self.statuses[event].name == PLANNED and self.tense_of(event) != "past":
            return Start(on_axes(day._replace(latest=math.inf) for day in today.values()))
        return Start(today) if not found and self._is_examined_now(event) else found

    def _start_by(self, event: Mention, own: OwnTime) -> Start | None:
        status, timex, said = self.statuses[event].name, self.times[own.time], self._said(own.time)
        section = self.section_of(event)
        is_elsewhere = section in _HISTORIES and section != self.section_of(own.time)
        is_elsewhere |= said == "today" and self._joint_of(event) is Joint.HISTORY
        # A plan's duration is that of its course, unless it says how soon the plan is due.
        is_amiss = timex.type == "DURATION" and (status in _NOT_YET) != (own.how is How.SOON)
        if is_elsewhere or is_amiss:
            return None
        start = start_by(own, timex, said, self.note_date)
        if status == FAMILY and BIRTH in start.axes:
            return None
        if status in _NOT_YET and own.how is How.AT and not _is_ahead(start):
            # It says when the plan was made, unless it stands beside what is planned.
            before = [
                x.text for x in self._outline.phrase_of(own.time).words if x.end < own.time[0]
            ]
            is_order = "for" not in own.lead and not _ORDERING.isdisjoint(before)
            if is_order or own.distance > Distance.NEXT_PHRASE:
                return start_by(own._replace(how=How.FROM), timex, said, self.note_date)
        return start

    def _is_examined_now(self, event: Mention) -> bool:
        if self._looks_back or self._joint_of(event) in w.APART:
            return False
        if self.statuses[event].name in (*_NOT_YET, FAMILY):
            return False
        if self.section_of(event) == "examination":
            return self._own.visit is None or self.tense_of(event) != "past"
        opening = self._outline.phrases[self._outline.sentence(self._outline.index_of(event))[0]]
        is_examined = any(word.text in _EXAMINING for word in opening.words[:3])
        return is_examined and self.tense_of(event) != "past"

    def _place_anchors(self) -> None:
        """Put the event that other times count from at the zero of their axis."""
        axes = {axis for start in self.starts.values() for axis in start.axes}
        anchors = {e: axis for axis in axes & _MILESTONES.keys() for e in self._only_one(axis)}
        for event in self.statuses:
            time = self._outline.phrase_of(event).counts_from
            if time and (axis := self.times[time].anchor) and axis not in (NOTE, BIRTH):
                anchors[event] = axis
        for event, axis in anchors.items():
            self.starts.setdefault(event, Start({axis: Position(axis, 0, 1)}))

    def _only_one(self, milestone: str) -> list[Mention]:
        named = [e for e in self.statuses if _MILESTONES[milestone].fullmatch(self.text, *e)]
        named = [e for e in named if self.statuses[e].name == OCCURRED and not self.is_history(e)]
        return named if len(named) == 1 else []

    def _check_future(self) -> None:
        """What is dated after the note is planned, unless it is told as done: then it is amiss."""
        for event, start in self.starts.items():
            if start.time and _is_ahead(start) and self.statuses[event].name == OCCURRED:
                is_done = self.tense_of(event) == "past" or self.is_history(event)
                is_booked = any("for" in own.lead for own in self._own.of(event))
                if is_done and not is_booked and not _POINTS_AHEAD.search(self._said(start.time)):
                    self.conflicts[event] = start.time
                else:
                    self.statuses[event] = Status(PLANNED, start.time)

    def _check_stay(self) -> None:
        """A stay cannot end before it begins."""
        stay = [*self._only_one(ADMISSION), *self._only_one(DISCHARGE)]
        starts = {e: s for e in stay if (s := self.starts.get(e)) and CALENDAR in s.axes}
        days = [start.axes[CALENDAR] for start in starts.values()]
        if len(days) == 2 and stay[0] < stay[1] and days[1].latest <= days[0].earliest:
            self.conflicts |= {event: start.time for event, start in starts.items() if start.time}


def _is_ahead(start: Start) -> bool:
    return NOTE in start.axes and start.axes[NOTE].earliest >= 1
