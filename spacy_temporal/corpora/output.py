"""Docs as a corpus on disk."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from spacy.tokens import Doc

from .anafora import anafora_files
from .brat import annotation_conf, brat_files
from .docbin import docbin_bytes, notes_of
from .formats import CorpusFormat, parse_format
from .i2b2 import i2b2_files
from .note import AnnotatedNote

_WRITERS = {
    CorpusFormat.i2b2: i2b2_files,
    CorpusFormat.anafora: anafora_files,
    CorpusFormat.brat: brat_files,
}
_UNSAFE_NAME = re.compile(r"^\.|[/\\:\x00-\x1f]")


def write_corpus(
    docs: Iterable[Doc],
    path: Path,
    format: str,
    *,
    overwrite: bool = False,
    protected: Iterable[Path] = (),
) -> Counter[str]:
    """Write a .spacy file or a folder of files, and count what the format has no place for.

    Nothing is written unless every note can be. Files in `protected` are never replaced.
    """
    docs, target, skipped = list(docs), parse_format(format), Counter[str]()
    if target not in (*_WRITERS, CorpusFormat.docbin):
        raise ValueError(f"{target} is only read. Write one of: {', '.join(_WRITERS)}, docbin.")
    if target is CorpusFormat.docbin and path.suffix == ".spacy":
        files = {path: docbin_bytes(docs)}
    elif path.suffix == ".spacy" or path.is_file():
        raise ValueError(f"{target} is written as a folder, which {path} can't be. Name a folder.")
    else:
        files = {path / name: data for name, data in _files(docs, target, skipped).items()}
    inputs = {file.resolve() for file in protected}
    for file in files:
        if file.resolve() in inputs:
            raise ValueError(f"{file} is part of the input. Choose another output.")
        if file.is_dir() or not file.resolve().is_relative_to(path.resolve()):
            raise ValueError(f"{file} is a folder or leads out of {path}. Choose another output.")
        if file.exists() and not overwrite:
            raise ValueError(f"{file} exists. Choose another output, or pass --overwrite.")
    for file, data in files.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    return skipped


def _files(docs: Sequence[Doc], format: CorpusFormat, skipped: Counter[str]) -> dict[str, bytes]:
    notes = notes_of(docs, "note")
    _check_ids(notes)
    if format is CorpusFormat.docbin:
        return {f"{n.id}.spacy": docbin_bytes([doc]) for n, doc in zip(notes, docs, strict=True)}
    files = {"annotation.conf": annotation_conf(notes)} if format is CorpusFormat.brat else {}
    for note in notes:
        files |= _WRITERS[format](note, skipped)
    return {name: text.encode() for name, text in files.items()}


def _check_ids(notes: Iterable[AnnotatedNote]) -> None:
    seen = set()
    for note in notes:
        if _UNSAFE_NAME.search(note.id):
            raise ValueError(
                f"The note id {note.id!r} can't be a file name. "
                "Give it one without slashes, colons or a leading dot."
            )
        # Some file systems ignore case.
        if note.id.casefold() in seen:
            raise ValueError(f"Two notes have the id {note.id}. Give each its own.")
        seen.add(note.id.casefold())
