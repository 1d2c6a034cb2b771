"""Where the wording settles whether an illness is a relative's. The model errs on short notes."""

import re
from bisect import bisect_right

from ..cues.family import RELATIVES
from ..cues.status import find_statuses
from ..history.event import FAMILY, OCCURRED, PROBLEM
from ..history.reading import NoteReading, certain
from ..text.lines import with_own_lines
from ..text.sections import find_sections
from ..text.sentences import sentence_starts

_FIRST_STOP = re.compile(r"[^\W\d]\.\s|\w[^\w\n]*\n\s*\n")
_PATIENT = re.compile(r"\W*(?:s?he|(?:the )?patient|pt) ", re.IGNORECASE)
_WORD = re.compile(r"[a-z]+")
# "Family history" names nobody whom "she" could stand for.
_PERSONS = RELATIVES - {"family"}
_REACH = 300


def settle_whose(reading: NoteReading) -> None:
    text = with_own_lines(reading.text)
    # Where a family section ends is less sure than its first sentence or list.
    listed = [
        range(each.heading_end, stop.end() if stop else each.end)
        for each in find_sections(text)
        if each.kind == FAMILY
        for stop in [_FIRST_STOP.search(text, each.heading_end, each.end)]
    ]
    starts = [0, *sentence_starts(text), len(text)]
    for each in reading.mentions:
        status = each.answer("status")
        if any(each.start in words for words in listed):
            if (each.answer("kind"), status) == (PROBLEM, OCCURRED):
                each.logits = {**each.logits, "status": certain("status", FAMILY)}
        elif status == FAMILY:
            number = bisect_right(starts, each.start)
            start, end = starts[number - 1], max(starts[number], each.end)
            if _is_about_patient(text, start, end):
                [ruled] = find_statuses(text[start:end], [(each.start - start, each.end - start)])
                each.logits = {**each.logits, "status": certain("status", ruled.name)}


def _is_about_patient(text: str, start: int, end: int) -> bool:
    """Whether a sentence opens with "he" or "she", and no relative has been named."""
    near = text[max(start - _REACH, 0) : end].lower()
    return bool(_PATIENT.match(text, start)) and _PERSONS.isdisjoint(_WORD.findall(near))
