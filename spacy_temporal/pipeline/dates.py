"""The `temporal_dates` component."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime

from spacy.tokens import Doc

from ..doc.corpus_rows import annotated_to_note, attributes_of
from ..doc.document_time import get_document_time
from ..doc.link_rows import read_links
from ..doc.mentions import EVENTS, TIMES, read_group
from ..doc.timegraph import graph_of
from ..doc.timex import timexes_of
from ..doc.when import Grounds, When, write_whens
from ..history.carried_dates import DateCarrier
from ..history.event import HYPOTHETICAL, PLANNED
from ..history.mention_dates import MentionDate
from ..hosts.flags import historical
from ..models.doc_text import text_of
from ..reasoning.arithmetic import together_label
from ..reasoning.bounds import Bound
from ..reasoning.link import ARITHMETIC, Link, Mention
from ..reasoning.scheme import Scheme
from ..text.layout import layout_of
from ..text.tense import PAST, PRESENT, tense_near
from ..times.period import OPEN, Period
from ..times.timex import NOTE
from .history_reader import mention_dates

_PAST_SECTIONS = ("past_history", "family")
_PRESENT_SECTIONS = ("assessment", "assessment_and_plan", "review_of_systems", "medications")


class EventDater:
    """Give each event a status, and bounds from its own time or from the links.

    The model's links carry a date only with `min_score` or more, and over at most `sentences`.
    """

    def __init__(self, *, min_score: float = 0.9, sentences: int = 1) -> None:
        if not 0 <= min_score <= 1 or sentences < 0:
            raise ValueError(
                f"temporal_dates has min_score {min_score} and sentences {sentences}. "
                "Give a score from 0 to 1, and 0 or more sentences."
            )
        self.min_score = min_score
        self.sentences = sentences

    def __call__(self, doc: Doc) -> Doc:
        dates, (scheme, (kept, entailed, dropped), _) = mention_dates(doc), read_links(doc)
        # Only a resolver sets links aside. Without one, they may contradict each other.
        if not entailed and not dropped:
            graph = graph_of(doc)
            kept, dropped = graph.accepted, graph.rejected
        text, times = text_of(doc), timexes_of(read_group(doc, TIMES))
        carrier = DateCarrier(text, dates, times, scheme, self.min_score, self.sentences)
        earliest, latest = carrier.bounds(kept + entailed)
        conflicts, past = _conflicts(dates, dropped, scheme), historical(read_group(doc, EVENTS))
        today = get_document_time(doc)
        today = today.date() if isinstance(today, datetime) else today
        whens = {}
        for event, own in dates.items():
            first, last = _closed_by_note(own, today, earliest.get(event), latest.get(event))
            period = Period(first and first.day, last and last.day)
            to_note = annotated_to_note(attributes_of(doc, event)) or _by_date(own, period, today)
            if to_note is None and own.status != HYPOTHETICAL:
                to_note = "BEFORE" if event in past else _by_wording(text, event)
            grounds = Grounds(first and first.source, last and last.source, conflicts.get(event))
            whens[event] = When(own.status, *period, to_note), grounds
        write_whens(doc, whens)
        return doc


def _closed_by_note(
    own: MentionDate, today: date | None, first: Bound | None, last: Bound | None
) -> tuple[Bound | None, Bound | None]:
    """What has happened began by the note's date. Borrowed bounds that cross are given up."""
    earliest, latest = own.start.period if own.start else OPEN
    if own.start and own.start.is_vague and today and own.status == PLANNED:
        first = Bound(today, None)
    has_begun = own.status not in (PLANNED, HYPOTHETICAL)
    if has_begun and today and not latest and (last is None or last.day > today):
        last = Bound(today, None)
    if first and last and first.day > last.day:
        return first if earliest else None, last if latest or not earliest else None
    return first, last


def _by_date(own: MentionDate, period: Period, today: date | None) -> str | None:
    position = own.start and own.start.on(NOTE)
    if period.precedes(Period(today, today)) or (position and position.latest <= 0):
        return "BEFORE"
    if own.status == PLANNED or (position and position.earliest >= 1):
        return "AFTER"
    is_today = (today and period.day == today) or (position and position[1:] == (0, 1))
    return "OVERLAP" if is_today and own.status != HYPOTHETICAL else None


def _by_wording(text: str, event: Mention) -> str | None:
    section, tense = layout_of(text).section_at(event[0]), tense_near(text, event[1])
    if section in _PAST_SECTIONS or tense == PAST:
        return "BEFORE"
    return "OVERLAP" if section in _PRESENT_SECTIONS or tense == PRESENT else None


def _conflicts(
    dates: Mapping[Mention, MentionDate], dropped: Iterable[Link], scheme: Scheme
) -> dict[Mention, Mention]:
    """The times that are amiss, and those whose dates go against their events' stated order."""
    times = {
        event: start.time
        for event, (_, start, *_) in dates.items()
        if start and start.time and not start.is_vague
    }
    amiss, tie = {event for event in times if dates[event].is_amiss}, together_label(scheme)
    for link in dropped:
        is_order = link.origin not in ("model", ARITHMETIC) and link.label != tie
        if is_order and link.source in times and link.target in times:
            amiss |= {link.source, link.target}
    return {event: times[event] for event in amiss}
