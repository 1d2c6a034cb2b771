"""Joining the two ends of a range: "from 3 March to 2 April", "08:00-10:30"."""

import re

from .lengths import read_length
from .note import Note
from .scanner import Mention, Role
from .timex import Timex

_TO = re.compile(r" ?- ?| (?:to|through|thru|until|till) ")
_BETWEEN = re.compile(r"\bbetween $")
# "Moved from Monday to Friday" names two times, and nothing between them.
_CHANGE = re.compile(
    r"\b(?:moved?|chang|resched|rebook|postpon|brought|push|increas|decreas|reduc|extend|shorten"
    r"|switch|delay)[a-z ]{0,24} from $"
)


def join_ranges(mentions: list[Mention], note: Note) -> list[Mention]:
    joined: list[Mention] = []
    for mention in mentions:
        first = joined[-1] if joined else None
        if first and _are_ends(first, mention, note):
            timex = Timex(first.timex.type, first.timex.value, mention.timex.value)
            role = Role.CLOCK if first.role is Role.CLOCK else Role.OTHER
            joined[-1] = Mention(first.start, mention.end, timex, role)
        else:
            joined.append(mention)
    return joined


def _are_ends(first: Mention, second: Mention, note: Note) -> bool:
    start, end = first.timex, second.timex
    if start.type != end.type or start.type == "SET" or start.end_value or end.end_value:
        return False
    if start.value is None or end.value is None:
        return False
    is_between = note.text[first.end : second.start] == " and " and note.before(
        _BETWEEN, first.start
    )
    if not (is_between or _TO.fullmatch(note.text, first.end, second.start)):
        return False
    if note.before(_CHANGE, first.start) or "\n-" in note.cased[first.end : second.start]:
        return False
    if start.type == "DURATION":
        shortest, longest = read_length(start.value), read_length(end.value)
        return bool(shortest and longest and shortest.days() < longest.days())
    are_clocks = [value.startswith("T") for value in (start.value, end.value)]
    return all(are_clocks) or (not any(are_clocks) and start.value < end.value)
