"""What `history` and `timeline` share: their options, and running a job on the notes."""

import io
import shutil
import sqlite3
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..batch.columns import ColumnNames
from ..batch.extras import require
from ..batch.folders import walk
from ..batch.job import Format, HistoryJob, Job
from ..batch.text_files import STDIN
from ..render.columns import LINKS

if TYPE_CHECKING:
    from ..batch.file_output import FileOutput
    from ..batch.inputs import Inputs
    from ..batch.stream_output import StreamOutput

_WIDEST_TABLE = 120
_FORMAT_OF_SUFFIX = {
    f".{name}": Format(name) for name in ("table", "json", "csv", "parquet", "html")
} | {".jsonl": Format.json}
# The exit status of a run that has to be resumed. 1 is for one that is over, and 2 is Typer's.
_STOPPED = 3
FORMAT_HELP = "By default what the output's suffix says, else table."


class DateOrder(StrEnum):
    month = "month"
    day = "day"


Sources = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="INPUT...",
        help="Documents, folders, CSV, Excel, JSON, Parquet, FHIR, HL7, or - for stdin.",
    ),
]
NoteDate = Annotated[
    str | None,
    typer.Option(help="The notes' date, as 2024-03-15. Else read from a column or the header."),
]
Order = Annotated[
    DateOrder | None,
    typer.Option(help="What comes first in 03/04/2021, if the note or column won't tell."),
]
Output = Annotated[Path | None, typer.Option(help="Write to this file, not to stdout.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the output if it exists.")]
Resume = Annotated[
    bool, typer.Option("--resume", help="Go on with a run into --output that was stopped.")
]
Unfold = Annotated[
    bool,
    typer.Option("--all", help="In the table, also show what was denied, a relative's or minor."),
]
Column = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="If not found by its name.", rich_help_panel="Tables"),
]
SiteFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Your site's headings, terms and boilerplate.")
]
Patient = Annotated[
    str | None, typer.Option(metavar="ID", help="All the notes are of this one patient.")
]
Workers = Annotated[
    int | None, typer.Option(min=1, help="Processes to use. By default, one for each core.")
]
ModelName = Annotated[
    str, typer.Option(help="An installed pipeline, or the folder of a trained one.")
]


def format_of(chosen: str | None, output: Path | None) -> Format:
    suffix = output.suffix.lower() if output else ""
    return Format(chosen) if chosen else _FORMAT_OF_SUFFIX.get(suffix, Format.table)


def table_width() -> int:
    return min(shutil.get_terminal_size((100, 0)).columns, _WIDEST_TABLE)


def run_job(
    job: Job,
    inputs: list[str] | None,
    names: ColumnNames,
    targets: Sequence[Path | None],
    *,
    date: str | None,
    overwrite: bool,
    resume: bool,
    workers: int | None,
    patient: str | None = None,
) -> None:
    """The first of `targets` is the output, or None for stdout."""
    from ..batch.file_output import FileOutput
    from ..batch.progress import say
    from ..batch.run import run

    if not inputs and sys.stdin.isatty():
        raise ValueError("No note was given. Name a file or a folder, or pipe a note in.")
    sources, output, paths = inputs or [STDIN], targets[0], [path for path in targets if path]
    # A device or a pipe is written as stdout is.
    is_file = output is not None and (output.is_file() or not output.exists())
    _check_targets(paths, sources)
    _check_options(job, is_file, resume)
    files = FileOutput(job, paths, overwrite=overwrite, resume=resume) if is_file else None
    if (
        files
        and STDIN not in sources
        and files.is_finished(_files_of([*sources, *job.other_inputs], files.paths))
    ):
        has_failed = files.report.exists()
        say(
            f"Nothing to resume: the run into {output} is finished."
            + f" See {files.report}." * has_failed
        )
        raise typer.Exit(int(has_failed))
    with _stoppable(files), files.claimed() if files else _stream(job, output) as stream:
        sink = files or stream
        assert sink is not None
        notes = open_inputs(
            sources,
            names,
            date,
            job.date_order,
            for_history=isinstance(job, HistoryJob),
            patient=patient,
            outputs=files.paths if files else (),
        )
        failed = run(job, notes, sink, workers, bar=is_file or not sys.stdout.isatty())
    if failed:
        raise typer.Exit(1)


def open_inputs(
    sources: Sequence[str],
    names: ColumnNames,
    date: str | None,
    date_order: str | None,
    *,
    for_history: bool,
    patient: str | None,
    outputs: Sequence[Path] = (),
) -> "Inputs":
    from ..batch.inputs import Inputs
    from ..batch.progress import say

    document_time = None
    if date is not None:
        from ..doc.document_time import parse_document_time

        document_time = parse_document_time(date, "--date")
        names = names._replace(date=names.date or "")
    if patient is not None and not patient.strip():
        raise ValueError("--patient is empty. Give the patient's id.")
    return Inputs(
        sources,
        names=names,
        document_time=document_time,
        date_order=date_order,
        outputs=outputs,
        say=say,
        for_history=for_history,
        patient=patient and patient.strip(),
    )


def _files_of(sources: Sequence[str], outputs: Sequence[Path]) -> Iterator[Path]:
    ours = {path.resolve() for path in outputs}
    for source in map(Path, sources):
        yield from (
            p for p in (walk(source) if source.is_dir() else [source]) if p.resolve() not in ours
        )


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
def _stoppable(files: "FileOutput | None") -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except (OSError, sqlite3.OperationalError, KeyboardInterrupt) as error:
        is_error = not isinstance(error, KeyboardInterrupt)
        where = "Cannot write to the temporary folder: " * isinstance(error, sqlite3.Error)
        cause = f"Error: {where}{error}." if is_error else "Interrupted."
        advice = " To go on, run the same command with --resume." * bool(files and files.can_resume)
        typer.echo(cause + advice, err=True)
        raise typer.Exit(_STOPPED if is_error else 130) from None


@contextmanager
def _stream(job: Job, device: Path | None) -> Iterator["StreamOutput"]:
    from ..batch.stream_output import stream_output

    if device is not None:
        with device.open("w", encoding="utf-8", newline="\n") as stream:
            yield stream_output(job, stream)
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The table is for the console, which may lack a character. The others are for files.
        encoding = None if job.format is Format.table else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    yield stream_output(job, sys.stdout)
