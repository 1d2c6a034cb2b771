"""The status that the nearest cue word suggests. The reader is shown it, and decides."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from ..lexicons import read_table, spelled_out
from ..reasoning.link import Mention
from ..text.layout import layout_of
from .event import FAMILY, HYPOTHETICAL, NEGATED, OCCURRED, PLANNED
from .reading import STATUSES

_WORD = re.compile(
    r"[a-z]/[a-z]\b|[-+]ve\b|\w+?(?=n['’]t\b)|n['’]t\b|\w+|[:;]|(?<!\d)°|\([-+]\)", re.IGNORECASE
)
_SPELLINGS = {"n't": "not", "n’t": "not", "(-)": "no", "(+)": ";"}
_BULLET = re.compile(r"[-•*]|\d\d?[.)] ")
_PERSONS = _PATIENT, _PRONOUN = "patient", "pronouns"
_POSSESSED, _OTHER = re.compile(r"(his|her) (\w+)", re.IGNORECASE), {"his": "she", "her": "he"}
_BY_SECTION = {"family": FAMILY, "allergies": NEGATED, "precautions": HYPOTHETICAL, "plan": PLANNED}
# How many characters a cue reaches on, and back.
_ON, _BACK = 250, 40


class Cue(NamedTuple):
    """Without a status, it ends every scope."""

    status: str | None
    reaches_on: bool = True
    reaches_back: bool = True


class Cued(NamedTuple):
    """near: The statuses that its section or any cue around it stands for.

    is_whose_settled: The wording leaves no doubt whether it is a relative's.
    """

    status: str
    near: set[str | None]
    is_whose_settled: bool


def read_cues(
    text: str, mentions: Sequence[Mention], sections: Mapping[Mention, str]
) -> list[Cued]:
    """`sections` are those that a host has found."""
    layout = layout_of(text)
    (starts, found), read = _find_cues(layout.text), []

    def cues(first: int, last: int) -> Sequence[Cue]:
        return found[bisect_left(starts, first) : bisect_left(starts, last)]

    for start, end in mentions:
        (first, last), place = layout.sentence_around(start), layout.place(start)
        section = _BY_SECTION.get(sections.get((start, end)) or place.section or "")
        is_item = _BULLET.match(text, first) and text.endswith(":", *place.heading)
        # A span may hold its own cue: "denies pain", "surgery was cancelled".
        before = [*cues(*place.heading)] if is_item else []
        before += cues(max(first, start - _ON), start + 1)
        after = cues(start + 1, min(last, end + _BACK))[:1]
        on = [cue.status for cue in reversed(before) if cue.reaches_on]
        back = [cue.status for cue in after if cue.reaches_back and cue.status not in _PERSONS]
        whose = next((status for status in on if status in (FAMILY, *_PERSONS)), None)
        near = {section, *on, *(c.status for c in cues(start - _ON, min(last, end + _ON)))}
        if whose == _PRONOUN and _turns_to_relative(text, first):
            whose, is_settled = FAMILY, True
        else:
            is_alone = whose in _PERSONS and FAMILY not in near
            is_witnessed = whose == _PATIENT and FAMILY in on and FAMILY not in back
            is_settled = section != FAMILY and (is_alone or is_witnessed)
        on = [status for status in on if status not in (FAMILY, *_PERSONS)]
        read.append(Cued(_status(on, back, whose, section), near, is_settled))
    return read


def _turns_to_relative(text: str, start: int) -> bool:
    """Whether this is the second sentence of "His wife came too. She has ...", or the like."""
    earlier, _ = layout_of(text).sentence_around(max(start - 1, 0))
    own, pronoun = _POSSESSED.match(text, earlier, start), _WORD.match(text, start)
    is_relative = own and _cues()[0].get(own[2].lower()) == Cue(FAMILY, reaches_back=False)
    return bool(own and pronoun and is_relative and _OTHER[own[1].lower()] == pronoun[0].lower())


def _status(
    on: list[str | None], back: list[str | None], whose: str | None, by_section: str | None
) -> str:
    """`on` are the cues before a mention, the nearest first."""
    if NEGATED in (*on[:1], *back):
        return NEGATED
    if whose == FAMILY:
        return FAMILY
    if HYPOTHETICAL in (*takewhile(lambda status: status in (PLANNED, HYPOTHETICAL), on), *back):
        return HYPOTHETICAL
    return next(filter(None, (*on[:1], *back, by_section)), OCCURRED)


@lru_cache(maxsize=2)
def _find_cues(text: str) -> tuple[list[int], list[Cue]]:
    cues, longest = _cues()
    placed: dict[int, Cue] = {}
    found = list(_WORD.finditer(text))
    words, index = [_SPELLINGS.get(word := each[0].lower(), word) for each in found], 0
    while index < len(words):
        size = longest.get(words[index], 0)
        while size and (phrase := " ".join(words[index : index + size])) not in cues:
            size -= 1
        if size and (cue := cues[phrase]):
            placed[found[index].start()] = cue
        index += size or 1
    return list(placed), list(placed.values())


@cache
def _cues() -> tuple[dict[str, Cue | None], dict[str, int]]:
    """Each phrase's meaning, and the most words in a phrase that starts with each word."""
    table = read_table("status_cues")
    cues: dict[str, Cue | None] = dict.fromkeys(spelled_out(table["stops"]), Cue(None))
    cues |= {phrase: Cue(name) for name in _PERSONS for phrase in spelled_out(table[name])}
    for status in STATUSES:
        for side, listed in table[status].items():
            cue = Cue(status, reaches_on=side != "after", reaches_back=side != "before")
            cues |= dict.fromkeys(spelled_out(listed), cue)
    cues |= dict.fromkeys(spelled_out(table["inert"]))
    return cues, {words[0]: len(words) for words in sorted(map(str.split, cues), key=len)}
