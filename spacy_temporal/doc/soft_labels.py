"""Training targets that are distributions: a teacher's answers, or "the text leaves it open"."""

from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..models.cross_entropy import Floats
from ..models.note_pairs import NotePairs
from . import storage

_SOFT_LABELS = storage.row_key("temporal_soft_labels")


class SoftLabels(NamedTuple):
    note: NotePairs
    distributions: Floats


def set_soft_labels(note: NotePairs, distributions: Floats) -> None:
    """The classifier will learn these pairs of `note.doc`, in place of its links."""
    storage.mark_version(note.doc)
    indices = tuple(np.asarray(array, dtype=np.int32) for array in note[1:])
    note.doc.user_data[_SOFT_LABELS] = (*indices, distributions.astype(np.float16))


def get_soft_labels(doc: Doc) -> SoftLabels | None:
    if _SOFT_LABELS not in doc.user_data:
        return None
    *indices, distributions = doc.user_data[_SOFT_LABELS]
    note = NotePairs(doc, *(array.astype(np.int64) for array in indices))
    return SoftLabels(note, distributions.astype(np.float32))
