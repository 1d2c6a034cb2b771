import io
import shutil
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import Annotated, TextIO

import typer

from ..batch.runner import load_pipeline, run_note
from ..batch.text_files import STDIN, Note, read_note
from ..pipeline.document_time import parse_document_time
from ..render.record import render_json
from ..render.table import render_table
from .errors import report, short_errors

_WIDEST_TABLE = 120


class Format(StrEnum):
    table = "table"
    json = "json"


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
        Format, typer.Option("--format", help="A table to read, or a line of JSON for each note.")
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
        width = min(shutil.get_terminal_size((100, 0)).columns, _WIDEST_TABLE)
        with _open(output) as stream:
            for note in chain([first], notes):
                try:
                    doc = run_note(nlp, note, document_time)
                except ValueError as error:
                    report(error)
                    failed.append(note.id)
                    continue
                if output_format is Format.json:
                    stream.write(render_json(doc, note.id))
                else:
                    stream.write(render_table(doc, note.id, width=width))
                stream.flush()
    if failed:
        raise typer.Exit(1)


def _readable_notes(sources: list[str], failed: list[str]) -> Iterator[Note]:
    for source in sources:
        try:
            yield read_note(source)
        except ValueError as error:
            report(error)
            failed.append(source)


def _check_output(output: Path, sources: list[str], overwrite: bool) -> None:
    if output.is_dir() or not output.parent.is_dir():
        raise ValueError(f"Cannot write {output}. Name a file in a folder that exists.")
    if output.is_file():
        if any(Path(source).exists() and output.samefile(source) for source in sources):
            raise ValueError(f"{output} is one of the notes. Choose another --output.")
        if not overwrite:
            raise ValueError(f"{output} exists. Choose another --output, or pass --overwrite.")


def _open(output: Path | None) -> AbstractContextManager[TextIO]:
    if output is not None:
        return output.open("w", encoding="utf-8", newline="\n")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console that lacks a character must not stop the run.
        sys.stdout.reconfigure(errors="backslashreplace")
    return nullcontext(sys.stdout)
