"""An event's start, given its times, its status and its place in the note."""

import re
from collections import Counter
from collections.abc import Mapping
from datetime import date

from ...episodes import find_times
from ...reasoning.link import Mention
from ...times import Timex, positions
from ...times.timex import BIRTH, CALENDAR, NOTE
from ..event_kinds import Kind, kind_of
from ..status import FAMILY, HYPOTHETICAL, PLANNED
from . import words as w
from .jottings import may_be_plan
from .own_times import OwnTimes
from .readings import Distance, How, OwnTime
from .setting import HISTORIES, Setting
from .starts import Start, note_day, on_axes, opened, start_by
from .words import Joint

_LOOKS_BACK = re.compile(r"discharge\s+(?:summary|date|letter)|date\s+of\s+discharge", re.I)
_EXAMINING = frozenset({"exam", "examination", "o/e"})
_ORDERING = frozenset({"ordered", "requested", "referred", "discussed", "advised", "recommended"})
_REPORTING = frozenset({"reports", "describes", "complains", "notes", "states", "endorses"})
_YEAR = re.compile(r"\d{4}")
_NOT_YET = (PLANNED, HYPOTHETICAL)
_STEP = re.compile(r"\b(?:before|beforehand|prior|earlier|after|later|following)\b")


class Placing:
    def __init__(
        self, setting: Setting, times: Mapping[Mention, Timex], note_date: date | None
    ) -> None:
        self._setting, self._note_date, self._today = setting, note_date, note_day(note_date)
        self._outline = setting.outline
        in_history = {time for time in times if setting.section_of(time) in HISTORIES}
        self._own = OwnTimes(setting.text, setting.outline, times, setting.referring, in_history)
        self.header = self._own.scenes.header
        self._looks_back = bool(self._own.scenes.admitted or _LOOKS_BACK.search(setting.text))
        self._heads = Counter(map(self._head, setting.statuses))

    def is_booked(self, event: Mention) -> bool:
        return any("for" in own.lead for own in self._own.of(event))

    def start(self, event: Mention) -> Start | None:
        found = None
        for own in self._own.of(event):
            if start := self._start_by(event, own):
                if own.time in self._setting.referring:
                    start = start._replace(time=self._own.scenes.sources[own.time], is_at=False)
                found = found._replace(axes=start.axes | found.axes) if found else start
                # A time of day takes its date from the entry that it stands in.
                if self._own.times[own.time].type != "TIME" or CALENDAR in found.axes:
                    break
        return found or self._start_by_note(event)

    def _start_by_note(self, event: Mention) -> Start | None:
        """A plan starts no earlier than the note, and an examination's findings are of its day."""
        setting = self._setting
        status = setting.statuses[event].name
        if status == PLANNED and setting.tense_of(event) != "past":
            return Start(opened(self._today, How.FROM))
        is_examined = status not in (*_NOT_YET, FAMILY) and self._is_examined_now(event)
        return Start(self._today) if is_examined else None

    def _start_by(self, event: Mention, own: OwnTime) -> Start | None:
        setting = self._setting
        status, timex = setting.statuses[event].name, self._own.times[own.time]
        said = setting.said(self._own.scenes.sources.get(own.time) or own.time)
        section = setting.section_of(event)
        is_elsewhere = section in HISTORIES and section != setting.section_of(own.time)
        is_elsewhere |= said == "today" and setting.joint_of(event) is Joint.HISTORY
        # A plan's duration is that of its course, unless it says how soon the plan is due.
        is_amiss = timex.type == "DURATION" and (status in _NOT_YET) != (own.how is How.SOON)
        if is_elsewhere or is_amiss or may_be_plan(setting, event, own, timex):
            return None
        start = start_by(own, timex, said, self._note_date)
        if status == FAMILY and BIRTH in start.axes:
            return None
        if status in _NOT_YET:
            return self._as_planned(event, own, start, said)
        if section == "plan" and _STEP.search(said) and setting.tense_of(event) != "past":
            return start if start.is_ahead else None
        is_occasion = own.how is How.AT and own.lead.isdisjoint(("since", "from"))
        return self._as_observed(event, start) if is_occasion else start

    def _as_planned(self, event: Mention, own: OwnTime, start: Start, said: str) -> Start | None:
        setting, timex = self._setting, self._own.times[own.time]
        if own.how is How.BY and setting.joint_of(event) is Joint.PURPOSE and "by" not in own.lead:
            # "Return in 2 weeks for suture removal."
            return start_by(own._replace(how=How.AT), timex, said, self._note_date)
        if own.how is not How.AT or start.is_ahead:
            return start
        if _STEP.search(said) and setting.tense_of(event) != "past":
            # "Stop it 3 days before" counts from another plan, not from the story so far.
            is_named = self._outline.is_followed_by_object(own.time)
            return start if is_named and NOTE not in start.axes else None
        # It says when the plan was made, unless it stands beside what is planned.
        before = [x.text for x in self._outline.phrase_of(own.time).words if x.end < own.time[0]]
        is_order = "for" not in own.lead and not _ORDERING.isdisjoint(before)
        if is_order or own.distance > Distance.NEXT_PHRASE:
            return Start(opened(start.axes, How.FROM), own.time, is_vague=start.is_vague)
        is_due = setting.tense_of(event) != "past" or "for" in own.lead
        if is_due and (coming := _coming(said, start, self._note_date)):
            start = start_by(own, coming, said, self._note_date)
        return start._replace(is_at=False)

    def _as_observed(self, event: Mention, start: Start) -> Start | None:
        """The time of a visit or a treatment is not quite that of the complaint behind it."""
        setting, index = self._setting, self._outline.index_of(event)
        name, joint = setting.said(event).split(), setting.joint_of(event)
        kind = kind_of(name)
        if kind is Kind.CONDITION and start.is_ahead and setting.tense_of(event) != "past":
            # In "review the pain in 3 months" the time is not the pain's.
            is_dated = start.time and _YEAR.search(setting.text, *start.time)
            return start if is_dated and "due" not in self._outline.phrases[index].texts else None
        if kind is Kind.INTERVENTION or not w.ENCOUNTERS.isdisjoint(name):
            return start
        is_brought = joint in (Joint.WITH, Joint.PURPOSE) and self._outline.follows_visit(index)
        is_reported = not self._outline.clause(index).texts.isdisjoint(_REPORTING)
        if start.is_today and (is_brought or is_reported):
            # Where the note says more of the complaint, that is where its start is told.
            if joint is Joint.PURPOSE or self._heads[self._head(event)] > 1:
                return start._replace(axes=opened(start.axes, How.BY), is_at=False)
            return start._replace(is_at=False)
        return start._replace(is_at=False) if is_brought or joint is Joint.PURPOSE else start

    def _head(self, event: Mention) -> str:
        return self._setting.said(event).rpartition(" ")[2]

    def _is_examined_now(self, event: Mention) -> bool:
        setting, outline = self._setting, self._outline
        if self._looks_back or setting.joint_of(event) in (*w.APART, Joint.PURPOSE):
            return False
        if setting.section_of(event) == "examination":
            return self._own.scenes.visit is None or setting.tense_of(event) != "past"
        opening = outline.phrases[outline.sentence(outline.index_of(event))[0]]
        is_examined = any(word.text in _EXAMINING for word in opening.words[:3])
        return is_examined and setting.tense_of(event) != "past"


def _coming(said: str, start: Start, note_date: date | None) -> Timex | None:
    """A plan's weekday, or its date without a year, read forwards if it was read backwards."""
    # A date in figures is left alone: the order of its day and month came from the whole note.
    if start.is_today or NOTE not in start.axes or "last" in said or not said.islower():
        return None
    for found in find_times(f"It will be on {said}", anchor=note_date):
        ahead = on_axes(positions(found.timex, note_date)).get(NOTE)
        if ahead and 1 <= ahead.earliest <= max(7, -start.axes[NOTE].earliest):
            return found.timex
    return None
