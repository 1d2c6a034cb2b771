from typing import Annotated

import typer

from ..batch.columns import ColumnNames
from ..batch.job import Format, HistoryJob
from ..render.columns import EVENTS
from . import notes_in
from .errors import short_errors


def history(
    inputs: notes_in.Sources = None,
    date: notes_in.NoteDate = None,
    date_order: notes_in.Order = None,
    output_format: Annotated[
        Format | None, typer.Option("--format", help=notes_in.FORMAT_HELP)
    ] = None,
    output: notes_in.Output = None,
    unfold: notes_in.Unfold = False,
    overwrite: notes_in.Overwrite = False,
    resume: notes_in.Resume = False,
    patient: Annotated[
        str | None, typer.Option(metavar="ID", help="All the notes are of this one patient.")
    ] = None,
    with_text: Annotated[
        bool, typer.Option("--with-text", help="In JSON, also store each note's whole text.")
    ] = False,
    patient_column: notes_in.Column = None,
    id_column: notes_in.Column = None,
    text_column: notes_in.Column = None,
    date_column: notes_in.Column = None,
    workers: notes_in.Workers = None,
    model: notes_in.ModelName = "en_temporal_clinical",
) -> None:
    """Give each patient's history: every event once, with its start and its end.

    To add notes to histories, give an earlier run's JSON among the inputs.
    """
    chosen = notes_in.format_of(output_format, output)
    job = HistoryJob(
        model,
        date_order and date_order.value,
        chosen,
        tables=(EVENTS,),
        keep=(),
        width=notes_in.table_width(),
        unfold=unfold,
        with_text=with_text or chosen is Format.html,
    )
    names = ColumnNames(id_column, text_column, date_column, patient=patient_column, type=None)
    with short_errors():
        if patient is not None and not patient.strip():
            raise ValueError("--patient is empty. Give the patient's id.")
        notes_in.run_job(
            job,
            inputs,
            names,
            [output],
            date=date,
            overwrite=overwrite,
            resume=resume,
            workers=workers,
            patient=patient and patient.strip(),
        )
