"""What the history's heads said of each of `doc.spans["events"]`, as it is stored on a Doc."""

from collections.abc import Mapping

from spacy.tokens import Doc

from ..history.mention_dates import MentionDate, Start
from ..reasoning.link import Mention
from ..times import Position, positions
from ..times.period import Period, as_origin
from . import storage
from .document_time import get_document_time
from .when import set_whens

_DATE = "temporal_mention_date"
_READ_FROM = storage.row_key("temporal_read_from", 0, 0)


def write_mention_dates(doc: Doc, dates: Mapping[Mention, MentionDate], inputs: int) -> None:
    """`inputs` is a checksum of what they were read from."""
    rows = {
        mention: (status, start and ([(*each,) for each in start.positions], *start[1:]), *flags)
        for mention, (status, start, *flags) in dates.items()
    }
    storage.write_rows(doc, _DATE, rows)
    doc.user_data[_READ_FROM] = inputs, False


def were_read_from(doc: Doc, inputs: int) -> bool:
    return _READ_FROM in doc.user_data and doc.user_data[_READ_FROM][0] == inputs


def mark_borrowed(doc: Doc) -> None:
    doc.user_data[_READ_FROM] = doc.user_data[_READ_FROM][0], True


def were_borrowed(doc: Doc) -> bool:
    """Whether the heads that read them were not of the Doc's own pipeline."""
    return _READ_FROM in doc.user_data and doc.user_data[_READ_FROM][1]


def read_mention_dates(doc: Doc) -> dict[Mention, MentionDate]:
    """In text order, and with what the caller has set in place of the model's."""
    dates = {}
    for first, last, (status, row, *flags) in sorted(storage.rows(doc, _DATE)):
        start = row and Start(tuple(Position(*p) for p in row[0]), row[1] and (*row[1],), *row[2:])
        dates[first, last] = MentionDate(status, start, *flags)
    for mention, when in set_whens(doc).items():
        if mention in dates:
            dates[mention] = dates[mention]._replace(status=when.status)
            if (period := Period(when.earliest, when.latest)).is_closed:
                found = positions(as_origin(period), get_document_time(doc))
                dates[mention] = MentionDate(when.status, Start(tuple(found)))
    return dates
