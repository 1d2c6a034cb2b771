from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..batch.columns import ColumnNames
from ..batch.job import Job
from ..render.columns import EVENTS, LINKS
from . import notes_in
from .errors import short_errors


class TimelineFormat(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"
    parquet = "parquet"
    html = "html"


def timeline(
    inputs: notes_in.Sources = None,
    date: notes_in.NoteDate = None,
    date_order: notes_in.Order = None,
    output_format: Annotated[
        TimelineFormat | None, typer.Option("--format", help=notes_in.FORMAT_HELP)
    ] = None,
    output: notes_in.Output = None,
    links: Annotated[
        Path | None, typer.Option(help="With csv or parquet, write the link table to this file.")
    ] = None,
    unfold: notes_in.Unfold = False,
    overwrite: notes_in.Overwrite = False,
    resume: notes_in.Resume = False,
    id_column: notes_in.Column = None,
    text_column: notes_in.Column = None,
    date_column: notes_in.Column = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Copy a column to the output. Repeatable.",
            rich_help_panel="Tables",
        ),
    ] = None,
    site: notes_in.SiteFile = None,
    workers: notes_in.Workers = None,
    model: notes_in.ModelName = "en_temporal_clinical",
) -> None:
    """Give each note's mentions, times and links. The table shows the note's history."""
    job = Job(
        model,
        date_order and date_order.value,
        notes_in.format_of(output_format, output),
        tables=(EVENTS, LINKS) if links else (EVENTS,),
        keep=tuple(dict.fromkeys(keep or ())),
        width=notes_in.table_width(),
        unfold=unfold,
        site=site,
    )
    names = ColumnNames(id_column, text_column, date_column, job.keep)
    with short_errors():
        notes_in.run_job(
            job,
            inputs,
            names,
            [output, links],
            date=date,
            overwrite=overwrite,
            resume=resume,
            workers=workers,
        )
