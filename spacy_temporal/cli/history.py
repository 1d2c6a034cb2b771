from enum import StrEnum
from typing import Annotated

import typer

from ..batch.columns import ColumnNames
from ..batch.job import HistoryJob
from ..render.columns import EVENTS
from . import notes_in
from .errors import short_errors


class HistoryFormat(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"
    parquet = "parquet"


def history(
    inputs: notes_in.Sources = None,
    date: notes_in.NoteDate = None,
    date_order: notes_in.Order = None,
    output_format: Annotated[
        HistoryFormat | None, typer.Option("--format", help=notes_in.FORMAT_HELP)
    ] = None,
    output: notes_in.Output = None,
    unfold: notes_in.Unfold = False,
    overwrite: notes_in.Overwrite = False,
    resume: notes_in.Resume = False,
    patient_column: notes_in.Column = None,
    id_column: notes_in.Column = None,
    text_column: notes_in.Column = None,
    date_column: notes_in.Column = None,
    workers: notes_in.Workers = None,
    model: notes_in.ModelName = "en_temporal_clinical",
) -> None:
    """Give each patient's history: every event once, with its start and its end."""
    job = HistoryJob(
        model,
        date_order and date_order.value,
        notes_in.format_of(output_format, output),
        tables=(EVENTS,),
        keep=(),
        width=notes_in.table_width(),
        unfold=unfold,
    )
    names = ColumnNames(id_column, text_column, date_column, patient=patient_column, type=None)
    with short_errors():
        if job.format.value not in list(HistoryFormat):
            raise ValueError(
                f"A history has no {job.format} format. Pass --format, or use timeline."
            )
        notes_in.run_job(
            job,
            inputs,
            names,
            [output],
            date=date,
            overwrite=overwrite,
            resume=resume,
            workers=workers,
        )
