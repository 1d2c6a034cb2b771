"""The right history of a reference Doc, as it is stored for the scorer."""

from datetime import date

from spacy.tokens import Doc

from ..doc import storage
from ..history.event import as_plain
from ..models.doc_text import text_of
from ..times.period import Period
from .histories import Demand, ExpectedDate, ExpectedEvent, ExpectedHistory

_EXPECTED = storage.row_key("temporal_expected_history")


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
