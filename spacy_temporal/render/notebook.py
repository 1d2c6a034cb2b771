"""The page, from Python."""

import html
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from spacy.tokens import Doc

from ..doc.history_rows import has_events
from ..doc.mentions import EVENTS
from ..history import History
from ..history.event import history_of
from .page import page_pieces
from .page_data import page_data
from .page_links import note_page_data


@dataclass(frozen=True)
class Page:
    """A whole HTML document. A notebook shows it in a frame of its own."""

    # Kept out of the repr, which would carry the note into logs.
    html: str = field(repr=False)

    def save(self, path: str | Path) -> None:
        Path(path).write_text(self.html, encoding="utf-8", newline="\n")

    def _repr_html_(self) -> str:
        return (
            '<iframe title="Timeline" sandbox="allow-scripts allow-downloads" '
            'style="width: 100%; height: 640px; border: 1px solid #c5ccd3; resize: vertical" '
            f'srcdoc="{html.escape(self.html)}"></iframe>'
        )


def history_page(
    notes: Doc | History | Iterable[Doc | History], *, patient_id: str | None = None
) -> Page:
    """One patient's page. A history has its notes' sentences only if it has kept their text."""
    parts = [notes] if isinstance(notes, Doc | History | str) else notes
    merged = History.merge(map(_with_text, parts), patient_id=patient_id)
    return Page("".join(page_pieces([page_data(merged)])))


def _with_text(part: object) -> History:
    history = history_of(part)
    if not isinstance(part, Doc):
        return history
    return replace(history, notes=tuple(replace(note, text=part.text) for note in history.notes))


def timeline_page(docs: Doc | Iterable[Doc] | Mapping[str, Doc]) -> Page:
    """The page of a processed Doc, or of several. A mapping gives each one its title."""
    if isinstance(docs, Doc | str):
        named: Iterable[tuple[object, object]] = [("Note", docs)]
    elif isinstance(docs, Mapping):
        named = docs.items()
    else:
        named = ((f"Note {number}", doc) for number, doc in enumerate(docs, start=1))
    notes = []
    for title, doc in named:
        if not isinstance(doc, Doc):
            raise TypeError(
                f"timeline_page takes Docs, not a {type(doc).__name__}. Pass nlp(text)."
            )
        if EVENTS not in doc.spans and not doc._.tlinks and not has_events(doc):
            raise ValueError(
                'This Doc has no events or links. Run a pipeline with "temporal" on it.'
            )
        notes.append(note_page_data(doc, str(title)))
    return Page("".join(page_pieces(notes)))
