"""The note's own date, from its header."""

import re
from datetime import date, datetime

from .finder import check_date_order, find_times
from .values import value_bounds

_HEADER_LENGTH = 2000
_BARE_LABEL_REACH = 600  # Further down, "Date:" tends to belong to a test or a procedure.
_LOOK_BACK = 30

_DATE = r"date(?: ?(?:/|&|and) ?time)?"
_OCCASION = (
    r"(?:service|visit|note|encounter|consult(?:ation)?|exam(?:ination)?|evaluation|assessment"
    r"|clinic|report|document|letter|entry)"
)
# From the most to the least trusted.
_LABELS = {
    "occasion": rf"{_DATE} of (?:the |this )?{_OCCASION}|{_OCCASION} {_DATE}|dos|date seen",
    "writing": rf"today['\u2019]s date|date (?:of dictation|dictated|written)|dictation {_DATE}",
    "bare": _DATE,
}
_LABEL = re.compile(
    r"\b(?:"
    + "|".join(f"(?P<{rank}>{label})" for rank, label in _LABELS.items()).replace(" ", r"\s")
    + r")[*_\s]{0,3}[:|][*_|\s]{0,40}",
    re.IGNORECASE,
)
_OTHER_OCCASION = re.compile(
    r"\b(?:last|next|previous|prior|first|initial|original|return|follow[ -]?up|lab|pathology"
    r"|radiology|birth|admission|admit|discharge|surgery|procedure|due|start|end|onset|injury)"
    r"(?:\s(?:office|clinic))?[\s_-]{1,2}\Z",
    re.IGNORECASE,
)
_WORD_BEFORE = re.compile(r"[^\W\d_][^\S\r\n\t]\Z|[^\W\d_][-/.]\Z")


def find_note_date(text: str, *, date_order: str = "month") -> date | datetime | None:
    """The date in a header field such as "Date of service:", or None if unsure.

    Fields of equal standing that disagree about the day give None.
    """
    check_date_order(date_order)
    labels = [label for label in _LABEL.finditer(text, 0, _HEADER_LENGTH) if _is_own(label)]
    if not labels:
        return None
    # The whole note is read, since its other dates settle the order of day and month.
    times = {start: timex for start, _, timex in find_times(text, date_order=date_order)}
    for rank in _LABELS:
        fields = [times.get(label.end()) for label in labels if label[rank]]
        values = [timex.value if timex.end_value is None else None for timex in fields if timex]
        if values:
            return _agreed_date(values)
    return None


def _is_own(label: re.Match[str]) -> bool:
    """Whether the label is whole, and not the end of one such as "Last visit date:"."""
    text, start = label.string, label.start()
    near = max(0, start - _LOOK_BACK)
    if _OTHER_OCCASION.search(text, near, start):
        return False
    return not label["bare"] or (
        start < _BARE_LABEL_REACH and not _WORD_BEFORE.search(text, near, start)
    )


def _agreed_date(values: list[str | None]) -> date | datetime | None:
    if len({value and value[:10] for value in values}) > 1:
        return None
    value = max(value or "" for value in values)
    bounds = value_bounds(value)
    if bounds is None or len(value) < len("2024-03-15"):
        return None
    return bounds[0] if "T" in value else bounds[0].date()
