"""What a note's wording says of when each of its events starts."""

import re
from collections.abc import Collection, Mapping
from datetime import date

from ...reasoning.link import Mention
from ...times import Position, Timex
from ...times.timex import ADMISSION, BIRTH, CALENDAR, DISCHARGE, NOTE, OPERATION
from ..event_kinds import Kind, kind_of
from ..status import OCCURRED, PLANNED, Status
from .milestones import NAMES, is_operation_field
from .placing import Placing
from .readings import How, OwnTime
from .setting import Setting
from .starts import Start, start_by
from .words import Joint

_POINTS_AHEAD = re.compile(r"next|tomorrow|coming|from now|\Ain\b|time\Z")


class Story(Setting):
    """`starts` has the events that the wording places, and `conflicts` the times that are amiss."""

    def __init__(
        self,
        text: str,
        statuses: Mapping[Mention, Status],
        times: Mapping[Mention, Timex],
        note_date: date | None,
        historical: Collection[Mention] = (),
    ) -> None:
        super().__init__(text, statuses, times, historical)
        self.times, self.note_date = times, note_date
        self.conflicts: dict[Mention, Mention] = {}
        placing = Placing(self, times, note_date)
        self.starts = {event: start for event in statuses if (start := placing.start(event))}
        self._date_by_header(placing.header)
        self._place_anchors()
        self._check_future(placing)
        self._check_stay()

    def _date_by_header(self, header: Mapping[str, Mention]) -> None:
        for milestone, time in header.items():
            named = self._named(milestone)
            if milestone == OPERATION:
                listed = [e for e in self.statuses if is_operation_field(self.text, e)]
                named = listed or self._only_one(milestone)
            for event in named:
                if event not in self.starts and self.joint_of(event) is not Joint.PURPOSE:
                    own = OwnTime(time, How.UPON)
                    self.starts[event] = start_by(own, self.times[time], "", self.note_date)

    def _place_anchors(self) -> None:
        """Put the event that other times count from at the zero of their axis."""
        axes = {axis for start in self.starts.values() for axis in start.axes}
        anchors = {e: axis for axis in axes & NAMES.keys() for e in self._only_one(axis)}
        for event in self.statuses:
            time = self.outline.phrase_of(event).counts_from
            axis = self.times[time].anchor if time and time in self.times else None
            if axis and axis not in (NOTE, BIRTH):
                anchors[event] = axis
        for event, axis in anchors.items():
            self.starts.setdefault(event, Start({axis: Position(axis, 0, 1)}))

    def _named(self, milestone: str) -> list[Mention]:
        named = [e for e in self.statuses if NAMES[milestone].fullmatch(self.text, *e)]
        return [e for e in named if self.statuses[e].name == OCCURRED and not self.is_history(e)]

    def _only_one(self, milestone: str) -> list[Mention]:
        named = self._named(milestone)
        return named if len(named) == 1 else []

    def _check_future(self, placing: Placing) -> None:
        """What is dated after the note is planned, unless it is told as done: then it is amiss."""
        for event, start in self.starts.items():
            if start.time and start.is_ahead and self.statuses[event].name == OCCURRED:
                is_done = self.tense_of(event) == "past" or self.is_history(event)
                # Nobody plans a stroke.
                is_done |= kind_of(self.said(event).split()) is Kind.CONDITION
                is_booked = placing.is_booked(event)
                if is_done and not is_booked and not _POINTS_AHEAD.search(self.said(start.time)):
                    if CALENDAR in start.axes:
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
