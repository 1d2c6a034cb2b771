"""`doc._.document_time`."""

from datetime import date, datetime
from typing import Any

from spacy.tokens import Doc

from . import storage

_GIVEN = storage.row_key("temporal_document_time")
_FROM_HEADER = storage.row_key("temporal_header_time")


def parse_document_time(value: object, name: str = "doc._.document_time") -> date:
    """Return a date or a datetime, from one of those or from an ISO string."""
    if isinstance(value, date):
        # Through text, so that subclasses such as pandas' Timestamp become plain values.
        value = value.isoformat()
    if not isinstance(value, str):
        raise TypeError(
            f"{name} is a {type(value).__name__}. Give a date, a datetime or an ISO string."
        )
    for kind in (date, datetime):
        try:
            return kind.fromisoformat(value.strip())
        except ValueError:
            continue
    raise ValueError(f"{name} is not a valid ISO date. Write it as 2024-03-15 or 2024-03-15T14:30.")


def get_document_time(doc: Doc) -> date | None:
    storage.check_version(doc)
    if given := doc.user_data.get(_GIVEN):
        return parse_document_time(given)
    hosts = doc._.note_datetime if Doc.has_extension("note_datetime") else None
    # NaN and pandas' NaT, which stand for an empty cell, differ from themselves.
    if hosts is not None and hosts == hosts and hosts != "":
        return parse_document_time(hosts, "doc._.note_datetime")
    from_header = doc.user_data.get(_FROM_HEADER)
    return parse_document_time(from_header) if from_header else None


def set_document_time(doc: Doc, value: date | str | None) -> None:
    _store(doc, _GIVEN, None if value is None else parse_document_time(value))


def set_header_time(doc: Doc, value: date | None) -> None:
    _store(doc, _FROM_HEADER, value)


def _store(doc: Doc, key: Any, value: date | None) -> None:
    if value is None:
        doc.user_data.pop(key, None)
    else:
        storage.mark_version(doc)
        doc.user_data[key] = value.isoformat()
