"""The `temporal_times` component."""

from bisect import bisect_right
from collections.abc import Iterable
from datetime import date

from spacy.tokens import Doc, Span

from ..doc import storage
from ..doc.document_time import get_document_time, set_header_time
from ..doc.mentions import (
    EVENTS,
    TIMES,
    check_mention_count,
    is_callers,
    mention_of,
    read_group,
    set_ours,
    span_at,
)
from ..doc.timex import write_timexes
from ..episodes import check_date_order, find_note_date, find_times
from ..episodes.phrases import NotePhrases, find_phrases
from ..models.doc_text import text_of
from ..reasoning.link import Mention
from ..text.lines import with_own_lines
from ..times import TimeMatch, Timex

_DATE_ORDER = storage.row_key("temporal_date_order", 0, 0)
_TYPE_OF_LABEL = {"TIME": "TIME", "DURATION": "DURATION", "SET": "SET", "FREQUENCY": "SET"}


class TimeFinder:
    """Find time expressions and their values by rule. Times that the caller set only get values."""

    def __init__(self, *, date_order: str = "month") -> None:
        check_date_order(date_order)
        self.date_order = date_order

    def __call__(self, doc: Doc, *, also: Iterable[Span] = ()) -> Doc:
        """`also` are times that a host has found. They replace any of ours that they overlap."""
        text = with_own_lines(text_of(doc))
        set_header_time(doc, find_note_date(text, date_order=self.date_order))
        doc.user_data[_DATE_ORDER] = self.date_order
        anchor = get_document_time(doc)
        matches = find_times(text, anchor=anchor, date_order=self.date_order)
        if not is_callers(doc, TIMES):
            set_ours(doc, TIMES, _merge(doc, matches, list(also)))
        # Before the encoder, which takes most of the time.
        times = read_group(doc, TIMES)
        check_mention_count(len(times | read_group(doc, EVENTS)))
        write_timexes(
            doc,
            {
                mention: _best_overlap(matches, mention) or self._read_alone(span, anchor)
                for mention, span in times.items()
            },
        )
        return doc

    def _read_alone(self, span: Span, anchor: date | None) -> Timex:
        """The caller says that this is a time, though its context did not convince the rules."""
        matches = find_times(span.text, anchor=anchor, date_order=self.date_order)
        unknown = Timex(_TYPE_OF_LABEL.get(span.label_.upper(), "DATE"), None)
        return matches[0].timex if len(matches) == 1 else unknown


def phrases_of(doc: Doc) -> NotePhrases:
    """The phrases that may date the Doc's events, read as `temporal_times` read its times."""
    date_order = doc.user_data.get(_DATE_ORDER, "month")
    return find_phrases(with_own_lines(text_of(doc)), get_document_time(doc), date_order)


def _merge(doc: Doc, matches: list[TimeMatch], given: list[Span]) -> list[Span]:
    taken = {token.i for span in given for token in span}
    spans = {mention_of(span): span for span in given}
    for start, end, timex in matches:
        span = span_at(doc, (start, end), [timex.type])
        if span is not None and taken.isdisjoint(range(span.start, span.end)):
            spans.setdefault(mention_of(span), span)
    return [spans[mention] for mention in sorted(spans)]


def _best_overlap(matches: list[TimeMatch], mention: Mention) -> Timex | None:
    start, end = mention
    first = bisect_right(matches, start, key=lambda match: match.end)
    last = bisect_right(matches, end - 1, key=lambda match: match.start)
    best = max(
        matches[first:last], key=lambda m: min(m.end, end) - max(m.start, start), default=None
    )
    return best.timex if best else None
