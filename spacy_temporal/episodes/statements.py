"""The admissions, operations and discharges that a note tells of, and the times that date them."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from ..times.landmarks import ANY_OPERATION, NAMED_OPERATION, is_about_relative
from ..times.note import NoteText
from ..times.scanner import Expression, Grain
from ..times.steps import day_of
from ..times.timex import ADMISSION, BIRTH, DISCHARGE, NOTE, OPERATION

_STATEMENT = re.compile(
    rf"\b(?=[a-z]{{2}}|[cd][./-])(?:(?P<{ADMISSION}>(?:re-?)?admi(?:tted|ssion|t"
    r"(?= date))|hospitali[sz]ed|presented|doa"
    r"|(?P<arrival>came|brought|transferred|arrived)(?= (?:to|at|in) (?:the|our) "
    r"(?:emergency|e[dr]\b|a&e|hospital)))"
    rf"|(?P<{DISCHARGE}>discharged|(?:went|sent) home|d/c(?='?d\b| date| home)"
    r"|(?<=date of )discharge|discharge(?= date|:| on\b| (?:is |was )?planned| home| to))"
    rf"|(?P<{OPERATION}>{ANY_OPERATION}|{NAMED_OPERATION}|(?<=to the )or|op(?= date))"
    rf"|(?P<{BIRTH}>born|d\.?o\.?b|birth(?= ?date)|(?<=date of )birth)|(?P<{NOTE}>presents))\b"
)
_ANY_OPERATION = re.compile(rf"{ANY_OPERATION}|or|op")
_HAPPENED = re.compile(r"\b(?:underwent|performed|had|done|taken to|went to|operated|received)\b")
_HISTORY = re.compile(
    r"\b(?:history|hx|h/o|p[ms]hx?|s/p|status post|previous(?:ly)?|prior(?! to)|known|former"
    r"|had (?:also |already |first )?(?:been|had|undergone|begun|fallen|taken|[a-z]{2,20}ed))\b"
)
_MAIN_VERB = re.compile(r"\b(?:was|were|is|presented|presents|underwent|came|developed)\b")
_NOT_THIS_ONE = re.compile(r"\b(?:no|not|never|without|declined|refused|last|previous|prior) $")
_AS_REFERENCE = re.compile(
    r"\b(?:after|before|following|since|prior to|post|pre)[ -](?:the |his |her )?$"
)
_ANOTHER = re.compile(r"\b(?:second|third|repeat|redo|revision|another|further|back to the) $")
_CLAUSE_BREAK = re.compile(
    r"\b(?:and|but|then|after|before|following|that|which|who|when|because|since|until|having"
    r"|start\w{0,3}|beg[aiu]n\w{0,4}|onset|develop\w{0,3}|follow-?up|review|return\w{0,3}|s/p)\b"
)
_OPENING = re.compile(r"\W{0,3}(?:(?:on|in|at|by|then|however|finally|about|the|later),? ){0,3}")
_LABEL_GAP = re.compile(r"(?: ?date(?:/time)?)?[*_.]{0,2} ?[:=|][*_| \"]{0,5}")
_FARTHEST_DATE = 100


@dataclass
class Episode:
    """One admission, operation, discharge or birth. `dated_by` is the index of a expression."""

    name: str
    word: str
    dated_by: int | None
    is_header: bool = False


class Episodes:
    def __init__(self, note: NoteText, expressions: list[Expression]) -> None:
        self._note, self._expressions = note, expressions
        self._points = [
            index
            for index, expression in enumerate(expressions)
            if expression.timex.type in ("DATE", "TIME") and expression.grain is not Grain.CLOCK
        ]
        self._starts = [expressions[index].start for index in self._points]
        self._places: dict[str, list[int]] = {}
        self._episodes: dict[str, list[Episode]] = {}
        self._told: list[tuple[int, Episode]] = []
        self._count: dict[str, int] = {}
        self.has_admission = False
        for statement in _STATEMENT.finditer(note.text):
            self._read(statement)

    def current(self, kind: str, position: int) -> Episode | None:
        """The last episode of a kind that is told before `position`, else the first after it."""
        if kind not in self._places:
            return None
        return self._episodes[kind][max(bisect_right(self._places[kind], position) - 1, 0)]

    def last_told(self, position: int) -> tuple[int, Episode] | None:
        """The last episode before `position` that moves the story on, and where it is told."""
        index = bisect_left(self._told, position, key=lambda told: told[0])
        return self._told[index - 1] if index else None

    def date_of(self, start: int, end: int) -> int | None:
        """The index of the expression that dates the word at `start:end`."""
        text, (first, last) = self._note.text, self._note.sentence_around(start)
        after = bisect_left(self._starts, end)
        if after < len(self._starts):
            date_start = self._starts[after]
            if _LABEL_GAP.fullmatch(text, end, date_start) or (
                date_start < min(last, end + _FARTHEST_DATE) and self._joins(start, end, date_start)
            ):
                return self._points[after]
        if after and self._starts[after - 1] >= first:
            expression = self._expressions[self._points[after - 1]]
            gap_start = max(expression.end, (expression.step and expression.step.origin_end) or 0)
            opens = _OPENING.fullmatch(text, first, expression.start)
            if gap_start <= start and (opens or not _CLAUSE_BREAK.search(text, gap_start, start)):
                return self._points[after - 1]
        return None

    def _joins(self, start: int, end: int, date_start: int) -> bool:
        """Whether a date further on in the sentence is that of the word at `start:end`."""
        text = self._note.text
        own = _STATEMENT.match(text, start)
        others = {each.lastgroup for each in _STATEMENT.finditer(text, end, date_start)}
        # In "admitted for surgery on 3 March" the date is that of both.
        is_shared = not others - {own and own.lastgroup} or text.startswith(" for ", end)
        return is_shared and not _CLAUSE_BREAK.search(text, end, date_start)

    def _read(self, statement: re.Match[str]) -> None:
        note, (start, end), kind = self._note, statement.span(), statement.lastgroup or ""
        if kind == NOTE:
            self._told.append((start, Episode(NOTE, statement[0], None)))
            return
        if note.before(_NOT_THIS_ONE, start) or note.before(_AS_REFERENCE, start):
            return
        if kind in (BIRTH, OPERATION) and is_about_relative(note, start):
            return
        dated_by = self.date_of(start, end)
        expression = None if dated_by is None else self._expressions[dated_by]
        if expression and expression.step and expression.step.origin == kind:
            dated_by = expression = None  # "The operation site was dry on POD 2."
        is_header = bool(expression and _LABEL_GAP.fullmatch(note.text, end, expression.start))
        is_exact = bool(expression and (expression.step or _is_one_day(expression)))
        first, last = note.sentence_around(start)
        has_happened = kind != OPERATION or bool(_HAPPENED.search(note.text, first, last))
        if kind != BIRTH and not is_exact and (not has_happened or is_history(note, start)):
            return
        self.has_admission |= kind == ADMISSION and _word(statement) != "presented"
        episode = self._episode(statement, dated_by, is_exact)
        episode.is_header |= is_header
        self._places.setdefault(kind, []).append(start)
        self._episodes.setdefault(kind, []).append(episode)
        if kind != BIRTH and (kind == ADMISSION or not is_header) and not is_history(note, start):
            self._told.append((start, episode))

    def _episode(self, statement: re.Match[str], dated_by: int | None, is_exact: bool) -> Episode:
        """The episode that has been told before, or a new one."""
        kind, word = statement.lastgroup or "", _word(statement)
        if kind in self._episodes:
            last = self._episodes[kind][-1]
            if not self._is_another(statement, last):
                if last.dated_by is None:
                    last.dated_by, last.word = dated_by, word
                    return last
                was_exact = _is_one_day(self._expressions[last.dated_by])
                if kind == BIRTH or (last.is_header and (kind != OPERATION or not is_exact)):
                    return last
                if dated_by == last.dated_by or (dated_by is None and was_exact):
                    return last
                if dated_by is None and self._expressions[last.dated_by].step:
                    return last
        count = self._count[kind] = self._count.get(kind, 0) + 1
        return Episode(kind if count == 1 else f"{kind} {count}", word, dated_by)

    def _is_another(self, statement: re.Match[str], last: Episode) -> bool:
        word, start = statement[0], statement.start()
        if statement.lastgroup != OPERATION:
            since = self._places[statement.lastgroup or ""][-1]
            other = {ADMISSION: DISCHARGE, DISCHARGE: ADMISSION}.get(statement.lastgroup or "", "")
            between = self._places.get(other, [-1])[-1] > since and not last.is_header
            return word.startswith("re") or (between and word != "admission")
        if self._note.sentence_index(start) == self._note.sentence_index(
            self._places[OPERATION][-1]
        ):
            return False
        are_named = not (_ANY_OPERATION.fullmatch(word) or _ANY_OPERATION.fullmatch(last.word))
        return (are_named and word != last.word) or bool(self._note.before(_ANOTHER, start))


def _word(statement: re.Match[str]) -> str:
    return "presented" if statement["arrival"] else statement[0]


def is_history(note: NoteText, position: int) -> bool:
    """Whether the sentence looks back from the story, up to `position`."""
    first, _ = note.sentence_around(position)
    found = list(_HISTORY.finditer(note.text, first, position))
    # "A man with a history of asthma was admitted" has left the history again.
    return bool(found) and not _MAIN_VERB.search(note.text, found[-1].end(), position + 10)


def _is_one_day(expression: Expression) -> bool:
    offset = expression.timex.offset
    return bool(
        day_of(expression.timex) or (offset and offset[-1] in "DWH" and not expression.timex.age)
    )
