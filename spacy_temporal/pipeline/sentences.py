"""The `temporal_sentences` component."""

from typing import Any

import numpy as np
from spacy.tokens import Doc

from ..models.doc_text import text_of
from ..text.sentences import sentence_numbers


def set_sentences(doc: Doc) -> Doc:
    """Give a Doc that has no sentences those that the models see."""
    if not doc.has_annotation("SENT_START"):
        numbers = sentence_numbers(text_of(doc), doc.to_array("IDX").tolist())
        starts: Any = np.where(np.diff(numbers, prepend=-1), 1, -1).astype(np.uint64)
        # All at once: setting one token's flag scans the whole Doc.
        doc.from_array(["SENT_START"], starts)
    return doc
