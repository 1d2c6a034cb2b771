from pathlib import Path
from typing import Annotated

import typer

from ..batch.columns import ColumnNames
from ..batch.job import Format, HistoryJob
from ..export.omop import COLUMNS as OMOP_COLUMNS
from ..export.vocabulary import check_vocabulary
from ..history.corrections import read_corrections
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
    patient: notes_in.Patient = None,
    site: notes_in.SiteFile = None,
    corrections: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Apply what the page has saved.")
    ] = None,
    with_text: Annotated[
        bool, typer.Option("--with-text", help="In JSON, also store each note's whole text.")
    ] = False,
    vocabulary: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", help="An Athena download, for SNOMED, RxNorm and concept ids."
        ),
    ] = None,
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
    is_omop = chosen is Format.omop
    job = HistoryJob(
        model,
        date_order and date_order.value,
        chosen,
        tables=tuple(OMOP_COLUMNS) if is_omop else (EVENTS,),
        keep=(),
        width=notes_in.table_width(),
        unfold=unfold,
        with_text=with_text or chosen in (Format.html, Format.omop),
        vocabulary=vocabulary,
        corrections=corrections,
        site=site,
    )
    names = ColumnNames(id_column, text_column, date_column, patient=patient_column, type=None)
    with short_errors():
        # Both are used last, so a fault in them is looked for first.
        if corrections:
            read_corrections(corrections)
        if vocabulary:
            check_vocabulary(vocabulary)
        notes_in.run_job(
            job,
            inputs,
            names,
            _omop_files(output) if is_omop else [output],
            date=date,
            overwrite=overwrite,
            resume=resume,
            workers=workers,
            patient=patient,
        )


def _omop_files(folder: Path | None) -> list[Path]:
    if folder is None or folder.is_file():
        raise ValueError("--format omop writes several files. Pass --output with a folder's name.")
    folder.mkdir(exist_ok=True)
    return [folder / f"{table}.csv" for table in OMOP_COLUMNS]
