"""Timelines as one self-contained HTML page."""

import html
from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from spacy.tokens import Doc, Span

from ..pipeline.mentions import EVENTS, mention_of
from ..pipeline.when import grounds_of
from .axis import Axis
from .marked_text import cut_at_mentions
from .outline import Outline
from .reasons import Reasons
from .wording import count, printable, readable, unbroken

if TYPE_CHECKING:
    from jinja2 import Environment


@dataclass(frozen=True)
class Page:
    """A whole HTML document. A notebook shows it in a frame of its own."""

    # Kept out of the repr, which would carry the note into logs.
    html: str = field(repr=False)

    def save(self, path: str | Path) -> None:
        Path(path).write_text(self.html, encoding="utf-8", newline="\n")

    def _repr_html_(self) -> str:
        return (
            '<iframe title="Timeline" sandbox="allow-scripts" '
            'style="width: 100%; height: 640px; border: 1px solid #c5ccd3; resize: vertical" '
            f'srcdoc="{html.escape(self.html)}"></iframe>'
        )


class Article(NamedTuple):
    """One note's part of a page."""

    note_id: str
    html: str


def timeline_page(docs: Doc | Iterable[Doc] | Mapping[str, Doc]) -> Page:
    """The page of a processed Doc, or of several. A mapping gives each one its title."""
    if isinstance(docs, Doc | str):
        named: Iterable[tuple[object, object]] = [("Note", docs)]
    elif isinstance(docs, Mapping):
        named = docs.items()
    else:
        named = ((f"Note {number}", doc) for number, doc in enumerate(docs, start=1))
    articles: list[Article] = []
    for title, doc in named:
        if not isinstance(doc, Doc):
            raise TypeError(
                f"timeline_page takes Docs, not a {type(doc).__name__}. Pass nlp(text)."
            )
        if EVENTS not in doc.spans and not doc._.tlinks:
            raise ValueError(
                'This Doc has no events or links. Run a pipeline with "temporal" on it.'
            )
        articles.append(render_article(doc, str(title), len(articles) + 1))
    return Page(render_page(articles))


def render_article(doc: Doc, note_id: str, number: int) -> Article:
    """`number` keeps its element ids apart from those of the page's other notes."""
    outline = Outline(doc)
    flagged = {m: time for m, span in outline.events.items() if (time := grounds_of(span).conflict)}
    ids = outline.time_ids | outline.event_ids
    article = (
        _templates()
        .get_template("note.html")
        .render(
            number=number,
            note_id=printable(note_id),
            outline=outline,
            ids=ids,
            flagged=flagged,
            flagged_times=set(flagged.values()),
            pieces=cut_at_mentions(outline.text, ids),
            axis=_axis(outline),
            reasons=Reasons(outline),
        )
    )
    return Article(printable(note_id), article)


def render_page(articles: list[Article]) -> str:
    style, script = _asset("page.css"), _asset("page.js")
    policy = (
        f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
        "base-uri 'none'; form-action 'none'"
    )
    template = _templates().get_template("page.html")
    return template.render(articles=articles, style=style, script=script, policy=policy)


def _axis(outline: Outline) -> Axis | None:
    days = {day for row in outline.rows for day in (row.earliest, row.latest) if day}
    days |= {outline.note_day} if outline.note_day else set()
    # One day is nothing to draw.
    return Axis(days) if len(days) > 1 else None


def _meaning(time: Span) -> str:
    timex = time._.timex
    value = f"{timex.value} to {timex.end_value}" if timex.end_value else timex.value
    return f"{timex.type.capitalize()}: {value or timex.offset or 'no value'}"


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text("utf-8")


def _digest(source: str) -> str:
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, FunctionLoader, StrictUndefined

    templates = Environment(
        loader=FunctionLoader(_asset),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters.update(
        counted=count, mention=mention_of, readable=readable, meaning=_meaning, unbroken=unbroken
    )
    return templates
