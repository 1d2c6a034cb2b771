"""The work of `teach`, and of `evaluate` on corrections, which needs spaCy."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from ..batch.columns import ColumnNames
from ..batch.corrected_notes import corrected_patients
from ..batch.progress import say
from ..batch.runner import load_pipeline
from ..history.corrections import read_corrections
from ..render.wording import count
from ..training.checked import CorrectedPatient, score_patients
from ..training.teach import FEWEST_NOTES, hold_back, teach
from .notes_in import open_inputs

_FORMAT_VERSION = 1


def read_corrected(
    inputs: list[str],
    corrections: Path,
    names: ColumnNames,
    date: str | None = None,
    date_order: str | None = None,
    patient: str | None = None,
) -> list[CorrectedPatient]:
    by_patient = read_corrections(corrections)
    notes = open_inputs(inputs, names, date, date_order, for_history=True, patient=patient)
    return corrected_patients(notes, by_patient)


def _checked(patients: Sequence[CorrectedPatient]) -> int:
    return sum(len(patient.checked) for patient in patients)


def teach_and_report(
    model: str,
    site: Path | None,
    date_order: str | None,
    patients: Sequence[CorrectedPatient],
    output: Path,
) -> None:
    nlp = load_pipeline(model, date_order=date_order, site=site)
    taught, held_back = hold_back(patients)
    before = score_patients(nlp, held_back).shares().get("right")
    say(f"Teaching on {count(_checked(taught), 'checked note')}. This takes some minutes.")
    output.parent.mkdir(parents=True, exist_ok=True)
    # Beside the output, because the notes must not go to a temporary folder.
    with TemporaryDirectory(dir=output.parent, prefix=f"{output.name}.") as work:
        teach(nlp, taught, Path(work), Path(work, "taught"))
        shutil.rmtree(output, ignore_errors=True)
        Path(work, "taught").rename(output)
    typer.echo(f"Saved {output}. Its weights have seen the notes: guard it as you do them.")
    if before is None or _checked(patients) < FEWEST_NOTES:
        typer.echo(
            "Too few notes are checked to tell whether it is better. "
            "Check about twenty, from several patients."
        )
        return
    after = score_patients(load_pipeline(str(output), date_order=date_order), held_back).shares()
    typer.echo(
        f"Events wholly right in the {count(_checked(held_back), 'note')} held back: "
        f"{before:.1%} before, {after['right']:.1%} after."
    )
    if after["right"] <= before:
        typer.echo("The new model is no better on them. Keep the old one, or correct more notes.")


def evaluate_histories(
    models: Sequence[str],
    site: Path | None,
    date_order: str | None,
    patients: Sequence[CorrectedPatient],
    output: Path | None,
) -> str:
    if not _checked(patients):
        raise ValueError("No note is marked as checked, so what the model misses can't be counted.")
    events = sum(
        event.is_major for each in patients if each.checked for event in each.corrections.events
    )
    scores = {
        model: {
            name: round(100 * share, 1)
            for name, share in score_patients(
                load_pipeline(model, date_order=date_order, site=site), patients
            )
            .shares()
            .items()
        }
        for model in models
    }
    if output:
        record = {"format_version": _FORMAT_VERSION, "notes": _checked(patients), "events": events}
        output.write_text(json.dumps(record | {"scores": scores}, indent=2) + "\n", "utf-8")
    lines = [f"{count(_checked(patients), 'checked note')}, {count(events, 'event')}"]
    for model, shares in scores.items():
        lines += ["", model, *(f"  {name:12} {share:5.1f}" for name, share in shares.items())]
    return "\n".join(lines)
