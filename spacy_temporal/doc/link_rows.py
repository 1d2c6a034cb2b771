"""Links as rows of `Doc.user_data`. docs/formats.md describes them."""

from bisect import bisect_right
from collections.abc import Container, Mapping
from operator import itemgetter
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span

from ..reasoning.link import Link, Mention
from ..reasoning.resolver import Resolution
from ..reasoning.scheme import Scheme
from ..reasoning.schemes import DEFAULT_SCHEME
from . import storage
from .mentions import SpanNames, mention_of, span_at

_SCHEME = "temporal_scheme"
_MENTION = "temporal_mention"
STATES = Resolution._fields


class StoredLinks(NamedTuple):
    scheme: Scheme
    links: Resolution
    spans: dict[Mention, Span]

    def all_links(self) -> list[Link]:
        return [link for links in self.links for link in links]


class _Written(NamedTuple):
    rows: dict[Mention, Any]
    links: Resolution


# Each component reads what the one before it wrote. This saves parsing the rows while they stand.
_written: WeakKeyDictionary[Doc, _Written] = WeakKeyDictionary()


def write_links(doc: Doc, scheme: Scheme, links: Resolution, spans: Mapping[Mention, Span]) -> None:
    outgoing: dict[Mention, list[tuple[Any, ...]]] = {}
    for state, group in zip(STATES, links, strict=True):
        for position, (source, target, label, score, origin) in enumerate(group):
            start, end = target[0] - source[0], target[1] - source[0]
            outgoing.setdefault(source, []).append(
                (start, end, label, score, origin, state, position)
            )
            outgoing.setdefault(target, [])
    storage.mark_version(doc)
    storage.clear_rows(doc, _SCHEME)
    storage.clear_rows(doc, _MENTION)
    doc.user_data[storage.row_key(_SCHEME, 0, 0)] = scheme.to_dict()
    rows = {m: (*SpanNames.of(spans[m]), tuple(own)) for m, own in outgoing.items()}
    doc.user_data.update({storage.row_key(_MENTION, *m): row for m, row in rows.items()})
    distinct = ([link for link in group if link.source != link.target] for group in links)
    _written[doc] = _Written(rows, Resolution(*distinct))


def last_write(doc: Doc) -> object:
    """An object that is replaced whenever links are written or loaded."""
    return doc.user_data.get(storage.row_key(_SCHEME, 0, 0))


def read_scheme(doc: Doc) -> Scheme:
    schemes = {Scheme.from_dict(row) for _, _, row in storage.rows(doc, _SCHEME)}
    if len(schemes) > 1:
        raise ValueError(
            "This Doc was joined from Docs whose links have different label schemes: "
            f"{', '.join(sorted(scheme.name for scheme in schemes))}. Join Docs of one scheme."
        )
    return schemes.pop() if schemes else DEFAULT_SCHEME


def read_links(doc: Doc, states: Container[str] = STATES) -> StoredLinks:
    """The links in these states that lie within the Doc, on its present tokens."""
    storage.check_version(doc)
    stored = {(start, end): row for start, end, row in storage.rows(doc, _MENTION)}
    spans, present = {}, {}
    for mention, row in stored.items():
        if span := span_at(doc, mention, row[:-1]):
            present[mention] = mention_of(span)
            spans[present[mention]] = span
    written = _written.get(doc)
    if written and written.rows == stored and spans.keys() == stored.keys():
        by_state = zip(STATES, written.links, strict=True)
        links = Resolution(*(list(group) if state in states else [] for state, group in by_state))
    else:
        links = _parse_rows(doc, stored, present, states)
    return StoredLinks(read_scheme(doc), links, spans)


def _parse_rows(
    doc: Doc, stored: dict[Mention, Any], present: dict[Mention, Mention], states: Container[str]
) -> Resolution:
    # A Doc that was joined from several has a scheme row at the start of each.
    parts = sorted(start for start, _, _ in storage.rows(doc, _SCHEME))
    found: dict[str, list[tuple[Any, Link]]] = {state: [] for state in STATES}
    for mention, source in present.items():
        origin_char = mention[0]
        part = bisect_right(parts, origin_char)
        for start, end, label, score, origin, state, position in stored[mention][-1]:
            if state in states:
                target = present.get((origin_char + start, origin_char + end))
                if target is not None and target != source:
                    link = Link(source, target, label, score, origin)
                    found[state].append(((part, position), link))
    in_order = ([link for _, link in sorted(found[state], key=itemgetter(0))] for state in STATES)
    return Resolution(*in_order)
