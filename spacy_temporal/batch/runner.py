from datetime import date

from spacy.language import Language
from spacy.tokens import Doc

from ..pipeline.embedded import load_model
from ..pipeline.temporal import Temporal
from ..pipeline.times import TimeFinder
from .text_files import Note


def load_pipeline(model: str, *, date_order: str | None = None) -> Language:
    nlp = load_model(model)
    if not any("doc._.tlinks" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
        raise ValueError(
            f'The model "{model}" has no component that finds temporal links. '
            'Add "temporal" to it, or choose another.'
        )
    for _, component in nlp.pipeline:
        if date_order is not None and isinstance(component, TimeFinder | Temporal):
            component.date_order = str(date_order)
    return nlp


def run_note(nlp: Language, note: Note, document_time: date | None) -> Doc:
    if len(note.text) > nlp.max_length:
        raise ValueError(
            f"The note {note.id} has {len(note.text):,} characters, and the limit is "
            f"{nlp.max_length:,}. Split it into separate notes."
        )
    doc = nlp.make_doc(note.text)
    doc._.document_time = document_time
    return nlp(doc)
