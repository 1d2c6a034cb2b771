"""Whole corpora: which files hold notes, and in which format."""

import re
from collections import Counter
from pathlib import Path

from ..reasoning.scheme import Scheme
from ..reasoning.schemes import DEFAULT_SCHEME
from . import anafora, e3c, i2b2, timeml
from .brat import read_brat
from .docbin import read_docbin
from .files import read_bytes
from .format_names import CorpusFormat
from .note import AnnotatedNote

_BY_SUFFIX = {".ann": CorpusFormat.brat, ".tml": CorpusFormat.timeml, ".spacy": CorpusFormat.docbin}
_XML_SUFFIXES = (".xml", ".xmi")
_BY_ROOT = {
    i2b2.ROOT: CorpusFormat.i2b2,
    anafora.ROOT: CorpusFormat.anafora,
    timeml.ROOT: CorpusFormat.timeml,
    e3c.ROOT: CorpusFormat.e3c,
}
_COMMENT_OR_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(?:[\w.-]+:)?([\w.-]+)", re.DOTALL)


def read_corpus(
    path: Path,
    format: str | None = None,
    *,
    scheme: Scheme = DEFAULT_SCHEME,
    texts: Path | None = None,
    skipped: Counter[str] | None = None,
) -> list[AnnotatedNote]:
    """The notes in a file, or in a folder and those below it, sorted by id.

    scheme: The labels of brat files. The other formats have their own.
    texts: A folder with the notes of Anafora files, if they do not lie beside them.
    skipped: Gains the reasons for leaving out whole files. Each note counts its own.
    """
    skipped = Counter() if skipped is None else skipped
    found, files = find_files(path, format, skipped)
    if found is CorpusFormat.anafora:
        files = anafora.relation_files(files, skipped)
    notes: dict[str, tuple[Path, AnnotatedNote]] = {}
    for file in files:
        for note in _read_file(file, found, scheme, texts):
            if note.id in notes:
                raise ValueError(
                    f"The note {note.id} is in both {notes[note.id][0]} and {file}. "
                    "Name a file or folder that holds only one version of it."
                )
            notes[note.id] = file, note
    return [notes[note_id][1] for note_id in sorted(notes)]


def _read_file(
    path: Path, format: CorpusFormat, scheme: Scheme, texts: Path | None
) -> list[AnnotatedNote]:
    match format:
        case CorpusFormat.i2b2:
            return [i2b2.read_i2b2(path)]
        case CorpusFormat.anafora:
            return [anafora.read_anafora(path, texts)]
        case CorpusFormat.brat:
            return [read_brat(path, scheme)]
        case CorpusFormat.timeml:
            return [timeml.read_timeml(path)]
        case CorpusFormat.e3c:
            return [e3c.read_e3c(path)]
        case CorpusFormat.docbin:
            return read_docbin(path)


def parse_format(name: str) -> CorpusFormat:
    if name not in CorpusFormat.__members__:
        raise ValueError(f'"{name}" is not a corpus format. Use one of: {", ".join(CorpusFormat)}.')
    return CorpusFormat(name)


def find_files(
    path: Path, format: str | None, skipped: Counter[str]
) -> tuple[CorpusFormat, list[Path]]:
    """The format, guessed if it is not given, and its annotation files."""
    if not path.exists():
        raise ValueError(f"{path} does not exist. Check the name.")
    if format is not None and not path.is_dir():
        return parse_format(format), [path]
    by_format: dict[CorpusFormat | None, list[Path]] = {}
    for file in _visible_files(path) if path.is_dir() else [path]:
        if file.suffix.lower() in (*_BY_SUFFIX, *_XML_SUFFIXES):
            by_format.setdefault(_format_of(file), []).append(file)
    if unknown := by_format.pop(None, []):
        skipped["XML files of no known format"] += len(unknown)
    if format is None and len(by_format) > 1:
        names = ", ".join(sorted(map(str, by_format)))
        raise ValueError(f"{path} holds files of several formats: {names}. Pass --from.")
    found = next(iter(by_format), None) if format is None else parse_format(format)
    if found is None or found not in by_format:
        raise ValueError(
            f"Found no {format or 'known'} annotations in {path}. Name .xml, .ann, .tml or .spacy "
            f"files or their folder, in one of these formats: {', '.join(CorpusFormat)}."
        )
    return found, by_format[found]


def _visible_files(folder: Path) -> list[Path]:
    # Archives made on a Mac have a hidden "._" twin of every file.
    return [
        file
        for file in sorted(folder.rglob("*"))
        if not file.is_dir() and not any(p.startswith(".") for p in file.relative_to(folder).parts)
    ]


def _format_of(path: Path) -> CorpusFormat | None:
    if path.suffix.lower() in _BY_SUFFIX:
        return _BY_SUFFIX[path.suffix.lower()]
    # Leniently, so that it is the reader that names what is wrong with the file.
    # A root's name is ASCII, which shows through in any encoding.
    source = read_bytes(path).decode("ascii", errors="ignore").replace("\0", "")
    root = next((match[1] for match in _COMMENT_OR_TAG.finditer(source) if match[1]), "")
    if not root:
        raise ValueError(f"{path} is empty or is not XML. Restore it, or move it away.")
    return _BY_ROOT.get(root)
