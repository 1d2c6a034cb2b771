"""`TLink` and `doc._.tlinks`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spacy.tokens import Doc, Span

from ..reasoning.link import ARITHMETIC, WORDING, Link, Mention
from ..reasoning.resolver import Resolution
from ..reasoning.schemes import find_scheme
from .link_rows import read_links, read_scheme, write_links
from .mentions import mention_of

_ORIGINS = ("model", "rule", "gold")
_SHOWN_AS = {ARITHMETIC: "rule", WORDING: "rule"}


@dataclass(frozen=True, eq=False)
class TLink:
    """The source's relation in time to the target. Spans are compared by their characters."""

    source: Span
    target: Span
    label: str
    score: float = 1.0
    origin: str = "model"

    def __post_init__(self) -> None:
        for end in (self.source, self.target):
            if not isinstance(end, Span):
                raise TypeError(f"A TLink joins two Spans, not a {type(end).__name__}.")
            if not len(end):
                raise ValueError("A TLink has an empty Span. Give each end at least one token.")
        if not 0 <= self.score <= 1:
            raise ValueError(f"A TLink's score is {self.score}. Give a number from 0 to 1.")
        if self.origin not in _ORIGINS:
            raise ValueError(
                f'"{self.origin}" is not an origin of a TLink. Use one of: {", ".join(_ORIGINS)}.'
            )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TLink) and _plain(self) == _plain(other)

    def __hash__(self) -> int:
        return hash(_plain(self))


def _plain(link: TLink) -> Link:
    source, target = mention_of(link.source), mention_of(link.target)
    return Link(source, target, str(link.label), float(link.score), link.origin)


def to_tlinks(links: Iterable[Link], spans: Mapping[Mention, Span]) -> tuple[TLink, ...]:
    return tuple(
        TLink(spans[source], spans[target], label, score, _SHOWN_AS.get(origin, origin))
        for source, target, label, score, origin in links
    )


def get_tlinks(doc: Doc) -> tuple[TLink, ...]:
    stored = read_links(doc, {"kept"})
    return to_tlinks(stored.links.kept, stored.spans)


def set_tlinks(doc: Doc, tlinks: Iterable[TLink]) -> None:
    scheme = read_scheme(doc)
    links, spans = [], {}
    for tlink in tlinks:
        if not isinstance(tlink, TLink):
            raise TypeError(f"doc._.tlinks takes TLinks, not a {type(tlink).__name__}.")
        link = _plain(tlink)
        scheme.check_label(link.label)
        for span in (tlink.source, tlink.target):
            require_own_span(doc, span)
            spans[mention_of(span)] = span
        if link.source == link.target:
            raise ValueError(
                f"A TLink joins the mention at characters {link.source} to itself. Leave it out."
            )
        links.append(link)
    write_links(doc, scheme, Resolution(links, [], []), spans)


def get_tlink_scheme(doc: Doc) -> dict[str, Any]:
    return read_scheme(doc).to_dict()


def set_tlink_scheme(doc: Doc, source: str | Path | Mapping[str, Any]) -> None:
    scheme, stored = find_scheme(source), read_links(doc)
    links = stored.all_links()
    for link in links:
        scheme.check_label(link.label)
    write_links(doc, scheme, Resolution(links, [], []), stored.spans)


def require_own_span(doc: Doc, span: Span) -> None:
    if not isinstance(span, Span):
        raise TypeError(f"A mention is a Span, not a {type(span).__name__}.")
    if span.doc is not doc:
        raise ValueError(
            f"The Span at characters {mention_of(span)} belongs to another Doc. "
            "Make it on this one, with doc.char_span."
        )
