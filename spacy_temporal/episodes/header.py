"""The note's own date, from its header."""

import re
from datetime import date, datetime

from ..times.note import NoteText
from ..times.rules.numeric_dates import prefers_day_first
from ..times.timex import ADMISSION, DISCHARGE, OPERATION, value_bounds
from .fields import field_starts
from .finder import check_date_order, find_times

_HEADER_LENGTH = 2000
_BARE_LABEL_REACH = 600  # Further down, "Date:" tends to belong to a test or a procedure.
_LOOK_BACK = 30
_FIELD_LENGTH = 60
_LABEL_REACH = 120

_DATE = r"date(?: ?(?:/|&|and)? ?time)?"
_OCCASION = (
    r"(?:service|visit|note|encounter|consult(?:ation)?|exam(?:ination)?|evaluation|assessment"
    r"|clinic|report|doc(?:ument)?|letter|entry|record|chart|attendance|review|contact"
    r"|appointment)"
)
_MARK = r"[*_\s\"']{0,3}[:|=>]"
_TITLE = r"(?:note|letter|clinic|consult(?:ation)?|visit|round|summary|report|encounter|review)"
# From the most to the least trusted. A space stands for any joint between words.
_LABELS = {
    "occasion": rf"(?:{_DATE} of (?:the |this )?{_OCCASION}|{_OCCASION} ?{_DATE}|dos|date seen"
    rf"|seen on)(?:{_MARK}|\s-|(?=\s\d))|start_date\s?=",
    "writing": r"(?:today['\u2019]s date|date (?:of dictation|dictated|written|created)"
    r"|dictated(?: on)?"
    rf"|(?:dictation|creation) {_DATE}|written(?: on)?|created(?: on| at)?|dct"
    rf"|filed|(?:creation|chart|note) ?time){_MARK}|today is",
    "bare": rf"(?:{_DATE}|dated){_MARK}|date(?=\s\d|\s-)\s?-?",
    "signing": rf"(?:(?:rev(?:ision)?|signed|typed) {_DATE}|date (?:signed|typed)"
    rf"|signed(?: on)?|typed){_MARK}|signed by [^\n:]{{1,40}}? on",
}
# Failing those, the day of what the note reports, by a sign of its kind.
_SUBJECTS = {
    DISCHARGE: re.compile(r"admi(?:ssion|t)|summary", re.I),
    OPERATION: re.compile(r"(?:op(?:erative|eration)?|procedure) (?:note|report)", re.I),
    ADMISSION: re.compile(
        r"history (?:and|&) physical|h&p|admission note|\be[dr] (?:provider )?note", re.I
    ),
}
_LABEL = re.compile(
    r"\b(?=[a-z])(?:"
    + "|".join(f"(?P<{rank}>{label})" for rank, label in _LABELS.items()).replace(" ", r"[\s_-]")
    + r")[*_|\s\"']{0,40}",
    re.IGNORECASE,
)
_OTHER_OCCASION = re.compile(
    r"\b(?:last|next|previous|prior|first|initial|original|return|follow[ -]?up|lab|pathology"
    r"|radiology|birth|admission|admit|discharge|surgery|procedure|due|start|end|onset|injury"
    r"|was|be|been|were)(?:\s(?:office|clinic))?[\s_-]{1,2}\Z",
    re.IGNORECASE,
)
_WORD_BEFORE = re.compile(r"[^\W\d_][^\S\r\n\t]\Z|[^\W\d_][-/.]\Z")
_OPEN_TAG = re.compile(
    r"[<\[](?:meta|head|header|note|doc|document|record)\b[^<>\[\]]{0,200}\Z", re.I
)
# A date that opens the note, that follows its title, or that has a line to itself.
_UNLABELLED = re.compile(
    rf"\A[\s#*]{{0,20}}(?P<title>(?:[\w/&-]{{1,20}} ){{0,4}}{_TITLE}[*\s,:(\u2013\u2014-]{{1,5}})?"
    r"|\n\s{0,80}",
    re.IGNORECASE,
)
_YEAR = re.compile(r"\d(?:\d{3}|[/.-]\d\d?[/.-]\d\d|\w{0,2}[ /-]?[A-Za-z]{3,9}[ /-]?\d\d)")
_HAS_YEAR = re.compile(rf"[^\n]{{0,30}}{_YEAR.pattern}")
_LINE_ENDS = re.compile(r"[*).]{0,3}[^\S\n]{0,80}(?:\n|\Z)")
_OTHER_DATE = re.compile(
    r":\s*\n\s*\Z|birth|born|d\.?o\.?b|admi|discharge|\b(?:on|in|since|of|from)\s*\Z", re.I
)


def find_note_date(text: str, *, date_order: str = "month") -> date | datetime | None:
    """The date in a header field such as "Date of service:", or None if unsure.

    Fields of equal standing that disagree about the day give None.
    """
    check_date_order(date_order)
    if not _YEAR.search(text, 0, _HEADER_LENGTH + _FIELD_LENGTH):
        return None
    labels = [label for label in _find_labels(text) if _is_own(label)]
    places = [
        place
        for place in _UNLABELLED.finditer(text, 0, _BARE_LABEL_REACH)
        if _HAS_YEAR.match(text, place.end())
        and not _OTHER_DATE.search(text, max(0, place.start() - _LOOK_BACK), place.end())
    ]
    subjects = _subject_fields(text)
    if not (labels or places or subjects):
        return None
    # The whole note's dates settle the order of day and month.
    order = "day" if prefers_day_first(NoteText(text, None, date_order == "day")) else "month"
    for rank in _LABELS:
        fields = [_field(text, label.end(), order) for label in labels if label[rank]]
        if values := [field[0] for field in fields if field]:
            return _agreed_date(values)
    values = [
        field[0]
        for place in places
        if (field := _field(text, place.end(), order))
        and (_LINE_ENDS.match(text, field[1]) or _heads_entry(place, field[0]))
    ]
    values = values or [field[0] for start in subjects if (field := _field(text, start, order))]
    return _agreed_date(values) if values else None


def _subject_fields(text: str) -> list[int]:
    """Where a discharge summary gives the day of discharge, an operative note that of surgery."""
    for field, sign in _SUBJECTS.items():
        is_of_kind = sign.search(text, 0, _BARE_LABEL_REACH)
        if is_of_kind and (starts := field_starts(text, field, _BARE_LABEL_REACH)):
            return starts
    return []


def _find_labels(text: str) -> list[re.Match[str]]:
    """Only what comes shortly before a year is searched, since the labels' pattern is slow."""
    labels: list[re.Match[str]] = []
    searched = 0
    for year in _YEAR.finditer(text, 0, _HEADER_LENGTH):
        labels += _LABEL.finditer(text, max(searched, year.start() - _LABEL_REACH), year.end())
        searched = year.end()
    return labels


def _heads_entry(place: re.Match[str], value: str | None) -> bool:
    """As in "Clinic note 15/03/2024, Dr Lee" or a first line "15/03/2024 09:10 Ward round"."""
    return bool(place["title"]) or (place.start() == 0 and "T" in (value or ""))


def _field(text: str, start: int, date_order: str) -> tuple[str | None, int] | None:
    """The value and the end of the date that starts at `start`."""
    cue = "dated "
    found = find_times(cue + text[start : start + _FIELD_LENGTH], date_order=date_order)
    if not found or found[0].start != len(cue) or found[0].timex.type not in ("DATE", "TIME"):
        return None
    _, end, timex = found[0]
    return None if timex.end_value else timex.value, start + end - len(cue)


def _is_own(label: re.Match[str]) -> bool:
    """Whether the label is whole, and not the end of one such as "Last visit date:"."""
    text, start = label.string, label.start()
    near = max(0, start - _LOOK_BACK)
    in_tag = _OPEN_TAG.search(text, max(0, start - 200), start)
    if _OTHER_OCCASION.search(text, near, start):
        return False
    name = label[0].lower()
    if name.startswith("start"):  # Elsewhere it is that of a medicine or an illness.
        return bool(in_tag) or not text[:start].count("\n")
    if label["bare"] or name.startswith(("seen", "written", "created")):
        is_whole = in_tag or not _WORD_BEFORE.search(text, near, start)
        is_sentence = name.startswith("seen") and ":" not in name
        return start < _BARE_LABEL_REACH and bool(is_whole) and not is_sentence
    return True


def _agreed_date(values: list[str | None]) -> date | datetime | None:
    if len({value and value[:10] for value in values}) > 1:
        return None
    value = max(value or "" for value in values)
    bounds = value_bounds(value)
    if bounds is None or len(value) < len("2024-03-15"):
        return None
    return bounds[0] if "T" in value else bounds[0].date()
