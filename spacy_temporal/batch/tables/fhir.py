"""FHIR DocumentReferences, from bulk NDJSON or Bundles."""

from base64 import b64decode
from binascii import Error as Base64Error
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from ..text_files import document_text
from .table import NOTE_COLUMNS, Row, Table

Records = Iterable[tuple[str, dict[str, Any] | str]]
# In the order of preference. The bytes themselves say which it is.
_READABLE = ("text/plain", "text/html", "rtf", "wordprocessingml", "xhtml")


def fhir_tables(name: str, records: Callable[[], Records]) -> list[Table]:
    """None if the file has only other resources."""

    def rows(columns: Sequence[int]) -> Iterator[Row]:
        for place, document in _documents(records()):
            try:
                if isinstance(document, str):
                    raise ValueError(document)
                yield _row(place, document)
            except (KeyError, TypeError, AttributeError, IndexError):
                yield Row(place, {}, "This is not a DocumentReference as FHIR R4 defines it.")
            except ValueError as error:
                yield Row(place, {}, str(error))

    has_notes = any(not isinstance(each, str) for _, each in _documents(records()))
    return [Table(name, NOTE_COLUMNS, rows)] if has_notes else []


def _documents(records: Records) -> Iterator[tuple[str, dict[str, Any] | str]]:
    for place, record in records:
        if isinstance(record, str) or record.get("resourceType") == "DocumentReference":
            yield place, record
        elif record.get("resourceType") == "Bundle":
            entries = enumerate(record.get("entry") or (), start=1)
            yield from _documents(
                (f"{place}, entry {n}", e.get("resource", {})) for n, e in entries
            )


def _row(place: str, document: dict[str, Any]) -> Row:
    attachments = [content["attachment"] for content in document["content"]]
    readable = (
        each
        for kind in _READABLE
        for each in attachments
        if "data" in each and kind in each.get("contentType", "text/plain").lower()
    )
    attachment: dict[str, Any] = next(readable, {})
    kind = document.get("type", {})
    subject, period = document.get("subject", {}), document.get("context", {}).get("period", {})
    reference = subject.get("reference", "").partition("/_history")[0]
    # A stay's period starts long before its summary is written.
    days = attachment.get("creation"), document.get("date"), period.get("end"), period.get("start")
    cells: list[object] = [
        document.get("id") or document.get("identifier", [{}])[0].get("value"),
        reference.rpartition("/")[2].removeprefix("urn:uuid:")
        or subject.get("identifier", {}).get("value"),
        next(filter(None, days), None),
        kind.get("text") or kind.get("coding", [{}])[0].get("display"),
    ]
    try:
        if "entered-in-error" in (document.get("status"), document.get("docStatus")):
            raise ValueError("The document is marked as entered in error, so it is not read.")
        if not attachment:
            raise ValueError("The document has no text, HTML, RTF or Word data. Export it inline.")
        cells.append(document_text(b64decode(attachment["data"]), "The attachment"))
    except ValueError as error:
        cause = "The attachment is not base64." if isinstance(error, Base64Error) else str(error)
        return Row(place, dict(enumerate(cells)), cause, is_identified=True)
    return Row(place, dict(enumerate(cells)))
