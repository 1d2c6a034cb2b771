"""The admission, operation and discharge: their dates in a header, and words that refer to them."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence

from ...episodes.fields import field_at
from ...reasoning.link import Mention
from ...times import Timex
from ...times.timex import ADMISSION, DISCHARGE, OPERATION

# The events that are one.
NAMES = {
    ADMISSION: re.compile(r"(?:was |the |his |her )?admi(?:tted|ssion)", re.I),
    DISCHARGE: re.compile(r"(?:was )?discharged(?: home)?", re.I),
    OPERATION: re.compile(r".*(?:surgery|operation|ectomy|otomy|plasty)", re.I | re.S),
}
THEN = "then"
_OPERATION_FIELD = re.compile(
    r"^\W{0,4}(?:name of )?(?:procedure|operation|surgery)s?(?: performed)?\W{0,3}:.*\Z",
    re.I | re.M,
)
_REFERENCE = re.compile(
    rf"(?:(?P<{ADMISSION}>admi(?:ssion|t)|arrival|presentation)|(?P<{DISCHARGE}>discharge)"
    rf"|(?P<{THEN}>that (?:time|visit)))\b",
    re.I,
)
_AT = re.compile(r"\b(?:at|on|upon)\s(?:the time of\s)?(?=[adpt])", re.I)
_FIELD_REACH = 160
# "On admission (4 May)" needs no other date.
_BESIDE = 6


def header_dates(text: str, times: Mapping[Mention, Timex]) -> dict[str, Mention]:
    """The date of each milestone that has one field. Several fields are several stays."""
    found: dict[str, list[Mention]] = {}
    for time, timex in times.items():
        if timex.value and (field := field_at(text, time[0])) and field in NAMES:
            found.setdefault(field, []).append(time)
    return {
        milestone: dates[0]
        for milestone, dates in found.items()
        if len({times[time].value for time in dates}) == 1
    }


def is_operation_field(text: str, event: Mention) -> bool:
    """Whether it stands in a line such as "Procedure: ..."."""
    return bool(_OPERATION_FIELD.search(text, max(0, event[0] - _FIELD_REACH), event[0]))


def references(text: str, times: Sequence[Mention]) -> Iterator[tuple[Mention, str]]:
    """Words that stand for a time told before, as in "on admission", and what each refers to."""
    for preposition in _AT.finditer(text):
        if match := _REFERENCE.match(text, preposition.end()):
            before = bisect_left(times, (match.end() + _BESIDE, 0)) - 1
            if before < 0 or times[before][1] <= preposition.start():
                yield match.span(), str(match.lastgroup)
