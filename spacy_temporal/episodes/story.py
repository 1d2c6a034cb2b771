"""Following the narrative, to give "two days later" and "POD 2" the point that they count from."""

import re
from dataclasses import replace

from ..times.axes import positions
from ..times.direction import FUTURE, PAST, tense_at
from ..times.note import Note
from ..times.scanner import Mention, Role, is_birth_date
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


def follow_story(mentions: list[Mention], note: Note) -> list[Mention]:
    """The mentions with their steps taken, and their ages and clock times placed."""
    mentions = join_day_and_clock(mentions, note)
    if not any(m.step or m.timex.anchor == BIRTH or m.role is Role.CLOCK for m in mentions):
        return mentions
    return join_day_and_clock(_Story(note, mentions).read(), note)


class _Story:
    def __init__(self, note: Note, mentions: list[Mention]) -> None:
        self._note, self._mentions = note, mentions
        self._origins = Origins(note, mentions)
        self._clock_days = ClockDays(note, mentions)
        # Indexes of mentions: the last point of any kind, the last that is no flashback, and the
        # last of those that was not reached by counting back.
        self._last: int | None = None
        self._reached: int | None = None
        self._present: int | None = None

    def read(self) -> list[Mention]:
        for index, mention in enumerate(self._mentions):
            if mention.timex.type in ("DATE", "TIME"):
                self._mentions[index] = mention._replace(timex=self._meaning(index))
                self._move_to(index)
        return [mention._replace(step=None) for mention in self._mentions]

    def _meaning(self, index: int) -> Timex:
        note, mention = self._note, self._mentions[index]
        step = mention.step
        if step is None:
            if mention.timex.anchor == BIRTH:
                is_planned = tense_at(note, mention.start, mention.end) == FUTURE
                return place_age(mention.timex, self._origins.birth, is_planned)
            if mention.role is Role.CLOCK:
                return self._clock_days.dated(index, lambda: self._day_of_clock(index))
            return mention.timex
        if step.origin == STORY:
            return take_step(self._story_origin(step, index), step)
        origin = self._origins.named_by(step, index)
        timex = take_step(origin, step)
        is_today = note.before(_IS_TODAY, mention.start) or note.after(_TODAY_AFTER, mention.end)
        if is_today and not (timex.value or step.goes_back):
            self._origins.infer(origin, step)
            today = from_note(note, days(0))
            return replace(today if today.value else timex, bounds=today.bounds + timex.bounds[-1:])
        return timex

    def _move_to(self, index: int) -> None:
        note, mention = self._note, self._mentions[index]
        if mention.role is Role.CLOCK and not positions(mention.timex):
            if not self._clock_days.is_single_occasion(index):
                return
        elif note.before(_FIELD, mention.start) or is_birth_date(note, mention.start):
            return
        goes_back = bool(mention.step and mention.step.goes_back)
        is_flashback = (
            is_history(note, mention.start)
            or note.before(_ASIDE, mention.start)
            or (goes_back and self._in_sentence(self._reached, index))
            or (goes_back and self._is_past_perfect(index))
        )
        self._last = index
        if not is_flashback:
            self._reached = index
            if not (goes_back and mention.step and mention.step.origin == STORY):
                self._present = index

    def _story_origin(self, step: Step, index: int) -> Timex:
        note, mention = self._note, self._mentions[index]
        point = self._point(step, index)
        told = self._origins.episodes.last_told(mention.start)
        # In "she was admitted two days later" the step leads to the admission, not from it.
        while told and told[1].dated_by == index:
            told = self._origins.episodes.last_told(told[0])
        if told and (point is None or told[0] > self._mentions[point].start):
            place, episode = told
            if episode.dated_by not in (None, point):
                return self._origins.of_episode(episode, index)
            if point is None or (episode.dated_by != point and self._has_left(point, place)):
                is_visit = episode.word == "presented" and not self._origins.episodes.has_admission
                if is_visit and step.goes_back and note.today:
                    return note_origin(note)
                return self._origins.of_episode(episode, index)
        is_planned = not step.goes_back and tense_at(note, mention.start, mention.end) == FUTURE
        if point is not None and not (is_planned and self._is_past(point, index)):
            return self._origins.of_mention(point)
        if is_planned:
            return note_origin(note)
        return undated(
            _START if self._last is None else f"point {note.source_offset(mention.start)}"
        )

    def _point(self, step: Step, index: int) -> int | None:
        """The mention that the story stands at, as seen from the step at `index`."""
        point = self._present if step.goes_back else self._reached
        last = self._last
        if last is None:
            return None
        last_step = self._mentions[last].step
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
            has_value = bool(self._mentions[point].timex.value or self._mentions[point].timex.age)
            if has_value and self._sentences_between(point, index) > 3:
                return None
        return point

    def _has_left(self, point: int, place: int) -> bool:
        """Whether an undated episode told at `place` is at some later time than the mention."""
        mention, note = self._mentions[point], self._note
        told = self._origins.episodes.last_told(place + 1)
        if told and not told[1].name.startswith(ADMISSION) and told[1].word != "presents":
            return note.sentence_index(place) != note.sentence_index(mention.start)
        return bool(
            (told and told[1].word == "presents")
            or (mention.step and mention.step.goes_back)
            or note.text.endswith(" ago", 0, mention.end)
            or self._is_too_wide(point, Step(days(1)))
        )

    def _day_of_clock(self, index: int) -> Timex | None:
        """The day that the story has reached, or in a note that tells no story, the note's own."""
        if self._reached is not None:
            is_near = self._sentences_between(self._reached, index) <= 2
            return self._mentions[self._reached].timex if is_near else None
        return None if self._origins.episodes.has_admission else from_note(self._note, days(0))

    def _is_too_wide(self, point: int, step: Step) -> bool:
        known = positions(self._mentions[point].timex)
        is_wide = bool(known) and known[0].latest - known[0].earliest > _COARSE
        return is_wide and step.quantity.unit not in ("month", "year")

    def _is_past(self, point: int, index: int) -> bool:
        mention = self._mentions[point]
        is_past = tense_at(self._note, mention.start, mention.end) == PAST
        return is_past and not self._in_sentence(point, index)

    def _is_past_perfect(self, index: int) -> bool:
        first, last = self._note.sentence_around(self._mentions[index].start)
        return bool(_PAST_PERFECT.search(self._note.text, first, last))

    def _in_sentence(self, point: int | None, index: int) -> bool:
        return point is not None and self._sentences_between(point, index) == 0

    def _sentences_between(self, point: int, index: int) -> int:
        first, second = (self._note.sentence_index(self._mentions[i].start) for i in (point, index))
        return second - first
