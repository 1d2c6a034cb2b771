"""Giving clock times the day that stands next to them, or that their sentence names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from fractions import Fraction

from .lengths import Length, shift
from .names import DAY_PART
from .note import Note
from .scanner import Mention, Role
from .timex import Timex

_DAY_THEN_CLOCK = re.compile(r",? (?:(?:at|@|-) ?)?(?:(?:about|around|approximately) )?|,")
_NEW_SENTENCE = re.compile(r"\.\s(?:On|Today|Yesterday|Tomorrow|Tonight|This|Last|Next)\b")
_CLOCK_THEN_DAY = re.compile(rf"(?: [io]n the {DAY_PART})?,? (?:(?:on|of) (?:the )?)?")


def date_clock_times(mentions: list[Mention], note: Note) -> list[Mention]:
    if not any(mention.role is Role.CLOCK for mention in mentions):
        return mentions
    days = _sentence_days(mentions, note)
    dated = []
    for mention in _join_neighbours(mentions, note):
        day = days.get(note.sentence_index(mention.start)) if mention.role is Role.CLOCK else None
        if day and day.timex.value:
            mention = mention._replace(timex=_on_day(mention.timex, day, note))
        dated.append(mention)
    return dated


def _names_one_day(mention: Mention) -> bool:
    return mention.role is Role.DAY and mention.timex.end_value is None


def _sentence_days(mentions: list[Mention], note: Note) -> dict[int, Mention]:
    """The day of each sentence that names one day, and no other date or schedule."""
    rivals = defaultdict(list)
    for mention in mentions:
        if mention.role is not Role.CLOCK and mention.timex.type != "DURATION":
            rivals[note.sentence_index(mention.start)].append(mention)
    return {
        index: found[0]
        for index, found in rivals.items()
        if all(_names_one_day(each) and each.timex == found[0].timex for each in found)
    }


def _join_neighbours(mentions: list[Mention], note: Note) -> Iterator[Mention]:
    index = 0
    while index < len(mentions):
        pair = mentions[index : index + 2]
        joined = _join(pair[0], pair[1], note) if len(pair) == 2 else None
        yield joined or pair[0]
        index += 2 if joined else 1


def _join(first: Mention, second: Mention, note: Note) -> Mention | None:
    if _names_one_day(first) and second.role is Role.CLOCK:
        day, clock, gap = first, second, _DAY_THEN_CLOCK
    elif first.role is Role.CLOCK and _names_one_day(second):
        day, clock, gap = second, first, _CLOCK_THEN_DAY
    else:
        return None
    if clock.timex.value is None or not gap.fullmatch(note.text, first.end, second.start):
        return None
    if _NEW_SENTENCE.match(note.cased, first.end - 1):
        return None
    return Mention(first.start, second.end, _on_day(clock.timex, day, note), Role.OTHER)


def _on_day(clock: Timex, day: Mention, note: Note) -> Timex:
    if clock.value is None:
        return clock
    # The small hours of a night belong to the next day.
    is_next_day = note.text.endswith("night", day.start, day.end) and clock.value < "T06"
    if day.timex.value is None:
        return replace(day.timex, type="TIME", offset=None if is_next_day else day.timex.offset)
    start_day = date.fromisoformat(day.timex.value)
    value = _dated(start_day, is_next_day, clock.value)
    if clock.end_value is None:
        return Timex("TIME", value)
    return Timex(
        "TIME",
        value,
        _dated(start_day, is_next_day or clock.end_value < clock.value, clock.end_value),
    )


def _dated(day: date, is_next_day: bool, clock: str) -> str | None:
    value = shift(day, Length(Fraction(is_next_day), "day"))
    return value and value + clock
