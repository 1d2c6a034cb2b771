"""Running a pipeline on a note."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import date
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..doc.corpus_rows import set_note_id
from ..doc.mentions import NoteTooLargeError
from ..pipeline.embedded import load_model
from ..pipeline.temporal import Temporal
from ..pipeline.times import TimeFinder
from .notes import Note

# spaCy remembers every word it meets. Past this many it is told to forget the new ones, by when
# the tokenizer has cached the common ones.
_MOST_STRINGS = 100_000


def load_pipeline(
    model: str, *, date_order: str | None = None, site: Path | None = None
) -> Language:
    nlp = load_model(model, site)
    assigned = {each for name in nlp.pipe_names for each in nlp.get_pipe_meta(name).assigns}
    if assigned.isdisjoint({"doc._.tlinks", "doc._.history"}):
        raise ValueError(
            f'The model "{model}" has no component that finds temporal links. '
            'Add "temporal" to it, or choose another.'
        )
    for _, component in nlp.pipeline:
        if date_order is not None and isinstance(component, TimeFinder | Temporal):
            component.date_order = str(date_order)
    return nlp


def run_note(nlp: Language, note: Note, document_time: date | None) -> Doc:
    doc = nlp.make_doc(note.text)
    doc._.document_time = document_time
    set_note_id(doc, note.id)
    return nlp(doc)


@contextmanager
def passing_doc(nlp: Language, note: Note) -> Iterator[Doc]:
    """The note's Doc, for use within the block only. A fault there is a ValueError without text."""
    forgets = len(nlp.vocab.strings) > _MOST_STRINGS and hasattr(nlp, "memory_zone")
    cause = None
    with nlp.memory_zone() if forgets else nullcontext():
        try:
            yield run_note(nlp, note, note.document_time)
        # Caught inside the zone, which does not close when an exception passes through it.
        except Exception as error:
            cause = _cause(error)
    if cause is not None:
        raise ValueError(cause) from None


def _cause(error: Exception) -> str:
    if isinstance(error, NoteTooLargeError):
        return str(error)
    # Any other message may quote the note.
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return (
        f"The pipeline raised {type(error).__name__} at {Path(frame.filename).name}:"
        f"{frame.lineno}. Run it on this note in Python to see the message."
    )
