"""The days that other times count from: the birth, the stay, the operation and each cycle."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ..times.landmarks import DAY_COUNT
from ..times.period import Period, as_origin, period_of
from ..times.steps import STORY, Step, take_step
from ..times.timex import ADMISSION, BIRTH, DISCHARGE, NOTE, OPERATION
from .fields import field_at
from .phrases import Form, NotePhrases, Phrase
from .statements import Episodes

# Any event may be linked to one of these, however far away its date stands.
ANCHORS = (NOTE, ADMISSION, DISCHARGE, OPERATION)
_BESIDE = re.compile(r"[ ,:=(-]{1,3}(?:(?:on|was|is|was on|given|due) )?\(?")
_ONE_DAY = re.compile(r"\b(?:on|by|from|since|until|till|through|to|after|for|at|in) (?:the )?$")
_TODAY_REACH = 700


class Anchor(NamedTuple):
    """`phrase` gives the day, where the note does. `is_sure`: it is a field, or stated outright."""

    period: Period
    phrase: Phrase | None = None
    is_sure: bool = True


@lru_cache(maxsize=8)
def find_anchors(times: NotePhrases) -> Mapping[str, Anchor]:
    """Each anchor by the name that steps give their origin. The first source to date one wins."""
    today = times.note.today
    anchors = {NOTE: Anchor(Period(today, today))} if today else {}
    for source in (_fields, _dated_counts, _counts_of_today, _statements):
        for name, anchor in source(times):
            if anchor.period.is_closed:
                anchors.setdefault(name, anchor)
    return anchors


def count_start(step: Step, day: Period) -> Period:
    """The day on which a count began, given the day that it has reached."""
    return period_of(take_step(as_origin(day), Step(step.quantity.times(-1))))


def _fields(times: NotePhrases) -> Iterator[tuple[str, Anchor]]:
    for phrase in times.phrases:
        is_day = phrase.form in (Form.DATE, Form.YEARLESS, Form.FROM_NOTE)
        if is_day and (field := field_at(times.note.text, phrase.place.start)):
            yield field, Anchor(period_of(replace(phrase.timex, end_value=None)), phrase)


def _counts(times: NotePhrases) -> Iterator[tuple[int, Phrase, Step]]:
    for index, phrase in enumerate(times.phrases):
        if phrase.form is Form.START_OF_COUNT and phrase.step and phrase.step.origin != DAY_COUNT:
            yield index, phrase, phrase.step


def _dated_counts(times: NotePhrases) -> Iterator[tuple[str, Anchor]]:
    """As in "POD 2 (5 March)", "C1D1 3/5/24" and "today is hospital day 3"."""
    for index, count, step in _counts(times):
        for other in times.phrases[max(index - 3, 0) : index + 3]:
            first, second = sorted((count.place, other.place), key=lambda place: place.start)
            is_beside = _BESIDE.fullmatch(times.note.text, first.stop, second.start)
            if is_beside and not other.step and (day := period_of(other.timex)).day:
                yield step.origin, Anchor(count_start(step, day), other, is_sure=False)


def _counts_of_today(times: NotePhrases) -> Iterator[tuple[str, Anchor]]:
    """A progress note opens with the days that it has reached: "HD 6, POD 4"."""
    note = times.note
    for _, count, step in _counts(times):
        is_early = count.place.start < _TODAY_REACH and step.origin != STORY
        if note.today and is_early and not note.before(_ONE_DAY, count.place.start):
            start = count_start(step, Period(note.today, note.today))
            yield step.origin, Anchor(start, count, is_sure=False)


def _statements(times: NotePhrases) -> Iterator[tuple[str, Anchor]]:
    placed = times.found.placed
    episodes = Episodes(times.note, placed)
    for name in (ADMISSION, DISCHARGE, OPERATION, BIRTH):
        episode = episodes.current(name, 0)
        if episode and episode.dated_by is not None:
            expression = placed[episode.dated_by]
            phrase = next((p for p in times.phrases if expression.start <= p.place.start), None)
            if (period := period_of(expression.timex)).day:
                yield name, Anchor(period, phrase, is_sure=False)
