"""Giving clock times the day that stands next to them, or that their sentence or story names."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from ..times.direction import FUTURE, PAST, tense_at
from ..times.lengths import Length, shift
from ..times.note import NoteText
from ..times.scanner import Expression, Grain
from ..times.steps import Step, day_of, days, take_step
from ..times.timex import Position, Timex
from ..times.words import DAY_PART

_DAY_THEN_CLOCK = re.compile(
    r",? (?:(?:at|@|-|by|from) ?)?(?:(?:about|around|approx\w{0,7}) )?|[,@]"
)
_NEW_SENTENCE = re.compile(r"\.\s(?:On|Today|Yesterday|Tomorrow|Tonight|This|Last|Next)\b")
_CLOCK_THEN_DAY = re.compile(rf"(?: [io]n the {DAY_PART}| at night)?,? (?:(?:on|of) (?:the )?)?")
_HABIT = re.compile(
    r"\b(?:usually|normally|typically|always|often|sometimes|most|takes?|wakes|sleeps|naps|goes"
    r"|gets|eats|works|occurs?|mornings|nights|evenings|open|bedtime"
    r"|to bed(?= between)|generally|patterns?)\b"
)
_FASTING = re.compile(r"\b(?:npo|nbm|by mouth) (?:after|from|at|past) $")
_MINUTE = 1 / 1440


def join_day_and_clock(expressions: list[Expression], note: NoteText) -> list[Expression]:
    joined: list[Expression] = []
    for expression in expressions:
        if joined and (both := _join(joined[-1], expression, note)):
            joined[-1] = both
        else:
            joined.append(expression)
    return joined


class ClockDays:
    """Finds the day of a clock time that has none beside it."""

    def __init__(self, note: NoteText, expressions: list[Expression]) -> None:
        self._note, self._expressions = note, expressions

    @cached_property
    def _rivals(self) -> dict[int, list[int]]:
        """The dates and schedules of each sentence."""
        rivals = defaultdict(list)
        for index, expression in enumerate(self._expressions):
            if expression.grain is not Grain.CLOCK and expression.timex.type != "DURATION":
                rivals[self._note.sentence_index(expression.start)].append(index)
        return rivals

    def _rivals_of(self, index: int) -> list[Expression]:
        found = self._rivals[self._note.sentence_index(self._expressions[index].start)]
        return [self._expressions[each] for each in found[:8]]

    def is_single_occasion(self, index: int) -> bool:
        first, last = self._note.sentence_around(self._expressions[index].start)
        is_schedule = any(rival.timex.type == "SET" for rival in self._rivals_of(index))
        return not is_schedule and not _HABIT.search(self._note.text, first, last)

    def dated(self, index: int, day_of_story: Callable[[], Timex | None]) -> Timex:
        note, expression, rivals = self._note, self._expressions[index], self._rivals_of(index)
        clock = expression.timex
        if not (clock.value or "").startswith("T"):
            return clock
        if rivals:
            agree = all(_names_one_day(each) and each.timex == rivals[0].timex for each in rivals)
            is_read = not rivals[0].step or rivals[0].start < expression.start
            return _on_expression(clock, rivals[0], note) if agree and is_read else clock
        day = day_of_story() if self.is_single_occasion(index) else None
        if day is None or not (day_of(day) or (day.offset or "").endswith("D")):
            return clock
        if day.anchor == "note" and not day.value:
            return clock
        # "NPO after midnight" means the end of the day.
        is_midnight = note.text.endswith("midnight", 0, expression.end)
        is_to_come = is_midnight and (
            tense_at(note, expression.start, expression.end) == FUTURE
            or bool(note.before(_FASTING, expression.start))
        )
        dated = _on_day(clock, day, int(is_to_come))
        if note.now and day.type == "DATE" and (dated.value or "") > note.now.isoformat():
            is_past = tense_at(note, expression.start, expression.end) == PAST
            return _on_day(clock, day, -1) if is_past and day_of(day) == note.today else dated
        # From late in the evening to the small hours, the story has passed midnight.
        if day.value and day.value[10:] >= "T18" and (clock.value or "") < "T06":
            return _on_day(clock, day, 1)
        return dated


def _names_one_day(expression: Expression) -> bool:
    timex = expression.timex
    is_day = timex.value is None or day_of(timex) is not None
    return (
        expression.grain is Grain.DAY or timex.type == "TIME" or bool(expression.step)
    ) and is_day


def _join(first: Expression, second: Expression, note: NoteText) -> Expression | None:
    if first.grain is Grain.DAY and second.grain is Grain.CLOCK:
        day, clock, gap = first, second, _DAY_THEN_CLOCK
    elif first.grain is Grain.CLOCK and second.grain is Grain.DAY:
        day, clock, gap = second, first, _CLOCK_THEN_DAY
    else:
        return None
    if day.step or not _names_one_day(day) or not gap.fullmatch(note.text, first.end, second.start):
        return None
    if _NEW_SENTENCE.match(note.cased, first.end - 1):
        return None
    return Expression(first.start, second.end, _on_expression(clock.timex, day, note), Grain.OTHER)


def _on_expression(clock: Timex, day: Expression, note: NoteText) -> Timex:
    if clock.value is None:  # "Yesterday at 3:30" still has its day.
        return replace(day.timex, type="TIME")
    if not clock.value.startswith("T"):
        return clock
    # The small hours of a night belong to the next day.
    is_next_day = note.text.endswith("night", day.start, day.end) and clock.value < "T06"
    return _on_day(clock, day.timex, int(is_next_day))


def _on_day(clock: Timex, day: Timex, days_on: int) -> Timex:
    start, start_day = clock.value or "", day_of(day)
    if start_day is None:
        return _on_undated(start, take_step(day, Step(days(days_on))))
    value = shift(start_day, Length(Fraction(days_on), "day"))
    if value is None or clock.end_value is None:
        return Timex("TIME", value and value + start)
    end = shift(start_day, Length(Fraction(days_on or clock.end_value < start), "day"))
    return Timex("TIME", value + start, end and end + clock.end_value)


def _on_undated(clock: str, day: Timex) -> Timex:
    minute = (int(clock[1:3]) * 60 + int(clock[4:6])) * _MINUTE
    bounds = tuple(
        Position(axis, first + minute, last - 1 + minute + _MINUTE)
        for axis, first, last in day.bounds
    )
    return replace(day, type="TIME", bounds=bounds)
