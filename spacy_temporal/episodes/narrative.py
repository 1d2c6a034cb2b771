"""Following the narrative, to give "two days later" and "POD 2" the point that they count from."""

import re
from dataclasses import replace

from ..times.axes import positions
from ..times.direction import FUTURE, PAST, tense_at
from ..times.note import NoteText
from ..times.scanner import Expression, Grain, is_birth_date
from ..times.steps import STORY, Step, days, from_note, note_origin, take_step, undated
from ..times.timex import ADMISSION, BIRTH, Timex
from .birth import place_age
from .clock_days import ClockDays, join_day_and_clock
from .origins import Origins
from .statements import is_history

_START = "start"  # The anchor of a story that has no time yet.
_FIELD = re.compile(
    r"\b(?:\w{0,10}date\w{0,5}|do[sab]|admitted|admission|discharged?|dictated|signed)\b"
    r"[a-z/ ]{0,20}[*_]{0,2}[:=|][*_| \"]{0,5}$"
)
_ASIDE = re.compile(r"(?:\b(?:since|until|born)|\() ?$|\b(?:that|which|who) [a-z ]{0,30}$")
_PAST_PERFECT = re.compile(r"\bhad (?:also |first )?(?:been|had|begun|\w{2,20}(?:ed|en|one))\b")
_IS_TODAY = re.compile(r"\b(?:(?:s?he|patient|pt|who|today) is|now|currently|today[,:]?) (?:on )?$")
_TODAY_AFTER = re.compile(r",? \(?today\b")
_COARSE = 20  # Days. A year or an age is too wide to go on counting days from for long.


def follow_story(expressions: list[Expression], note: NoteText) -> list[Expression]:
    """The expressions with their steps taken, and their ages and clock times placed."""
    expressions = join_day_and_clock(expressions, note)
    if not any(m.step or m.timex.anchor == BIRTH or m.grain is Grain.CLOCK for m in expressions):
        return expressions
    return join_day_and_clock(_Story(note, expressions).read(), note)


class _Story:
    def __init__(self, note: NoteText, expressions: list[Expression]) -> None:
        self._note, self._expressions = note, expressions
        self._origins = Origins(note, expressions)
        self._clock_days = ClockDays(note, expressions)
        # Indexes of expressions: the last point of any kind, the last that is no flashback, and the
        # last of those that was not reached by counting back.
        self._last: int | None = None
        self._reached: int | None = None
        self._present: int | None = None

    def read(self) -> list[Expression]:
        for index, expression in enumerate(self._expressions):
            if expression.timex.type in ("DATE", "TIME"):
                self._expressions[index] = expression._replace(timex=self._meaning(index))
                self._move_to(index)
        return [expression._replace(step=None) for expression in self._expressions]

    def _meaning(self, index: int) -> Timex:
        note, expression = self._note, self._expressions[index]
        step = expression.step
        if step is None:
            if expression.timex.anchor == BIRTH:
                is_planned = tense_at(note, expression.start, expression.end) == FUTURE
                return place_age(expression.timex, self._origins.birth, is_planned)
            if expression.grain is Grain.CLOCK:
                return self._clock_days.dated(index, lambda: self._day_of_clock(index))
            return expression.timex
        if step.origin == STORY:
            return take_step(self._story_origin(step, index), step)
        origin = self._origins.named_by(step, index)
        timex = take_step(origin, step)
        is_today = note.before(_IS_TODAY, expression.start) or note.after(
            _TODAY_AFTER, expression.end
        )
        if is_today and not (timex.value or step.goes_back):
            self._origins.infer(origin, step)
            today = from_note(note, days(0))
            return replace(today if today.value else timex, bounds=today.bounds + timex.bounds[-1:])
        return timex

    def _move_to(self, index: int) -> None:
        note, expression = self._note, self._expressions[index]
        if expression.grain is Grain.CLOCK and not positions(expression.timex):
            if not self._clock_days.is_single_occasion(index):
                return
        elif note.before(_FIELD, expression.start) or is_birth_date(note, expression.start):
            return
        goes_back = bool(expression.step and expression.step.goes_back)
        is_flashback = (
            is_history(note, expression.start)
            or note.before(_ASIDE, expression.start)
            or (goes_back and self._in_sentence(self._reached, index))
            or (goes_back and self._is_past_perfect(index))
        )
        self._last = index
        if not is_flashback:
            self._reached = index
            if not (goes_back and expression.step and expression.step.origin == STORY):
                self._present = index

    def _story_origin(self, step: Step, index: int) -> Timex:
        note, expression = self._note, self._expressions[index]
        point = self._point(step, index)
        told = self._origins.episodes.last_told(expression.start)
        # In "she was admitted two days later" the step leads to the admission, not from it.
        while told and told[1].dated_by == index:
            told = self._origins.episodes.last_told(told[0])
        if told and (point is None or told[0] > self._expressions[point].start):
            place, episode = told
            if episode.dated_by not in (None, point):
                return self._origins.of_episode(episode, index)
            if point is None or (episode.dated_by != point and self._has_left(point, place)):
                is_visit = episode.word == "presented" and not self._origins.episodes.has_admission
                if is_visit and step.goes_back and note.today:
                    return note_origin(note)
                return self._origins.of_episode(episode, index)
        is_planned = (
            not step.goes_back and tense_at(note, expression.start, expression.end) == FUTURE
        )
        if point is not None and not (is_planned and self._is_past(point, index)):
            return self._origins.of_expression(point)
        if is_planned:
            return note_origin(note)
        return undated(
            _START if self._last is None else f"point {note.source_offset(expression.start)}"
        )

    def _point(self, step: Step, index: int) -> int | None:
        """The expression that the story stands at, as seen from the step at `index`."""
        point = self._present if step.goes_back else self._reached
        last = self._last
        if last is None:
            return None
        last_step = self._expressions[last].step
        if last != point and not (step.goes_back and last_step and last_step.goes_back):
            stays_in_flashback = not step.goes_back and self._is_past_perfect(index)
            is_alone = self._in_sentence(last, index) and not self._in_sentence(point, index)
            is_adjacent = point is None and self._sentences_between(last, index) <= 1
            if (
                stays_in_flashback
                or is_alone
                or (is_adjacent and not self._is_too_wide(last, step))
            ):
                return last
        if point is not None and self._is_too_wide(point, step):
            has_value = bool(
                self._expressions[point].timex.value or self._expressions[point].timex.age
            )
            if has_value and self._sentences_between(point, index) > 3:
                return None
        return point

    def _has_left(self, point: int, place: int) -> bool:
        """Whether an undated episode told at `place` is at some later time than the expression."""
        expression, note = self._expressions[point], self._note
        told = self._origins.episodes.last_told(place + 1)
        if told and not told[1].name.startswith(ADMISSION) and told[1].word != "presents":
            return note.sentence_index(place) != note.sentence_index(expression.start)
        return bool(
            (told and told[1].word == "presents")
            or (expression.step and expression.step.goes_back)
            or note.text.endswith(" ago", 0, expression.end)
            or self._is_too_wide(point, Step(days(1)))
        )

    def _day_of_clock(self, index: int) -> Timex | None:
        """The day that the story has reached, or in a note that tells no story, the note's own."""
        if self._reached is not None:
            is_near = self._sentences_between(self._reached, index) <= 2
            return self._expressions[self._reached].timex if is_near else None
        return None if self._origins.episodes.has_admission else from_note(self._note, days(0))

    def _is_too_wide(self, point: int, step: Step) -> bool:
        known = positions(self._expressions[point].timex)
        is_wide = bool(known) and known[0].latest - known[0].earliest > _COARSE
        return is_wide and step.quantity.unit not in ("month", "year")

    def _is_past(self, point: int, index: int) -> bool:
        expression = self._expressions[point]
        is_past = tense_at(self._note, expression.start, expression.end) == PAST
        return is_past and not self._in_sentence(point, index)

    def _is_past_perfect(self, index: int) -> bool:
        first, last = self._note.sentence_around(self._expressions[index].start)
        return bool(_PAST_PERFECT.search(self._note.text, first, last))

    def _in_sentence(self, point: int | None, index: int) -> bool:
        return point is not None and self._sentences_between(point, index) == 0

    def _sentences_between(self, point: int, index: int) -> int:
        first, second = (
            self._note.sentence_index(self._expressions[i].start) for i in (point, index)
        )
        return second - first
