"""What a reference Doc holds for the history's heads: labelled mentions, and the right history."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from spacy.tokens import Doc

from ..doc_text import text_of
from ..evaluation.histories import Demand, ExpectedDate, ExpectedEvent, ExpectedHistory
from ..history.event import as_plain
from ..history.labels import LabelledLink, LabelledMention, LabelledTime
from ..times.period import Period
from . import storage

_LABELS = storage.row_key("temporal_history_labels")
_PARTIAL = storage.row_key("temporal_partial_labels")
_EXPECTED = storage.row_key("temporal_expected_history")


def set_history_labels(
    doc: Doc, labels: Iterable[LabelledMention], *, is_whole: bool = True
) -> None:
    """Unless the labels are whole, the words outside them may hold mentions too."""
    storage.mark_version(doc)
    doc.user_data[_PARTIAL] = not is_whole
    doc.user_data[_LABELS] = [
        (start, end, event, dict(answers), links and as_plain(tuple(links)))
        for start, end, event, answers, links in sorted(labels, key=lambda label: label[:2])
    ]


def has_partial_labels(doc: Doc) -> bool:
    return bool(doc.user_data.get(_PARTIAL))


def get_history_labels(doc: Doc) -> list[LabelledMention] | None:
    """None where the Doc's corpus has no such labels."""

    def link(relation: str, *times: Any) -> LabelledLink:
        time, base = (t if t is None or isinstance(t, str) else LabelledTime(*t) for t in times)
        assert time is not None
        return LabelledLink(relation, time, base)

    if _LABELS not in doc.user_data:
        return None
    return [
        LabelledMention(start, end, event, answers, links and [link(*each) for each in links])
        for start, end, event, answers, links in doc.user_data[_LABELS]
    ]


def set_expected_history(doc: Doc, expected: ExpectedHistory) -> None:
    def dated(wanted: ExpectedDate) -> list[str | None]:
        return [str(wanted.demand), *map(as_plain, wanted.period)]

    storage.mark_version(doc)
    events = [(*e[:3], dated(e.start), dated(e.end), e.mentions) for e in expected.events]
    doc.user_data[_EXPECTED] = expected.today.isoformat(), events, expected.optional


def get_expected_history(doc: Doc) -> ExpectedHistory | None:
    def dated(demand: str, *days: str | None) -> ExpectedDate:
        return ExpectedDate(
            Demand(demand), Period(*(date.fromisoformat(d) if d else None for d in days))
        )

    if _EXPECTED not in doc.user_data:
        return None
    today, rows, optional = doc.user_data[_EXPECTED]
    events = [
        ExpectedEvent(name, kind, status, dated(*start), dated(*end), list(map(tuple, mentions)))
        for name, kind, status, start, end, mentions in rows
    ]
    return ExpectedHistory(text_of(doc), date.fromisoformat(today), events, optional)
