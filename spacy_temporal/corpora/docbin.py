"""spaCy's DocBin, which training reads."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from .files import read_bytes
from .note import AnnotatedNote


def read_docbin(path: Path) -> list[AnnotatedNote]:
    content = read_bytes(path)
    try:
        docs = list(DocBin(store_user_data=True).from_bytes(content).get_docs(Vocab()))
    except (ValueError, KeyError, TypeError, IndexError):
        raise ValueError(f"{path} is not a DocBin, or is damaged. Save it again.") from None
    if not all(doc.user_data for doc in docs):
        raise ValueError(
            f"{path} has a Doc whose links were not saved. Use DocBin(store_user_data=True)."
        )
    return notes_of(docs, path.stem)


def notes_of(docs: Sequence[Doc], stem: str) -> list[AnnotatedNote]:
    """Docs without an id are numbered after `stem`, so that sorting keeps their order."""
    width = len(str(len(docs)))
    return [AnnotatedNote.from_doc(doc, f"{stem}-{n:0{width}}") for n, doc in enumerate(docs, 1)]


def docbin_bytes(docs: Iterable[Doc]) -> bytes:
    return DocBin(docs=docs, store_user_data=True).to_bytes()
