"""All the notes that the command's arguments name, in a fixed order."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ..render.page import is_own_page
from .columns import ColumnNames, NoTextColumnError
from .earlier import FIELDS, EarlierHistories
from .folders import walk
from .note_table import NoteTable
from .notes import Earlier, Failure, Item, Note, whole_characters, work_for
from .tables import Opener, opener_by_content, opener_by_opening, opener_for
from .tables.partitions import with_partitions
from .text_files import STDIN, read_note

_TEXT_SUFFIXES = {"", ".txt", ".text", ".md", ".note", ".html", ".htm", ".rtf", ".docx"}
# Likely to be notes, so that leaving one out is an error.
_DOCUMENT_SUFFIXES = {".pdf", ".doc", ".odt"}
# Each of our own outputs has one of these pairs of columns.
_RESULT_COLUMNS = (
    {"event_id", "to_note"},
    {"source_id", "target_id"},
    {"format_version", "timeline"},
    {"event_id", "start_earliest"},
    {"format_version", "patient_id"},
    {"place", "cause"},
    {"nlp_system", "term_exists"},
)
_BY_SUBFOLDER = (
    'Each subfolder is taken for one patient. If it is not, pass --patient-column "" or --patient.'
)


class _File(NamedTuple):
    source: str
    stem: str
    is_named: bool
    subfolder: str | None = None


class Inputs:
    """Making one surveys the files, so that a table that is ambiguous stops the run at its start.

    `outputs` are the files that the run writes, which may lie in a folder that it reads.
    `for_history` allows empty notes and earlier histories. `patient` is that of every note.
    """

    def __init__(
        self,
        sources: Sequence[str],
        *,
        names: ColumnNames,
        document_time: date | None,
        date_order: str | None,
        outputs: Collection[Path],
        say: Callable[[str], None],
        for_history: bool = False,
        patient: str | None = None,
    ) -> None:
        self._for_history, self._patient = for_history, patient
        self._sources, self._names, self._say = sources, names, say
        self._document_time, self._date_order = document_time, date_order
        self._outputs = {path.resolve() for path in outputs}
        self._output_names = {path.name for path in outputs}
        self._tables: dict[str, Sequence[NoteTable | EarlierHistories] | Failure] = {}
        self._layouts: set[str] = set()
        self.count = self.characters = 0
        left_out: Counter[str] = Counter()
        for file in self._files(left_out):
            self._survey(file)
        for suffix, count in left_out.items():
            say(f"Warning: Left out {count:,} {suffix} file(s). Name those that are notes.")
        if not self.count:
            raise ValueError(f"There are no notes in {', '.join(sources)}.")

    def __iter__(self) -> Iterator[Item]:
        for file in self._files(Counter()):
            # A table's subfolder is more likely a partition than a patient.
            subfolder = None if file.source in self._tables else file.subfolder
            for note in self._read(file):
                if isinstance(note, Note):
                    note = note._replace(
                        document_time=note.document_time or self._document_time,
                        kept=note.kept or (None,) * len(self._names.keep),
                    )
                if not isinstance(note, Earlier) and note.patient is None:
                    note = note._replace(patient=self._patient or subfolder)
                yield note

    def _files(self, left_out: Counter[str]) -> Iterator[_File]:
        for source in self._sources:
            if source == STDIN or not Path(source).is_dir():
                yield _File(source, Path(source).stem, is_named=True)
                continue
            for path in walk(Path(source)):
                if path.name in self._output_names and path.resolve() in self._outputs:
                    continue
                suffix = path.suffix.lower()
                if suffix == ".html" and is_own_page(path):
                    left_out[suffix] += 1
                elif suffix in _TEXT_SUFFIXES or suffix in _DOCUMENT_SUFFIXES or opener_for(path):
                    stem = (path.parent / path.stem).relative_to(source).as_posix()
                    is_patients = self._names.patient is None and not opener_for(path)
                    top, slash, _ = stem.partition("/")
                    subfolder = whole_characters(top) if is_patients and slash else None
                    yield _File(str(path), stem, is_named=False, subfolder=subfolder)
                else:
                    left_out[suffix] += 1

    def _survey(self, file: _File) -> None:
        path = Path(file.source)
        if file.subfolder and not self._patient and _BY_SUBFOLDER not in self._layouts:
            self._layouts.add(_BY_SUBFOLDER)
            self._say(_BY_SUBFOLDER)
        if not path.exists() or not (
            opener := opener_for(path) or opener_by_content(path, self._names)
        ):
            self.count += 1
            self.characters += work_for(path.stat().st_size) if path.is_file() else 0
            return
        try:
            self._tables[file.source] = tables = self._open(file, opener)
        except ValueError as error:
            if file.is_named:
                raise
            self._tables[file.source] = Failure("", file.source, str(error))
            self.count += 1
            return
        for table in tables:
            if self._patient and isinstance(table, NoteTable) and table.has_patients:
                raise ValueError(
                    f"{table.name} has a patient column, and --patient would put all its notes "
                    'under one id. Leave --patient out, or also pass --patient-column "".'
                )
            self.count += table.count
            self.characters += table.characters
            if (layout := table.describe()) not in self._layouts:
                self._layouts.add(layout)
                self._say(f"{table.name}: {layout}.")

    def _open(self, file: _File, opener: Opener) -> Sequence[NoteTable | EarlierHistories]:
        found: list[NoteTable] = []
        without_text: dict[str, ValueError] = {}
        try:
            tables = opener(path := Path(file.source), self._names)
            if not tables:
                self._say(f"Warning: Left out {path}, which has no DocumentReference.")
            for table in (with_partitions(each, path) for each in tables):
                if file.is_named and self._for_history and {*table.header} >= FIELDS:
                    return [EarlierHistories(Path(file.source))]
                if not file.is_named and any(pair <= {*table.header} for pair in _RESULT_COLUMNS):
                    self._say(f"Warning: Left out {table.name}, which holds results.")
                    continue
                stem = f"{file.stem}:{len(found) + 1}" if found else file.stem
                try:
                    found.append(
                        NoteTable(
                            table,
                            stem,
                            self._names,
                            self._date_order,
                            allow_empty=self._for_history,
                        )
                    )
                except NoTextColumnError as error:
                    without_text[table.name] = error
        # Each library has its own exceptions for a damaged file, and some quote its content.
        except Exception as error:
            if type(error) is ValueError or isinstance(error, sqlite3.OperationalError):
                raise
            cause = getattr(error, "strerror", None) or (
                f"it is damaged, encrypted or not what its name says ({type(error).__name__})"
            )
            raise ValueError(f"Cannot read {file.source}: {cause}.") from None
        for name, missing in without_text.items():
            if not found:
                raise missing
            self._say(f"Warning: Left out {name}, which has no text column.")
        return found

    def _read(self, file: _File) -> Iterator[Item]:
        tables = self._tables.get(file.source)
        if isinstance(tables, Failure):
            yield tables
        elif tables is not None:
            for table in tables:
                yield from table
        else:
            try:
                note = read_note(file.source, file.stem)
                if opener_by_opening(note.text, self._names):
                    raise ValueError(f"{note.place} holds a table or HL7. Give it as a file.")
                # Among many, it would drop out of an event table unnoticed.
                if not (file.is_named or self._for_history or note.text.strip()):
                    raise ValueError("The note is empty.")
                yield note
            except ValueError as error:
                yield Failure(file.stem, file.source, str(error))
