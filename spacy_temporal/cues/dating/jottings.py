"""Jottings without a verb, whose time may as well lie ahead as behind."""

import re

from ...reasoning.link import Mention
from ...times import Timex, length_in_days
from ..event_kinds import Kind, kind_of
from ..status import OCCURRED
from .readings import Distance, How, OwnTime
from .setting import Setting
from .words import TIME

_RUNNING = frozenset({"on", "taking", "using", "past", "last"})
_LONGEST_COURSE = 62
_VISITS = frozenset({"clinic", "nurse", "opa", "review", "r/v", "revisit", "appt", "home", "toc"})
_WEEKDAY = re.compile(r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?")


def may_be_plan(setting: Setting, event: Mention, own: OwnTime, timex: Timex) -> bool:
    """Whether it is one such as "Boot for 4 weeks", "Clinic 3/12" or "Bloods Monday"."""
    if own.distance is not Distance.OWN_PHRASE or own.time[0] < event[0]:
        return False
    is_told = setting.tense_of(event) or setting.statuses[event].name != OCCURRED
    if is_told or setting.is_history(event):
        return False
    index, name = setting.outline.index_of(event), setting.said(event).split()
    phrase = setting.outline.phrases[index]
    is_visit = not _VISITS.isdisjoint(name)
    if not (is_visit or kind_of(name) is Kind.INTERVENTION):
        return False
    if own.how is How.FOR and (days := length_in_days(timex)):
        is_running = not _RUNNING.isdisjoint(phrase.texts | own.lead)
        return not is_running and (is_visit or days[0] <= _LONGEST_COURSE)
    # A result after it shows that it was done: "CT Monday: normal".
    ends = phrase.words[-1].text == TIME and setting.outline.sentence(index)[1] == index + 1
    is_bare = len(own.lead) == 1 and not any(text.endswith("ed") for text in phrase.texts)
    return ends and is_bare and bool(_WEEKDAY.fullmatch(setting.said(own.time)))
