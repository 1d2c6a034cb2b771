from pathlib import Path
from typing import Annotated

import typer

from ..batch.columns import ColumnNames
from . import notes_in
from .errors import short_errors


def teach(
    inputs: Annotated[list[str], typer.Argument(metavar="NOTES...", help="As for history.")],
    corrections: Annotated[Path, typer.Option(metavar="FILE", help="As the page saved them.")],
    output: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to save the model.")],
    overwrite: notes_in.Overwrite = False,
    site: notes_in.SiteFile = None,
    date: notes_in.NoteDate = None,
    date_order: notes_in.Order = None,
    patient: notes_in.Patient = None,
    patient_column: notes_in.Column = None,
    id_column: notes_in.Column = None,
    text_column: notes_in.Column = None,
    date_column: notes_in.Column = None,
    model: notes_in.ModelName = "en_temporal_clinical",
) -> None:
    """Train the model on from your corrections. The new weights have seen the notes' text."""
    with short_errors():
        if output.exists() and not (overwrite and (output / "config.cfg").is_file()):
            raise ValueError(
                f"{output} exists. Choose another name or, for a model, pass --overwrite."
            )
        from .teaching import read_corrected, teach_and_report

        names = ColumnNames(id_column, text_column, date_column, patient=patient_column)
        patients = read_corrected(inputs, corrections, names, date, date_order, patient)
        teach_and_report(model, site, date_order, patients, output)
