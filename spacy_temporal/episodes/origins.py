"""The point that a phrase names as its origin: a milestone, another event or a date."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from ..lexicons import word_list
from ..times.axes import positions
from ..times.landmarks import DAY_COUNT, PRESENTATION, TREATMENT
from ..times.note import NoteText
from ..times.scanner import Expression, Grain
from ..times.steps import Step, day_of, from_note, note_origin, undated
from ..times.timex import ADMISSION, BIRTH, DISCHARGE, NOTE, OPERATION, Position, Timex
from .birth import birth_by_current_age
from .statements import Episode, Episodes

_MILESTONES = (ADMISSION, DISCHARGE, OPERATION, BIRTH)
_ITS_DATE = re.compile(r" (?:(?:on|in|of) (?:the )?|\()?")
_STARTING = re.compile(
    r"(?:(?:start|onset|initiation|beginning) of|starting|beginning|commencing|initiating"
    r"|receiving|taking|initial|first) "
)
# "The last dose" or "stopping it" is not the event that was told before.
_OTHER_POINT = re.compile(
    r"\b(?:end|complet|cessation|stop|finish|discontinu|withdraw|last|second|third|next|cycle)"
)
_ENDING = re.compile(r"(?<=\w{4})(?:ing|ed|ion|is|y)$")
_OTHER_FORMS = {
    "fall": ("fall", "fell"),
    "onset": ("onset", "began", "started", "developed"),
    "injury": ("injur", "fell", "hurt", "twisted"),
    "delivery": ("deliver", "gave birth"),
    "diagnosis": ("diagnos", "dx"),
    "bite": ("bit",),
}
_PROCEDURE = word_list("procedure_stems")
_ONLY_A_TEST = re.compile(
    r" underwent (?:\S{1,15} ){0,2}(?:ct|mri?|x-ray|ultras|imag|echo|scan|test)"
)
_EVENT_REACH = 1000
_STEM = 7


class Origins:
    """`expressions` is shared with the caller, who fills in their meanings from left to right."""

    def __init__(self, note: NoteText, expressions: list[Expression]) -> None:
        self._note, self._expressions = note, expressions
        self._names: dict[str, str] = {}
        self._inferred: dict[str, Timex] = {}
        self._counting_from: str | None = None

    @cached_property
    def episodes(self) -> Episodes:
        return Episodes(self._note, self._expressions)

    @cached_property
    def birth(self) -> Timex:
        episode = self.episodes.current(BIRTH, 0)
        born = self.of_episode(episode, -1) if episode else undated(BIRTH)
        if len(positions(born)) == 1 and (by_age := birth_by_current_age(self._note)):
            return replace(born, bounds=(by_age, *born.bounds))
        return born

    def named_by(self, step: Step, index: int) -> Timex:
        """The origin of the expression at `index`, whose step names it."""
        if (dated_by := self._date_after(step, index)) is not None:
            return self.of_expression(dated_by)
        kind = self._kind(step, index)
        if kind == NOTE:
            return note_origin(self._note)
        if kind == BIRTH:
            return self.birth
        if kind not in _MILESTONES:
            return self._of_event(kind, index)
        episode = self.episodes.current(kind, self._expressions[index].start)
        if episode is None and kind == OPERATION:
            origin = self._told_before(_PROCEDURE, kind, kind, index) or undated(kind)
        else:
            origin = self.of_episode(episode, index) if episode else undated(kind)
        return origin if origin.value else self._inferred.get(origin.anchor or "", origin)

    def infer(self, origin: Timex, step: Step) -> None:
        """Date an undated origin by a step that lands on the note's day: "today is POD 2"."""
        if origin.anchor:
            found = from_note(self._note, step.quantity.times(-1))
            self._inferred[origin.anchor] = _as_anchor(found, origin.anchor)

    def of_episode(self, episode: Episode, index: int) -> Timex:
        if episode.name == NOTE:
            return note_origin(self._note)
        dated_by = episode.dated_by
        if dated_by is None or (dated_by >= index and self._expressions[dated_by].step):
            return undated(episode.name)
        return _as_anchor(self.of_expression(dated_by, episode.name), episode.name)

    def of_expression(self, index: int, name: str | None = None) -> Timex:
        """A expression as an origin. One that is not a known day gets an axis of its own."""
        expression = self._expressions[index]
        timex = expression.timex
        own = Position(name or f"point {self._note.source_offset(expression.start)}", 0, 1)
        is_one_day = day_of(timex) or (timex.offset and timex.offset[-1] in "DW" and not name)
        if own not in timex.bounds:
            timex = replace(timex, bounds=(*timex.bounds, own))
            if not is_one_day:
                self._expressions[index] = expression._replace(timex=timex)
            elif not timex.value:
                return expression.timex
        return replace(timex, offset=None) if timex.age else timex

    def _kind(self, step: Step, index: int) -> str:
        kind, start = step.origin, self._expressions[index].start
        if kind == PRESENTATION:
            episode = self.episodes.current(ADMISSION, start)
            is_visit = not self.episodes.has_admission and (not episode or episode.dated_by is None)
            return NOTE if is_visit and step.goes_back and self._note.today else ADMISSION
        if kind == TREATMENT:
            told = (each for each in (OPERATION, DISCHARGE) if self.episodes.current(each, start))
            return next(told, kind)
        if kind == DAY_COUNT:
            return self._counting_from or (ADMISSION if self.episodes.has_admission else kind)
        is_counter = self._expressions[index].grain is Grain.DAY and not step.goes_back
        if is_counter and kind != DISCHARGE:
            self._counting_from = kind
        return kind

    def _date_after(self, step: Step, index: int) -> int | None:
        """The date in "2 days after 3 March", or in "2 days after the biopsy on 3 March"."""
        if index + 1 == len(self._expressions):
            return None
        expression, following = self._expressions[index : index + 2]
        if following.step or following.timex.type != "DATE" or step.origin_end is None:
            return None
        if step.origin_end <= expression.end < following.start and expression.grain is Grain.DAY:
            return None  # In "POD 2 (5 March)" the date is that of the phrase itself.
        is_named = following.start <= step.origin_end
        is_its = _ITS_DATE.fullmatch(self._note.text, step.origin_end, following.start)
        return index + 1 if is_named or is_its else None

    def _of_event(self, words: str, index: int) -> Timex:
        start = self._expressions[index].start
        words = _STARTING.sub("", words)
        name = self._names.setdefault(words, f"event {self._note.source_offset(start)}")
        if words not in (DAY_COUNT, TREATMENT) and not _OTHER_POINT.search(words):
            for word in reversed(words.split()):
                stems = _OTHER_FORMS.get(word) or (_ENDING.sub("", word)[:_STEM],)
                if len(word) > 1 and (origin := self._told_before(stems, word, name, index)):
                    return origin
        return self._inferred.get(name, undated(name))

    def _told_before(self, stems: Iterable[str], word: str, name: str, index: int) -> Timex | None:
        """The date of an event that was told shortly before, in a word with one of the stems."""
        start = self._expressions[index].start
        first = max(0, start - _EVENT_REACH)
        text = " " + self._note.text[first:start]
        for stem in stems:
            if (found := text.find(" " + stem)) < 0 or _ONLY_A_TEST.match(text, found):
                continue
            dated_by = self.episodes.date_of(first + found, first + found + len(stem))
            if dated_by is not None and dated_by < index:
                step = self._expressions[dated_by].step
                if not (step and word in step.origin):
                    return _as_anchor(self.of_expression(dated_by, name), name)
        return None


def _as_anchor(timex: Timex, name: str) -> Timex:
    others = tuple(position for position in timex.bounds if position.axis != name)
    return replace(timex, offset="P0D", anchor=name, bounds=(*others, Position(name, 0, 1)))
