import io
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..batch.columns import ColumnNames
from ..batch.extras import require
from ..batch.file_output import FileOutput
from ..batch.inputs import Inputs
from ..batch.job import Format, Job
from ..batch.stream_output import StreamOutput
from ..batch.text_files import STDIN
from ..render.columns import EVENTS, LINKS
from .errors import short_errors

_WIDEST_TABLE = 120
_FORMAT_OF_SUFFIX = {f".{name}": name for name in Format} | {".jsonl": Format.json}
# The exit status of a run that has to be resumed. 1 is for one that is over, and 2 is Typer's.
_STOPPED = 3
_Column = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="If not found by its name.", rich_help_panel="Tables"),
]


class DateOrder(StrEnum):
    month = "month"
    day = "day"


def timeline(
    inputs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="INPUT...",
            help="Text files, folders, CSV, TSV, Excel, JSON Lines, Parquet, or - for stdin.",
        ),
    ] = None,
    date: Annotated[
        str | None,
        typer.Option(help="The notes' date, as 2024-03-15. Else read from a column or the header."),
    ] = None,
    date_order: Annotated[
        DateOrder | None,
        typer.Option(help="What comes first in 03/04/2021, if the note or column won't tell."),
    ] = None,
    output_format: Annotated[
        Format | None,
        typer.Option("--format", help="By default what the output's suffix says, else table."),
    ] = None,
    output: Annotated[Path | None, typer.Option(help="Write to this file, not to stdout.")] = None,
    links: Annotated[
        Path | None, typer.Option(help="With csv or parquet, write the link table to this file.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the output if it exists.")
    ] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with a run into --output that was stopped.")
    ] = False,
    id_column: _Column = None,
    text_column: _Column = None,
    date_column: _Column = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Copy a column to the output. Repeatable.",
            rich_help_panel="Tables",
        ),
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Processes to use. By default, one for each core.")
    ] = None,
    model: Annotated[
        str, typer.Option(help="An installed pipeline, or the folder of a trained one.")
    ] = "en_temporal_clinical",
) -> None:
    """Print the timeline of each note, or write them all to a file."""
    from ..batch.progress import say
    from ..batch.run import run

    with short_errors():
        if not inputs and sys.stdin.isatty():
            raise ValueError("No note was given. Name a file or a folder, or pipe a note in.")
        sources, targets = inputs or [STDIN], [path for path in (output, links) if path]
        document_time = None
        if date is not None:
            from ..pipeline.document_time import parse_document_time

            document_time = parse_document_time(date, "--date")
            date_column = date_column or ""
        suffix = output.suffix.lower() if output else ""
        job = Job(
            model,
            date_order and date_order.value,
            output_format or _FORMAT_OF_SUFFIX.get(suffix, Format.table),
            tables=(EVENTS, LINKS) if links else (EVENTS,),
            keep=tuple(dict.fromkeys(keep or ())),
            width=min(shutil.get_terminal_size((100, 0)).columns, _WIDEST_TABLE),
        )
        # A device or a pipe is written as stdout is.
        is_file = output is not None and (output.is_file() or not output.exists())
        _check_targets(targets, sources)
        _check_options(job, is_file, resume)
        files = FileOutput(job, targets, overwrite=overwrite, resume=resume) if is_file else None
        with _resumable(files) if files else _stream(job, output) as sink:
            notes = Inputs(
                sources,
                names=ColumnNames(id_column, text_column, date_column, job.keep),
                document_time=document_time,
                date_order=job.date_order,
                outputs=files.paths if files else (),
                say=say,
            )
            failed = run(job, notes, sink, workers, bar=is_file or not sys.stdout.isatty())
    if failed:
        raise typer.Exit(1)


def _check_targets(targets: Sequence[Path], sources: Sequence[str]) -> None:
    for target in targets:
        if target.is_dir() or not target.parent.is_dir():
            raise ValueError(f"Cannot write {target}. Name a file in a folder that exists.")
        if target.is_file() and any(Path(s).exists() and target.samefile(s) for s in sources):
            raise ValueError(f"{target} is one of the notes. Choose another name for the output.")
    if len({target.resolve() for target in targets}) < len(targets):
        raise ValueError("--output and --links name the same file. Give each its own.")


def _check_options(job: Job, is_file: bool, resume: bool) -> None:
    has_links, is_parquet = LINKS in job.tables, job.format is Format.parquet
    for option, is_used in {
        "--resume": resume,
        "--links": has_links,
        "Parquet": is_parquet,
    }.items():
        if is_used and not is_file:
            raise ValueError(f"{option} needs a file to write. Pass --output.")
    if has_links and job.format not in (Format.csv, Format.parquet):
        raise ValueError("--links needs --format csv or parquet. The JSON has the links in it.")
    if job.keep and job.format in (Format.table, Format.html):
        raise ValueError("--keep needs --format json, csv or parquet.")
    if is_parquet:
        require("pyarrow", "parquet", "Writing Parquet")


@contextmanager
def _resumable(files: FileOutput) -> Iterator[FileOutput]:
    with files.claimed():
        try:
            yield files
        except (OSError, KeyboardInterrupt) as error:
            is_error = isinstance(error, OSError)
            cause = f"Error: {error}." if is_error else "Interrupted."
            typer.echo(f"{cause} To go on, run the same command with --resume.", err=True)
            raise typer.Exit(_STOPPED if is_error else 130) from None


@contextmanager
def _stream(job: Job, device: Path | None) -> Iterator[StreamOutput]:
    if device is not None:
        with device.open("w", encoding="utf-8", newline="\n") as stream:
            yield StreamOutput(job, stream)
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The table is for the console, which may lack a character. The others are for files.
        encoding = None if job.format is Format.table else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    yield StreamOutput(job, sys.stdout)
