import datetime
import io
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from enum import StrEnum
from itertools import chain, starmap
from pathlib import Path
from typing import Annotated, TextIO

import typer
from spacy.language import Language
from spacy.tokens import Doc

from ..batch.runner import load_pipeline, run_note
from ..batch.text_files import STDIN, Note, read_note
from ..pipeline.document_time import parse_document_time
from ..render.page import render_article, render_page
from ..render.record import render_json
from ..render.spreadsheet import render_csv, render_csv_header
from ..render.table import render_table
from ..render.wording import printable
from .errors import report, short_errors

_WIDEST_TABLE = 120


class Format(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"
    html = "html"


class DateOrder(StrEnum):
    month = "month"
    day = "day"


def timeline(
    inputs: Annotated[
        list[str] | None,
        typer.Argument(metavar="INPUT...", help="Text files, one note each, or - for stdin."),
    ] = None,
    date: Annotated[
        str | None, typer.Option(help="The notes' date, as 2024-03-15. Else read from the header.")
    ] = None,
    date_order: Annotated[
        DateOrder | None,
        typer.Option(help="What comes first in 03/04/2021, if the note won't tell."),
    ] = None,
    output_format: Annotated[
        Format,
        typer.Option(
            "--format",
            help="table or html to read, json or csv to query.",
        ),
    ] = Format.table,
    output: Annotated[Path | None, typer.Option(help="Write to this file, not to stdout.")] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the output file if it exists.")
    ] = False,
    model: Annotated[
        str, typer.Option(help="An installed pipeline, or the folder of a trained one.")
    ] = "en_temporal_clinical",
) -> None:
    """Print the timeline of each note."""
    failed: list[str] = []
    with short_errors():
        if not inputs and sys.stdin.isatty():
            raise ValueError("No note was given. Name a text file, or pipe a note in.")
        sources = inputs or [STDIN]
        document_time = None if date is None else parse_document_time(date, "--date")
        if output is not None:
            _check_output(output, sources, overwrite)
        notes = _readable_notes(sources, failed)
        # Loading takes seconds, so first see that there is something to do.
        if (first := next(notes, None)) is None:
            raise typer.Exit(1)
        nlp = load_pipeline(model, date_order=date_order)
        docs = _processed(nlp, chain([first], notes), document_time, failed)
        with _open(output, output_format) as stream:
            for text in _render(docs, output_format):
                stream.write(text)
                stream.flush()
    if failed:
        raise typer.Exit(1)


def _readable_notes(sources: list[str], failed: list[str]) -> Iterator[Note]:
    ids: set[str] = set()
    for source in sources:
        try:
            note = read_note(source)
        except ValueError as error:
            _fail(source, error, failed)
            continue
        if note.id in ids:
            warning = f'{source} has the id "{note.id}", as an earlier note has. Rename one.'
            typer.echo(f"Warning: {printable(warning)}", err=True)
        ids.add(note.id)
        yield note


def _processed(
    nlp: Language, notes: Iterable[Note], document_time: datetime.date | None, failed: list[str]
) -> Iterator[tuple[Doc, str]]:
    for note in notes:
        try:
            yield run_note(nlp, note, document_time), note.id
        except ValueError as error:
            _fail(note.id, error, failed)


def _fail(name: str, error: ValueError, failed: list[str]) -> None:
    # The message has the file's name in it, and that may hold control characters too.
    report(ValueError(printable(str(error))))
    failed.append(name)


def _render(docs: Iterable[tuple[Doc, str]], output_format: Format) -> Iterator[str]:
    match output_format:
        case Format.table:
            width = min(shutil.get_terminal_size((100, 0)).columns, _WIDEST_TABLE)
            yield from (render_table(doc, note_id, width=width) for doc, note_id in docs)
        case Format.json:
            yield from starmap(render_json, docs)
        case Format.csv:
            yield render_csv_header()
            yield from starmap(render_csv, docs)
        case Format.html:
            yield render_page([render_article(*named, n) for n, named in enumerate(docs, start=1)])


def _check_output(output: Path, sources: list[str], overwrite: bool) -> None:
    if output.is_dir() or not output.parent.is_dir():
        raise ValueError(f"Cannot write {output}. Name a file in a folder that exists.")
    if output.is_file():
        if any(Path(source).exists() and output.samefile(source) for source in sources):
            raise ValueError(f"{output} is one of the notes. Choose another --output.")
        if not overwrite:
            raise ValueError(f"{output} exists. Choose another --output, or pass --overwrite.")


def _open(output: Path | None, output_format: Format) -> AbstractContextManager[TextIO]:
    if output is not None:
        return output.open("w", encoding="utf-8", newline="\n")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The table is for the console, which may lack a character. The others are for files.
        encoding = None if output_format is Format.table else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    return nullcontext(sys.stdout)
