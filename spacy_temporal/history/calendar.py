"""The days that a link gives: its phrase, counted from its anchor, in its event's direction."""

from calendar import monthrange
from dataclasses import replace
from datetime import MAXYEAR, MINYEAR, date
from fractions import Fraction
from typing import NamedTuple

from ..episodes.anchors import Anchor, count_start, find_anchors
from ..episodes.phrases import Form, Phrase
from ..times.landmarks import DAY_COUNT, PRESENTATION, TREATMENT
from ..times.lengths import Length, point_type
from ..times.period import OPEN, Period, as_origin, period_of
from ..times.quantities import Quantity
from ..times.steps import STORY, Step, days, from_note, take_step
from ..times.timex import ADMISSION, BIRTH, DISCHARGE, NOTE, OPERATION
from .event import END, START
from .reading import NoteReading, Target, chances

# Whose day stands in for an origin that the note does not date by that name.
_STAND_INS = {
    PRESENTATION: ADMISSION,
    DAY_COUNT: ADMISSION,
    TREATMENT: OPERATION,
    "delivery": OPERATION,
}
_COUNTERS = (ADMISSION, DISCHARGE, OPERATION, BIRTH, DAY_COUNT, "delivery", "cycle")
_FROM_THE_PRESENT = (Form.FROM_NOTE, Form.WEEKDAY, Form.LENGTH)
_LONGEST_CHAIN = 6
_NEAR_DAYS, _INFANCY_DAYS = 90, 365
_HALF_A_DAY = 0.5
# "For years" or "many months" gives a latest day and no earliest.
_WIDEST_VAGUE = 10
_RATHER, _MUCH_RATHER = 3, 20


class Dated(NamedTuple):
    period: Period = OPEN
    counted_from: Target | None = None


class Calendar:
    def __init__(self, reading: NoteReading) -> None:
        self._times, self._bases = reading.times, reading.bases
        self.today = reading.times.note.today
        self.anchors = dict(find_anchors(reading.times))
        for anchor, name, side in (
            (ADMISSION, ADMISSION, START),
            (OPERATION, OPERATION, START),
            (DISCHARGE, ADMISSION, END),
        ):
            if anchor not in self.anchors or not self.anchors[anchor].is_sure:
                self._adopt(reading, anchor, name, side)

    def _adopt(self, reading: NoteReading, anchor: str, event: str, side: str) -> None:
        """Date an anchor by the mentions that the model takes for this stay or its operation."""
        # An operation or a discharge from before the admission is of another stay.
        admitted = OPEN if anchor == ADMISSION else self.anchored(ADMISSION)
        if self.anchored(anchor).precedes(admitted):
            del self.anchors[anchor]
        links = [
            (link.score * chances([mention], "anchor")[event], link.target)
            for mention in reading.mentions
            if mention.answer("anchor") == event
            for link in mention.links
            if link.relation == side and link.target != anchor
        ]
        for score, target in sorted(links, key=lambda link: -link[0]):
            period = self.date(target, side=side).period
            is_likely = score > (0.5 if anchor in self.anchors else 0.25)
            if period.day and is_likely and not period.precedes(admitted):
                self.anchors[anchor] = Anchor(period, self.phrase(target))
                return

    def phrase(self, target: Target) -> Phrase | None:
        if isinstance(target, int):
            return self._times.phrases[target]
        return self.anchors[target].phrase if target in self.anchors else None

    def anchored(self, name: str) -> Period:
        return self.anchors[name].period if name in self.anchors else OPEN

    def date(
        self, target: Target, *, side: str = START, is_ahead: bool | None = False, depth: int = 0
    ) -> Dated:
        """`is_ahead`: Whether the event says that the day is to come. None if it can't."""
        if isinstance(target, str):
            return Dated(self.anchored(target), target)
        phrase, base = self._times.phrases[target], self._base(target)
        if depth == 0 and self._is_birth_field(phrase):
            return Dated()
        if phrase.total_days and phrase.form is Form.STEP:
            # "Day 3 of 7" says how far a course has come.
            phrase, base = replace(phrase, form=Form.START_OF_COUNT), NOTE
        own = period_of(phrase.timex, self.today)
        if base is None or depth > _LONGEST_CHAIN:
            return Dated(own)
        origin = self.date(base, is_ahead=None, depth=depth + 1).period
        if not origin.is_closed:
            # The story may know what the anchor does not.
            return Dated(own if phrase.form in (Form.STEP, Form.YEARLESS) else OPEN, base)
        if phrase.form is Form.YEARLESS:
            nearest = _in_year(own, origin, None, False)
            # Whether a course is over is less sure than that its end is near the note.
            if side == END and base == NOTE and not nearest.excludes(_around(origin)):
                return Dated(nearest)
            return Dated(_in_year(own, origin, is_ahead if base == NOTE else None, base != NOTE))
        return Dated(self._counted(phrase, origin, side, is_ahead), base)

    def _is_birth_field(self, phrase: Phrase) -> bool:
        """The header's date of birth dates nothing, but in the note of an infant."""
        birth = self.anchors.get(BIRTH)
        if not (birth and birth.is_sure and birth.phrase and birth.phrase.start == phrase.start):
            return False
        return moved(birth.period, days(_INFANCY_DAYS)).precedes(self.anchored(NOTE))

    def _base(self, index: int) -> Target | None:
        phrase, chosen = self._times.phrases[index], self._bases.get(index)
        if phrase.form in (Form.DATE, Form.AGE):
            return None
        is_from_note = chosen in (None, NOTE) and phrase.form in _FROM_THE_PRESENT
        if is_from_note and phrase.place.start in self._times.told_on_admission:
            return ADMISSION
        if phrase.step is None or phrase.form is Form.START_OF_COUNT:
            return NOTE if chosen is None else chosen
        origin = phrase.step.origin
        if origin in self.anchors and not isinstance(chosen, int):
            return origin
        if chosen is not None and not (chosen == NOTE and origin.startswith(_COUNTERS)):
            return chosen
        if origin == STORY or period_of(phrase.timex).day:
            return None
        return _STAND_INS.get(origin, origin)

    def _counted(self, phrase: Phrase, origin: Period, side: str, is_ahead: bool | None) -> Period:
        if phrase.form is Form.LENGTH and (length := phrase.length):
            length, note = length.times(1 if is_ahead else -1), self._times.note
            if (
                note.now
                and origin.day == note.today
                and length.low
                and point_type(length.unit) == "TIME"
            ):
                return period_of(from_note(note, length))
            return moved(origin, length)
        if phrase.form is Form.START_OF_COUNT and phrase.step:
            start, total = count_start(phrase.step, origin), phrase.total_days
            if side == END:
                return moved(start, days(total - 1)) if total and start.is_closed else origin
            return start
        if phrase.step:
            return moved(origin, phrase.step.quantity, phrase.step.weekday)
        if phrase.form is Form.CLOCK or origin.day is None:
            return origin
        period = period_of(self._times.read_on(phrase, origin.day), origin.day)
        if phrase.form is Form.WEEKDAY and is_ahead is not None and period.day and self.today:
            # The event knows better than the clause on which side of the note it lies.
            weeks = (period.day < self.today) if is_ahead else -(period.day > self.today)
            return moved(period, days(7 * weeks))
        return period


def _around(day: Period) -> Period:
    return Period(moved(day, days(-_NEAR_DAYS)).earliest, moved(day, days(_NEAR_DAYS)).latest)


def _in_year(period: Period, origin: Period, is_ahead: bool | None, goes_on: bool) -> Period:
    """A date without a year takes the one that fits the note, or the date that it follows."""
    if not (period.earliest and period.latest and origin.earliest and origin.latest):
        return period
    middle = origin.earliest + (origin.latest - origin.earliest) / 2
    gap = middle.year - period.earliest.year
    options = [p for step in (-1, 0, 1) if (p := _years_on(period, gap + step)).is_closed]

    def misfit(option: Period) -> float:
        first, last = option.ends
        ahead, behind = (first - middle).days, (middle - last).days
        if is_ahead is None:
            return max(ahead, behind * (_RATHER if goes_on else 1))
        # A day just across the note is a plan, or a fault that is then shown, not last year's.
        return max(ahead, behind * _MUCH_RATHER) if is_ahead else max(ahead * _MUCH_RATHER, behind)

    return min(options, key=misfit, default=period)


def moved(origin: Period, quantity: Quantity, weekday: int | None = None) -> Period:
    """The days that lie a signed length from a closed period."""
    least, most = quantity.days()
    if quantity.low and max(abs(least), abs(most)) <= _HALF_A_DAY:
        return origin
    if quantity.unit == "year" and quantity.low and quantity.low.amount % 1 and not quantity.high:
        quantity = Quantity("month", Length(Fraction(round(quantity.low.amount * 12)), "month"))
    period = period_of(take_step(as_origin(origin), Step(quantity, weekday=weekday)))
    if quantity.low is None and abs(least) >= _WIDEST_VAGUE * abs(most) > 0:
        return Period(None, period.latest)
    return period


def _years_on(period: Period, years: int) -> Period:
    def shifted(day: date | None) -> date | None:
        if day is None or not MINYEAR <= (year := day.year + years) <= MAXYEAR:
            return None
        is_last = day.day == monthrange(day.year, day.month)[1] and period.day is None
        most = monthrange(year, day.month)[1]
        return date(year, day.month, most if is_last else min(day.day, most))

    return Period(*map(shifted, period))
