"""An event's start, given its times, its status and its place in the note."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from datetime import date

from ...reasoning.link import Mention
from ...times import Timex, length_in_days
from ...times.timex import BIRTH, CALENDAR, NOTE
from ..event_kinds import Kind, kind_of
from ..status import FAMILY, HYPOTHETICAL, PLANNED
from . import words as w
from .own_times import OwnTimes
from .readings import Distance, How, OwnTime
from .setting import HISTORIES, Setting
from .starts import Start, note_day, on_axes, opened, start_by
from .words import Joint

_LOOKS_BACK = re.compile(r"discharge\s+(?:summary|date|letter)|date\s+of\s+discharge", re.I)
_EXAMINING = frozenset({"exam", "examination", "o/e"})
_ORDERING = frozenset({"ordered", "requested", "referred", "discussed", "advised", "recommended"})
_REPORTING = frozenset({"reports", "describes", "complains", "notes", "states", "endorses"})
_NOT_YET = (PLANNED, HYPOTHETICAL)
_STEP = re.compile(r"\b(?:before|beforehand|prior|earlier|after|later|following)\b")
_LONGEST_COURSE = 62


class Placing:
    def __init__(
        self, setting: Setting, times: Mapping[Mention, Timex], note_date: date | None
    ) -> None:
        self._setting, self._note_date, self._today = setting, note_date, note_day(note_date)
        in_history = {time for time in times if setting.section_of(time) in HISTORIES}
        self._own = OwnTimes(setting.text, setting.outline, times, setting.referring, in_history)
        self.header = self._own.scenes.header
        self._looks_back = bool(self._own.scenes.admitted or _LOOKS_BACK.search(setting.text))
        self._heads = Counter(setting.said(event).rpartition(" ")[2] for event in setting.statuses)

    def is_booked(self, event: Mention) -> bool:
        return any("for" in own.lead for own in self._own.of(event))

    def start(self, event: Mention) -> Start | None:
        found = None
        for own in self._own.of(event):
            timex = self._own.times[own.time]
            if start := self._start_by(event, own):
                if own.time in self._setting.referring:
                    start = start._replace(time=self._own.scenes.sources[own.time], is_at=False)
                found = found._replace(axes=start.axes | found.axes) if found else start
                # A time of day takes its date from the entry that it stands in.
                if timex.type != "TIME" or CALENDAR in found.axes:
                    break
        today = self._today
        if (
            not found
            and self._setting.statuses[event].name == PLANNED
            and self._setting.tense_of(event) != "past"
        ):
            return Start(on_axes(day._replace(latest=math.inf) for day in today.values()))
        return Start(today) if not found and self._is_examined_now(event) else found

    def _start_by(self, event: Mention, own: OwnTime) -> Start | None:
        status, timex = self._setting.statuses[event].name, self._own.times[own.time]
        said = self._setting.said(self._own.scenes.sources.get(own.time) or own.time)
        section = self._setting.section_of(event)
        is_elsewhere = section in HISTORIES and section != self._setting.section_of(own.time)
        is_elsewhere |= said == "today" and self._setting.joint_of(event) is Joint.HISTORY
        # A plan's duration is that of its course, unless it says how soon the plan is due.
        is_amiss = timex.type == "DURATION" and (status in _NOT_YET) != (own.how is How.SOON)
        if is_elsewhere or is_amiss or self._is_course(event, own, timex):
            return None
        start = start_by(own, timex, said, self._note_date)
        if status == FAMILY and BIRTH in start.axes:
            return None
        is_reason = self._setting.joint_of(event) is Joint.PURPOSE
        if status == PLANNED and is_reason and own.how is How.BY and "by" not in own.lead:
            # "Return in 2 weeks for suture removal."
            return start_by(own._replace(how=How.AT), timex, said, self._note_date)
        if status not in _NOT_YET and own.how is How.AT and not own.lead & {"since", "from"}:
            return self._as_observed(event, start)
        if status in _NOT_YET and own.how is How.AT and not start.is_ahead:
            if _STEP.search(said) and self._setting.tense_of(event) != "past":
                # "Stop it 3 days before" counts from another plan, not from the story so far.
                is_named = self._setting.outline.is_followed_by_object(own.time)
                return start if is_named and NOTE not in start.axes else None
            # It says when the plan was made, unless it stands beside what is planned.
            before = [
                x.text
                for x in self._setting.outline.phrase_of(own.time).words
                if x.end < own.time[0]
            ]
            is_order = "for" not in own.lead and not _ORDERING.isdisjoint(before)
            if is_order or own.distance > Distance.NEXT_PHRASE:
                return start_by(own._replace(how=How.FROM), timex, said, self._note_date)
            return start._replace(is_at=False)
        return start

    def _is_course(self, event: Mention, own: OwnTime, timex: Timex) -> bool:
        """Whether it is a prescription without a verb: "boot for 4 weeks"."""
        days, setting = length_in_days(timex), self._setting
        if own.how is not How.FOR or not days or days[0] > _LONGEST_COURSE:
            return False
        texts = setting.outline.phrase_of(event).texts
        is_running = not (texts | own.lead).isdisjoint(("on", "taking", "using", "past", "last"))
        if is_running or setting.tense_of(event) or setting.is_history(event):
            return False
        return own.time[0] > event[0] and kind_of(setting.said(event).split()) is Kind.INTERVENTION

    def _as_observed(self, event: Mention, start: Start) -> Start | None:
        """The time of a visit or a treatment is not quite that of the complaint behind it."""
        name, index = self._setting.said(event).split(), self._setting.outline.index_of(event)
        kind, joint = kind_of(name), self._setting.joint_of(event)
        if kind is Kind.CONDITION and start.is_ahead and self._setting.tense_of(event) != "past":
            return start if self._setting.is_history(event) else None
        if kind is Kind.INTERVENTION or not w.ENCOUNTERS.isdisjoint(name):
            return start
        is_brought = joint in (Joint.WITH, Joint.PURPOSE) and self._setting.outline.follows_visit(
            index
        )
        is_reported = not self._setting.outline.clause(index).texts.isdisjoint(_REPORTING)
        if start.is_today and (is_brought or is_reported):
            is_told_again = self._heads[self._setting.said(event).rpartition(" ")[2]] > 1
            if is_told_again or joint is Joint.PURPOSE:
                return start._replace(axes=opened(start.axes, How.BY), is_at=False)
            return start._replace(is_at=False)
        return start._replace(is_at=False) if is_brought or joint is Joint.PURPOSE else start

    def _is_examined_now(self, event: Mention) -> bool:
        if self._looks_back or self._setting.joint_of(event) in (*w.APART, Joint.PURPOSE):
            return False
        if self._setting.statuses[event].name in (*_NOT_YET, FAMILY):
            return False
        if self._setting.section_of(event) == "examination":
            return self._own.scenes.visit is None or self._setting.tense_of(event) != "past"
        opening = self._setting.outline.phrases[
            self._setting.outline.sentence(self._setting.outline.index_of(event))[0]
        ]
        is_examined = any(word.text in _EXAMINING for word in opening.words[:3])
        return is_examined and self._setting.tense_of(event) != "past"
