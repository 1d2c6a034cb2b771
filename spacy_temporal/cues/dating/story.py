"""What a note's wording says of when each of its events starts."""

import math
import re
from bisect import bisect_right
from collections.abc import Mapping
from datetime import date

from ...reasoning.link import Mention
from ...times import Position, Timex, positions
from ...times.lengths import read_length
from ...times.timex import ADMISSION, BIRTH, CALENDAR, DISCHARGE, NOTE, OPERATION
from ..sections import find_sections
from ..status import FAMILY, HYPOTHETICAL, OCCURRED, PLANNED, Status
from . import words as w
from .own_times import NEXT_PHRASE, PARAGRAPH, OwnTime, OwnTimes
from .reach import How
from .starts import Start, moved, note_day, on_axes, start_by, with_age
from .words import Joint

_MILESTONES = {
    ADMISSION: re.compile(r"admi(?:tted|ssion)", re.I),
    DISCHARGE: re.compile(r"discharged(?: home)?", re.I),
    OPERATION: re.compile(r".*(?:surgery|operation|ectomy|otomy|plasty)", re.I | re.S),
}
_LOOKS_BACK = re.compile(r"discharge (?:summary|date|letter)|date of discharge", re.I)
_EXAMINING = frozenset({"exam", "examination", "o/e"})
_POINTS_AHEAD = re.compile(r"next|tomorrow|coming|from now|\Ain\b|time\Z", re.I)
_HISTORIES = ("past_history", "family", "social", "medications", "allergies")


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
        in_history = {time for time in times if self.section_of(time) in _HISTORIES}
        self._own = OwnTimes(text, sorted(statuses), times, in_history)
        self._looks_back = bool(_LOOKS_BACK.search(text)) or self._own.admitted is not None
        own_times = {event: self._own_times(event) for event in statuses}
        found = {event: self._start(event, owned) for event, owned in own_times.items()}
        self.starts = {event: start for event, start in found.items() if start}
        self._join_axes(own_times)
        self._check_dates()

    def section_of(self, mention: Mention) -> str | None:
        at = bisect_right(self._sections, mention[0], key=lambda section: section.start) - 1
        return self._sections[at].kind if at >= 0 and mention[0] < self._sections[at].end else None

    def tense_of(self, event: Mention) -> str | None:
        return self._own.clause_of(event).tense

    def is_history(self, event: Mention) -> bool:
        return self.section_of(event) in _HISTORIES or self._own.joint_of(event) is Joint.HISTORY

    def may_be_older(self, event: Mention) -> bool:
        """Whether it may have begun long before whatever it is told with."""
        words = self.text[slice(*event)].lower().split()
        is_standing = self.tense_of(event) == "present" or not w.LONG_STANDING.isdisjoint(words)
        return is_standing or self.is_history(event) or self._own.joint_of(event) in w.APART

    def _own_times(self, event: Mention) -> list[OwnTime]:
        section = self.section_of(event)
        return [
            own
            for own in self._own.of(event)
            # The date of a log's entry does not reach into its history lists.
            if own.distance < PARAGRAPH
            or section not in _HISTORIES
            or section == self.section_of(own.time)
        ]

    def _start(self, event: Mention, own_times: list[OwnTime]) -> Start | None:
        status, found = self.statuses[event].name, None
        for own in own_times:
            is_length = self.times[own.time].type == "DURATION"
            if own.how is How.ANCHOR or (is_length and status in (PLANNED, HYPOTHETICAL)):
                continue
            start = start_by(own, self.times, self.note_date)
            if status == FAMILY and self.times[own.time].age:
                return None
            if status in (PLANNED, HYPOTHETICAL) and not self._is_due(own, start):
                start = start_by(own._replace(how=How.FROM), self.times, self.note_date)
            if found is None:
                found = start
            elif start.is_at and CALENDAR in start.axes:
                found = found._replace(axes=start.axes | found.axes)
            # A time of day takes its date from the entry that it stands in.
            if CALENDAR in found.axes or self.times[found.time or own.time].type != "TIME":
                break
        if found is None and status == PLANNED and self.tense_of(event) != "past":
            today = note_day(self.note_date).values()
            return Start(on_axes(position._replace(latest=math.inf) for position in today))
        if found is None and self._is_examined_now(event):
            return Start(note_day(self.note_date))
        return found

    def _is_due(self, own: OwnTime, start: Start) -> bool:
        """Whether a time says when a plan is due, rather than when it was made."""
        is_ahead = NOTE in start.axes and start.axes[NOTE].earliest >= 1
        is_beside = own.distance <= NEXT_PHRASE and not self._own.is_time_of_order(own.time)
        return is_ahead or is_beside or own.how is not How.AT

    def _is_examined_now(self, event: Mention) -> bool:
        if self._looks_back or self._own.joint_of(event) in w.APART:
            return False
        if self.statuses[event].name in (PLANNED, HYPOTHETICAL, FAMILY):
            return False
        if self.section_of(event) == "examination":
            return self._own.visit is None or self.tense_of(event) != "past"
        opening = {word.text for word in self._own.opening_of(event).words[:3]}
        return bool(opening & _EXAMINING) and self.tense_of(event) != "past"

    def _join_axes(self, own_times: Mapping[Mention, list[OwnTime]]) -> None:
        """Put each anchor at the zero of its axis, and carry its date to what counts from it."""
        anchors = {
            event: axis
            for axis, pattern in _MILESTONES.items()
            for event in self._only_one(pattern)
            if event not in self.starts and any(axis in s.axes for s in self.starts.values())
        }
        origins = {
            time: on_axes(positions(self.times[origin], self.note_date))
            for time, origin in self._own.origins.items()
        }
        for event, owned in own_times.items():
            for own in owned:
                axis = self.times[own.time].anchor
                if own.how is How.ANCHOR and axis and axis not in (NOTE, BIRTH):
                    anchors[event] = axis
        age = self._present_age()
        for event, start in self.starts.items():
            axes = start.axes
            offset = start.time and start.is_at and read_length(self.times[start.time].offset)
            if offset and start.time in origins:
                axes = moved(origins[start.time], offset) | axes
            is_patients = self.statuses[event].name != FAMILY
            self.starts[event] = start._replace(axes=with_age(axes, age if is_patients else None))
        for event, axis in anchors.items():
            start = self.starts.get(event, Start({}))
            self.starts[event] = start._replace(axes={axis: Position(axis, 0, 1)} | start.axes)

    def _only_one(self, pattern: re.Pattern[str]) -> list[Mention]:
        named = [event for event in self.statuses if pattern.fullmatch(self.text, *event)]
        named = [e for e in named if self.statuses[e].name == OCCURRED and not self.is_history(e)]
        return named if len(named) == 1 else []

    def _present_age(self) -> Position | None:
        time = self._own.present_age
        if time is None or self._own.visit or self.section_of(time) == "family":
            return None
        return on_axes(positions(self.times[time], self.note_date)).get(BIRTH)

    def _check_dates(self) -> None:
        """What is dated after the note is planned, unless it is told as done: then it is amiss."""
        for event, (axes, time, is_at, _) in self.starts.items():
            if (
                time
                and NOTE in axes
                and axes[NOTE].earliest >= 1
                and self.statuses[event].name == OCCURRED
            ):
                is_done = self.tense_of(event) == "past" or self.is_history(event)
                is_booked = any("for" in own.lead for own in self._own.of(event))
                if (
                    is_done
                    and is_at
                    and not is_booked
                    and not _POINTS_AHEAD.search(self.text[slice(*time)])
                ):
                    self.conflicts[event] = time
                else:
                    self.statuses[event] = Status(PLANNED, time)
        stay = [e for axis in (ADMISSION, DISCHARGE) for e in self._only_one(_MILESTONES[axis])]
        dated = [s for e in stay if (s := self.starts.get(e)) and s.time and CALENDAR in s.axes]
        days = [start.axes[CALENDAR] for start in dated]
        if len(days) == 2 and stay[0] < stay[1] and days[1].latest <= days[0].earliest:
            self.conflicts |= {e: s.time for e, s in zip(stay, dated, strict=True) if s.time}
