"""The labels in a note's header that date the birth, the stay and the operation."""

import re

from ..times.timex import ADMISSION, BIRTH, DISCHARGE, OPERATION

_WHEN = r"(?:date|dt)(?: ?(?:/|&|and) ?time)?"
_NAMES = {
    ADMISSION: (
        r"admi(?:ssion|t)|adm\.?|arrival",
        r"admitted(?: on)?|admission|admit|d\.?o\.?a\.?",
    ),
    DISCHARGE: (r"discharge|disch\.?|d/?c", r"discharged(?: on)?|discharge|d\.?o\.?d\.?"),
    OPERATION: (r"surgery|operation|procedure|op", r"operated on"),
    BIRTH: (r"birth", r"d\.?o\.?b\.?|born"),
}
_LABEL = re.compile(
    r"\b(?:"
    + "|".join(
        rf"(?P<{field}>(?:{_WHEN} of (?:{noun})|(?:{noun}) ?{_WHEN})[*_ ]{{0,3}}[:=|-]?"
        rf"|(?:{alone})[*_ ]{{0,3}}[:=|]{'?' if field == BIRTH else ''})"
        for field, (noun, alone) in _NAMES.items()
    ).replace(" of ", r"\sof\s")
    + r")[*_|\s\[]{0,24}\Z",
    re.IGNORECASE,
)
_ANOTHER_STAY = re.compile(
    r"\b(?:expected|estimated|anticipated|planned|target|last|prior|previous)\s\Z", re.IGNORECASE
)
_REACH = 60


def field_at(text: str, position: int) -> str | None:
    """What the date at `position` is the date of, by the label before it."""
    near = max(0, position - _REACH)
    label = _LABEL.search(text, near, position)
    if label is None or _ANOTHER_STAY.search(text, near, label.start()):
        return None
    return label.lastgroup
