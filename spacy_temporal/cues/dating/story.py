"""What a note's wording says of when each of its events starts."""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from datetime import date

from ...reasoning.link import Mention
from ...times import Position, Timex
from ...times.timex import ADMISSION, BIRTH, CALENDAR, DISCHARGE, NOTE, OPERATION
from ..event_kinds import Kind, kind_of
from ..sections import find_sections
from ..status import FAMILY, HYPOTHETICAL, OCCURRED, PLANNED, Status
from . import words as w
from .milestones import NAMES, is_operation_field, references
from .outline import Outline
from .own_times import OwnTimes
from .readings import Distance, How, OwnTime
from .starts import Start, note_day, on_axes, opened, start_by
from .words import Joint

_LOOKS_BACK = re.compile(r"discharge\s+(?:summary|date|letter)|date\s+of\s+discharge", re.I)
_EXAMINING = frozenset({"exam", "examination", "o/e"})
_ORDERING = frozenset({"ordered", "requested", "referred", "discussed", "advised", "recommended"})
_REPORTING = frozenset({"reports", "describes", "complains", "notes", "states", "endorses"})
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
        found = references(text, sorted(times))
        referring = {at: what for at, what in found if self.section_of(at) not in _HISTORIES}
        self._outline = Outline(text, sorted(statuses), sorted({*times, *referring}))
        self._heads = Counter(self._said(event).rpartition(" ")[2] for event in statuses)
        in_history = {time for time in times if self.section_of(time) in _HISTORIES}
        self._own = OwnTimes(text, self._outline, times, referring, in_history)
        self._looks_back = bool(self._own.scenes.admitted or _LOOKS_BACK.search(text))
        self.starts = {event: start for event in statuses if (start := self._start(event))}
        self._date_by_header()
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
            timex = self._own.times[own.time]
            if start := self._start_by(event, own):
                if own.time not in self.times:
                    start = start._replace(time=self._own.scenes.sources[own.time], is_at=False)
                found = found._replace(axes=start.axes | found.axes) if found else start
                # A time of day takes its date from the entry that it stands in.
                if timex.type != "TIME" or CALENDAR in found.axes:
                    break
        today = note_day(self.note_date)
        if not found and self.statuses[event].name == PLANNED and self.tense_of(event) != "past":
            return Start(on_axes(day._replace(latest=math.inf) for day in today.values()))
        return Start(today) if not found and self._is_examined_now(event) else found

    def _start_by(self, event: Mention, own: OwnTime) -> Start | None:
        status, timex = self.statuses[event].name, self._own.times[own.time]
        said = self._said(self._own.scenes.sources.get(own.time) or own.time)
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
        is_reason = self._joint_of(event) is Joint.PURPOSE
        if status == PLANNED and is_reason and own.how is How.BY and "by" not in own.lead:
            # "Return in 2 weeks for suture removal."
            return start_by(own._replace(how=How.AT), timex, said, self.note_date)
        if status not in _NOT_YET and own.how is How.AT and not own.lead & {"since", "from"}:
            return self._as_observed(event, start)
        if status in _NOT_YET and own.how is How.AT and not _is_ahead(start):
            # It says when the plan was made, unless it stands beside what is planned.
            before = [
                x.text for x in self._outline.phrase_of(own.time).words if x.end < own.time[0]
            ]
            is_order = "for" not in own.lead and not _ORDERING.isdisjoint(before)
            if is_order or own.distance > Distance.NEXT_PHRASE:
                return start_by(own._replace(how=How.FROM), timex, said, self.note_date)
            return start._replace(is_at=False)
        return start

    def _as_observed(self, event: Mention, start: Start) -> Start | None:
        """The time of a visit or a treatment is not quite that of the complaint behind it."""
        name, index = self._said(event).split(), self._outline.index_of(event)
        kind, joint = kind_of(name), self._joint_of(event)
        if kind is Kind.CONDITION and _is_ahead(start) and self.tense_of(event) != "past":
            return start if self.is_history(event) else None
        if kind is Kind.INTERVENTION or not w.ENCOUNTERS.isdisjoint(name):
            return start
        is_brought = joint in (Joint.WITH, Joint.PURPOSE) and self._outline.follows_visit(index)
        is_reported = not self._outline.clause(index).texts.isdisjoint(_REPORTING)
        if _is_today(start) and (is_brought or is_reported):
            is_told_again = self._heads[self._said(event).rpartition(" ")[2]] > 1
            if is_told_again or joint is Joint.PURPOSE:
                return start._replace(axes=opened(start.axes, How.BY), is_at=False)
            return start._replace(is_at=False)
        return start._replace(is_at=False) if joint is Joint.PURPOSE else start

    def _is_examined_now(self, event: Mention) -> bool:
        if self._looks_back or self._joint_of(event) in (*w.APART, Joint.PURPOSE):
            return False
        if self.statuses[event].name in (*_NOT_YET, FAMILY):
            return False
        if self.section_of(event) == "examination":
            return self._own.scenes.visit is None or self.tense_of(event) != "past"
        opening = self._outline.phrases[self._outline.sentence(self._outline.index_of(event))[0]]
        is_examined = any(word.text in _EXAMINING for word in opening.words[:3])
        return is_examined and self.tense_of(event) != "past"

    def _date_by_header(self) -> None:
        for milestone, time in self._own.scenes.header.items():
            named = self._named(milestone)
            if milestone == OPERATION:
                listed = [e for e in self.statuses if is_operation_field(self.text, e)]
                named = listed or self._only_one(milestone)
            for event in named:
                if event not in self.starts and self._joint_of(event) is not Joint.PURPOSE:
                    own = OwnTime(time, How.UPON)
                    self.starts[event] = start_by(own, self.times[time], "", self.note_date)

    def _place_anchors(self) -> None:
        """Put the event that other times count from at the zero of their axis."""
        axes = {axis for start in self.starts.values() for axis in start.axes}
        anchors = {e: axis for axis in axes & NAMES.keys() for e in self._only_one(axis)}
        for event in self.statuses:
            time = self._outline.phrase_of(event).counts_from
            if time and (axis := self.times[time].anchor) and axis not in (NOTE, BIRTH):
                anchors[event] = axis
        for event, axis in anchors.items():
            self.starts.setdefault(event, Start({axis: Position(axis, 0, 1)}))

    def _named(self, milestone: str) -> list[Mention]:
        named = [e for e in self.statuses if NAMES[milestone].fullmatch(self.text, *e)]
        return [e for e in named if self.statuses[e].name == OCCURRED and not self.is_history(e)]

    def _only_one(self, milestone: str) -> list[Mention]:
        named = self._named(milestone)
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


def _is_today(start: Start) -> bool:
    return NOTE in start.axes and start.axes[NOTE][1:] == (0, 1)


def _is_ahead(start: Start) -> bool:
    return NOTE in start.axes and start.axes[NOTE].earliest >= 1
