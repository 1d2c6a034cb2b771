"""The labelled mentions that a reference Doc holds for the history's heads."""

from collections.abc import Iterable
from typing import Any

from spacy.tokens import Doc

from ..history.event import as_plain
from ..history.labels import LabelledLink, LabelledMention, LabelledTime
from . import storage

_LABELS = storage.row_key("temporal_history_labels")
_PARTIAL = storage.row_key("temporal_partial_labels")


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
