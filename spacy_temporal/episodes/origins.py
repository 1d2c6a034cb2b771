"""The point that a phrase names as its origin: a milestone, another event or a date."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from ..times.axes import positions
from ..times.landmarks import DAY_COUNT, PRESENTATION, TREATMENT
from ..times.note import Note
from ..times.patterns import word_list
from ..times.scanner import Mention, Role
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
# What "the procedure" means in a note that tells of no operation.
_PROCEDURE = word_list(
    "stent pci ercp ablat biops catheteri angio colonosc endosc bronchosc implant underwent removed"
)
_ONLY_A_TEST = re.compile(
    r" underwent (?:\S{1,15} ){0,2}(?:ct|mri?|x-ray|ultras|imag|echo|scan|test)"
)
_EVENT_REACH = 1000
_STEM = 7


class Origins:
    """`mentions` is shared with the caller, who fills in their meanings from left to right."""

    def __init__(self, note: Note, mentions: list[Mention]) -> None:
        self._note, self._mentions = note, mentions
        self._names: dict[str, str] = {}
        self._inferred: dict[str, Timex] = {}
        self._counting_from: str | None = None

    @cached_property
    def episodes(self) -> Episodes:
        return Episodes(self._note, self._mentions)

    @cached_property
    def birth(self) -> Timex:
        episode = self.episodes.current(BIRTH, 0)
        born = self.of_episode(episode, -1) if episode else undated(BIRTH)
        if len(positions(born)) == 1 and (by_age := birth_by_current_age(self._note)):
            return replace(born, bounds=(by_age, *born.bounds))
        return born

    def named_by(self, step: Step, index: int) -> Timex:
        """The origin of the mention at `index`, whose step names it."""
        if (dated_by := self._date_after(step, index)) is not None:
            return self.of_mention(dated_by)
        kind = self._kind(step, index)
        if kind == NOTE:
            return note_origin(self._note)
        if kind == BIRTH:
            return self.birth
        if kind not in _MILESTONES:
            return self._of_event(kind, index)
        episode = self.episodes.current(kind, self._mentions[index].start)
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
        if dated_by is None or (dated_by >= index and self._mentions[dated_by].step):
            return undated(episode.name)
        return _as_anchor(self.of_mention(dated_by, episode.name), episode.name)

    def of_mention(self, index: int, name: str | None = None) -> Timex:
        """A mention as an origin. One that is not a known day gets an axis of its own."""
        mention = self._mentions[index]
        timex = mention.timex
        own = Position(name or f"point {self._note.source_offset(mention.start)}", 0, 1)
        is_one_day = day_of(timex) or (timex.offset and timex.offset[-1] in "DW" and not name)
        if own not in timex.bounds:
            timex = replace(timex, bounds=(*timex.bounds, own))
            if not is_one_day:
                self._mentions[index] = mention._replace(timex=timex)
            elif not timex.value:
                return mention.timex
        return replace(timex, offset=None) if timex.age else timex

    def _kind(self, step: Step, index: int) -> str:
        kind, start = step.origin, self._mentions[index].start
        if kind == PRESENTATION:
            episode = self.episodes.current(ADMISSION, start)
            is_visit = not self.episodes.has_admission and (not episode or episode.dated_by is None)
            return NOTE if is_visit and step.goes_back and self._note.today else ADMISSION
        if kind == TREATMENT:
            told = (each for each in (OPERATION, DISCHARGE) if self.episodes.current(each, start))
            return next(told, kind)
        if kind == DAY_COUNT:
            return self._counting_from or (ADMISSION if self.episodes.has_admission else kind)
        is_counter = self._mentions[index].role is Role.DAY and not step.goes_back
        if is_counter and kind != DISCHARGE:
            self._counting_from = kind
        return kind

    def _date_after(self, step: Step, index: int) -> int | None:
        """The date in "2 days after 3 March", or in "2 days after the biopsy on 3 March"."""
        if index + 1 == len(self._mentions):
            return None
        mention, following = self._mentions[index : index + 2]
        if following.step or following.timex.type != "DATE" or step.origin_end is None:
            return None
        if step.origin_end <= mention.end < following.start and mention.role is Role.DAY:
            return None  # In "POD 2 (5 March)" the date is that of the phrase itself.
        is_named = following.start <= step.origin_end
        is_its = _ITS_DATE.fullmatch(self._note.text, step.origin_end, following.start)
        return index + 1 if is_named or is_its else None

    def _of_event(self, words: str, index: int) -> Timex:
        start = self._mentions[index].start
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
        start = self._mentions[index].start
        first = max(0, start - _EVENT_REACH)
        text = " " + self._note.text[first:start]
        for stem in stems:
            if (found := text.find(" " + stem)) < 0 or _ONLY_A_TEST.match(text, found):
                continue
            dated_by = self.episodes.date_of(first + found, first + found + len(stem))
            if dated_by is not None and dated_by < index:
                step = self._mentions[dated_by].step
                if not (step and word in step.origin):
                    return _as_anchor(self.of_mention(dated_by, name), name)
        return None


def _as_anchor(timex: Timex, name: str) -> Timex:
    others = tuple(position for position in timex.bounds if position.axis != name)
    return replace(timex, offset="P0D", anchor=name, bounds=(*others, Position(name, 0, 1)))
