"""The `temporal_rules` component."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from itertools import pairwise

from spacy.tokens import Doc

from ..doc.document_time import get_document_time
from ..doc.link_rows import read_links, write_links
from ..doc.mention_dates import were_borrowed
from ..doc.mentions import EVENTS, TIMES, read_group
from ..doc.timex import timexes_of
from ..history.mention_dates import Start
from ..lexicons import word_list
from ..models.doc_text import text_of
from ..reasoning.arithmetic import arithmetic_links, same_days, successions
from ..reasoning.graph import TimeGraph
from ..reasoning.link import ARITHMETIC, WORDING, Link, Mention
from ..reasoning.resolver import Resolution, rank_links
from ..reasoning.schemes import DEFAULT_SCHEME
from ..text.layout import layout_of
from ..times import Timex, positions
from .classifier import classifier_of
from .embedded import shipped_pipeline
from .history_reader import mention_dates

# The resolver takes them in this order, so a connective yields to two dates.
_DATES, _CONNECTIVE, _TIE = 1.0, 0.98, 0.95
# The model's order within one day or year stands if it is this sure: a tie says less.
_SURE = 0.6
_SAME_DAY_STEP = re.compile(r"(?:(?P<on>later)|earlier)\s", re.I)
_WITHIN_A_DAY = re.compile(r"\b(?:later|earlier|that|same|after|before)\b", re.I)
_CONNECTIVES = re.compile(rf"\b(?:{'|'.join(word_list('connectives'))})\b", re.I)
_STATED, _LONGEST_GAP = 0.8, 120
Starts = Mapping[Mention, Start]


def add_rule_links(doc: Doc) -> Doc:
    """Add the links that dates settle, in place of those of an earlier run.

    In a pipeline that borrows the shipped heads, also add those that a word such as "after" states.
    """
    stored = read_links(doc)
    # Other schemes tell containing from coinciding, which these rules do not.
    if stored.scheme != DEFAULT_SCHEME:
        return doc
    others = [link for link in stored.all_links() if link.origin not in (WORDING, ARITHMETIC)]
    times = read_group(doc, TIMES)
    links = others + _rule_links(doc, timexes_of(times), others)
    spans = stored.spans | read_group(doc, EVENTS) | times
    write_links(doc, stored.scheme, Resolution(links, [], []), spans)
    return doc


def _rule_links(doc: Doc, timexes: Mapping[Mention, Timex], others: list[Link]) -> list[Link]:
    text = text_of(doc)
    starts = {e: d.start for e, d in mention_dates(doc).items() if d.start and d.start.is_sure}
    stated = _connective_links(doc) if were_borrowed(doc) else []
    placed = {event: start.positions for event, start in starts.items()}
    orders = [Link(a, b, "BEFORE", _DATES, WORDING) for a, b in successions(placed)]
    orders += [*_orders_within_a_day(text, starts), *(k for k in stated if k.label != "OVERLAP")]
    ties = [*_ties(starts, timexes), *(link for link in stated if link.label == "OVERLAP")]
    # A tie says least, so one that goes against anything else is not offered at all.
    firmer = [
        *rank_links(link for link in others if link.origin != "model"),
        *_arithmetic(timexes, get_document_time(doc)),
        *orders,
        *(link for link in others if _orders_within_a_time(link, text, starts)),
    ]
    rejected = set(TimeGraph(DEFAULT_SCHEME, firmer + ties).rejected if ties else ())
    # Two rules may give the same link.
    distinct: dict[tuple[Mention, Mention, str], Link] = {}
    for link in orders + [link for link in ties if link not in rejected]:
        distinct.setdefault(link[:3], link)
    return list(distinct.values())


def _connective_links(doc: Doc) -> list[Link]:
    """The shipped classifier's sure answers for neighbouring events that a connective joins."""
    layout, events = layout_of(text_of(doc)), read_group(doc, EVENTS)
    joined = {
        (a, b)
        for a, b in pairwise(events)
        if b[0] - a[1] <= _LONGEST_GAP
        for first in [max(layout.sentence_around(a[0])[0], a[0] - _LONGEST_GAP)]
        if _CONNECTIVES.search(layout.text, first, a[0])
        or _CONNECTIVES.search(layout.text, a[1], b[0])
    }
    if not joined:
        return []
    classifier = classifier_of(shipped_pipeline())
    [(note, chances)] = classifier.predict([doc])
    return [
        Link(*pair, classifier.labels[row.argmax()], _CONNECTIVE, WORDING)
        for pair, row in zip(note.mention_pairs(), chances, strict=True)
        if pair in joined and row.max() >= _STATED
    ]


def _arithmetic(timexes: Mapping[Mention, Timex], note_date: date | None) -> list[Link]:
    placed = {time: positions(timex, note_date) for time, timex in timexes.items()}
    return arithmetic_links(placed, DEFAULT_SCHEME)


def _orders_within_a_day(text: str, starts: Starts) -> Iterator[Link]:
    """What happens "later that day" follows the last event that was told of that day."""
    last: Mention | None = None
    for event, following in pairwise(event for event, start in starts.items() if start.time):
        time = starts[following].time
        last = event if starts[event].time != time else last
        step = time and _SAME_DAY_STEP.match(text, *time)
        if last and step and _is_within(starts[following], starts[last]):
            yield Link(last, following, "BEFORE" if step["on"] else "AFTER", _CONNECTIVE, WORDING)


def _is_within(inner: Start, outer: Start) -> bool:
    pairs = ((position, outer.on(position.axis)) for position in inner.positions)
    return any(b and b.earliest <= a.earliest and a.latest <= b.latest for a, b in pairs)


def _ties(starts: Starts, timexes: Mapping[Mention, Timex]) -> Iterator[Link]:
    """Each event with its own time, the nearest first, and then the events of one day."""
    owners = {e: s.time for e, s in starts.items() if s.is_at and s.time in timexes and s.time}
    for event in sorted(owners, key=lambda event: abs(event[0] - owners[event][0])):
        if event != owners[event]:
            yield Link(event, owners[event], "OVERLAP", _TIE, WORDING)
    days = [event for event, time in owners.items() if timexes[time].type != "TIME"]
    for a, b in same_days({event: starts[event].positions for event in days}):
        if owners[a] != owners[b]:
            yield Link(a, b, "OVERLAP", _TIE, WORDING)


def _orders_within_a_time(link: Link, text: str, starts: Starts) -> bool:
    """Whether the model is sure of the order of two events that one time covers."""
    if link.origin != "model" or link.label == "OVERLAP" or link.score < _SURE:
        return False
    first, second = starts.get(link.source), starts.get(link.target)
    if not (first and second and first.time and second.time):
        return False
    if first.time == second.time:
        return True
    is_same = first.positions == second.positions
    return is_same and _WITHIN_A_DAY.search(text, *max(first.time, second.time)) is not None
