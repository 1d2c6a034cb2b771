"""The phrases that may date an event, each as it reads before it has a day to count from."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from datetime import date
from enum import IntEnum, auto
from functools import cached_property, lru_cache

from ..times.axes import length_in_days
from ..times.lengths import read_length
from ..times.quantities import Quantity
from ..times.rules.guesses import guess_times
from ..times.scanner import Expression, Grain, join_ranges
from ..times.steps import STORY, Step
from ..times.timex import BIRTH, NOTE, Timex
from ..times.words import WEEKDAY
from .birth import place_age
from .fields import admission_history
from .finder import SCANNER, FoundTimes, read_times
from .origins import Origins

_HAS_YEAR = re.compile(r"\d{4}|'\d\d|\d[/.-]\w+[/.-]\d\d|\d ?[a-z]{3,9} ?\d\d\b|\by(?:ea)?r")
_FROM_NOTE = re.compile(
    r"\b(?:ago|back|now|to(?:day|ni|morrow)|yest|y'?day|tmr|this|last(?! \w+day (?:in|of))|next"
    r"|other|weekend|lunchtime)|\A(?:in |morning|a )|/52"
    r"|\A(?:\d\d?(?:-\d\d?)? ?|[a-z]+ )(?:[dwy]\b|days?\b|w(?:ee)?k|mo|y(?:ea)?r|h(?:ou)?r)"
)
_WEEKDAY = re.compile(rf"\b{WEEKDAY}\b")
_COUNT = re.compile(r"\d|post|s/p|after|out from|into")
_TO = re.compile(r" ?- ?| (?:to|through|thru|until|till|and) ")
_COUNTED_RANGE = re.compile(
    r"\A(?:in )?\S+(?: to \S+)? ?(?<![a-z])(?:days|w(?:ee)?ks|mo|y(?:ea)?rs|h|/52)"
)
_BEFORE = re.compile(r"\b(?:before|prior to) $")
_OF_TOTAL = re.compile(r"\d(?:/| of )(\d\d?)\b")


class Form(IntEnum):
    DATE = 0
    YEARLESS = auto()  # 3/15, in June
    WEEKDAY = auto()
    FROM_NOTE = auto()  # yesterday, in 2 weeks
    STEP = auto()  # POD 2, the next day
    START_OF_COUNT = auto()  # "POD 4" or "day 3 of 7", read for the day on which the count began
    LENGTH = auto()
    AGE = auto()
    CLOCK = auto()


@dataclass(frozen=True)
class Phrase:
    """One reading of `text[start:end]`. "3/7" has two, a day and a length.

    timex: Its meaning by rule alone.
    is_guess: Only its shape speaks for this reading.
    place: Where it stands in the text that the rules see.
    """

    start: int
    end: int
    form: Form
    timex: Timex
    step: Step | None
    is_guess: bool
    place: range
    words: str

    @property
    def length(self) -> Quantity | None:
        """The amount of time that it names, without a direction."""
        if self.step:
            return self.step.quantity.times(-1 if self.step.goes_back else 1)
        if low := read_length(self.timex.value):
            return Quantity(low.unit, low, read_length(self.timex.end_value))
        reach = length_in_days(self.timex)
        return Quantity("day", None, reach=reach) if reach else None

    @property
    def total_days(self) -> int | None:
        """The 7 of "day 3 of 7"."""
        total = _OF_TOTAL.search(self.words) if self.step else None
        return int(total[1]) if total else None


class NotePhrases:
    def __init__(self, found: FoundTimes) -> None:
        self.found, self.note = found, found.note
        history = admission_history(found.note, found.scanned)
        # The stretch in which "yesterday" was said on the day of admission.
        self.told_on_admission = history[0] if history else range(0)
        phrases = [*self._found_phrases(), *self._guessed_phrases()]
        self.phrases = sorted(phrases, key=lambda phrase: (phrase.start, phrase.is_guess))

    def is_upper_bound(self, target: int | str) -> bool:
        """Whether it is a date after "before", at which nothing can have started."""
        phrase = self.phrases[target] if isinstance(target, int) else None
        is_date = phrase is not None and phrase.form in (Form.DATE, Form.YEARLESS)
        return bool(phrase and is_date and self.note.before(_BEFORE, phrase.place.start))

    def read_on(self, phrase: Phrase, day: date) -> Timex:
        """What a phrase such as "yesterday" would mean if the note were of another day."""
        note = self.note.as_of(day)
        expressions = join_ranges(list(SCANNER.scan(note, phrase.place)), note)
        days = [each.timex for each in expressions if each.grain is not Grain.CLOCK]
        return days[0] if days else phrase.timex

    def _found_phrases(self) -> Iterator[Phrase]:
        placed = self.found.placed
        starts = [expression.start for expression in placed]
        for expression in self.found.scanned:
            whole = placed[bisect_right(starts, expression.start) - 1]
            is_joined = whole.end - whole.start > expression.end - expression.start
            if expression.timex.type != "SET" and not (
                expression.grain is Grain.CLOCK and is_joined
            ):
                phrase = self._phrase(expression, is_guess=False)
                ends = [self._phrase(end, is_guess=False) for end in self._ends(expression, phrase)]
                if not ends or self.note.text.endswith("between ", 0, expression.start):
                    yield from _with_count(replace(phrase, timex=whole.timex))
                    ends = [replace(end, is_guess=True) for end in ends]
                yield from ends

    def _ends(self, expression: Expression, phrase: Phrase) -> list[Expression]:
        """A course starts at one end of "3/8-3/11" and stops at the other."""
        timex = expression.timex
        if timex.type != "DATE" or not timex.end_value or _COUNTED_RANGE.search(phrase.words):
            return []
        joints = list(_TO.finditer(self.note.text, expression.start, expression.end))
        if not joints:
            return []
        joint = joints[len(joints) // 2]
        return [
            Expression(expression.start, joint.start(), Timex("DATE", timex.value), Grain.DAY),
            Expression(joint.end(), expression.end, Timex("DATE", timex.end_value), Grain.DAY),
        ]

    def _guessed_phrases(self) -> Iterator[Phrase]:
        found = [each for each in self.found.scanned if each.timex.type != "SET"]
        ends = [expression.end for expression in found]
        note = copy(self.note)
        note.dates_read = []
        for guess in guess_times(note):
            index = bisect_right(ends, guess.start)
            rival = found[index] if index < len(found) and found[index].start < guess.end else None
            if rival is None or self._is_other_reading(guess, rival):
                phrase = self._phrase(guess, is_guess=True)
                if guess.timex.anchor == BIRTH:
                    phrase = replace(phrase, timex=place_age(guess.timex, self._birth, False))
                yield from _with_count(phrase)

    @cached_property
    def _birth(self) -> Timex:
        return Origins(self.note, list(self.found.placed)).birth

    def _is_other_reading(self, guess: Expression, rival: Expression) -> bool:
        ours, theirs, text = guess.timex, rival.timex, self.note.text
        if (
            ours.type == "DURATION"
            and theirs.type == "DATE"
            and text.startswith("in ", rival.start)
        ):
            return True
        is_short = "/" in text[guess.start : guess.end] or guess[:2] == rival[:2]
        is_known = any(_is_alike(ours.value, value) for value in (theirs.value, theirs.end_value))
        return is_short and not is_known and not (guess.step and rival.step)

    def _phrase(self, expression: Expression, *, is_guess: bool) -> Phrase:
        start, end = map(self.note.source_offset, (expression.start, expression.end))
        place, words = (
            range(expression.start, expression.end),
            self.note.text[expression.start : expression.end],
        )
        form = _form(expression, words)
        return Phrase(start, end, form, expression.timex, expression.step, is_guess, place, words)


def _is_alike(ours: str | None, theirs: str | None) -> bool:
    """Whether they are one value, or one day but for the year."""
    if ours and theirs and len(ours) == len("2024-03-15"):
        return ours[4:] == theirs[4:10]
    return ours is not None and ours == theirs


def _with_count(phrase: Phrase) -> Iterator[Phrase]:
    yield phrase
    step = phrase.step
    if (
        step
        and step.origin not in (STORY, NOTE)
        and not step.goes_back
        and _COUNT.search(phrase.words)
    ):
        yield replace(phrase, form=Form.START_OF_COUNT, is_guess=True)


def _form(expression: Expression, words: str) -> Form:
    timex = expression.timex
    if expression.step:
        return Form.STEP
    if timex.type == "DURATION":
        return Form.LENGTH
    if expression.grain is Grain.CLOCK:
        return Form.CLOCK
    if (timex.anchor or "").startswith(BIRTH):
        return Form.AGE
    if _WEEKDAY.search(words) and not re.search(r"\d|week| in | of ", words):
        return Form.WEEKDAY
    if timex.anchor == NOTE or _FROM_NOTE.search(words):
        return Form.FROM_NOTE
    is_month = len(timex.value or "2024-03-15") <= len("2024-03") and words[-1].isdigit()
    return Form.DATE if is_month or _HAS_YEAR.search(words) else Form.YEARLESS


@lru_cache(maxsize=8)
def find_phrases(text: str, note_date: date | None, date_order: str) -> NotePhrases:
    return NotePhrases(read_times(text, note_date, date_order))
