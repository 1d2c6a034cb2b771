"""Patients' histories in each of the command's formats."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

from ..export import omop
from ..export.event_table import COLUMNS, event_rows
from ..export.fhir import bundle
from ..export.vocabulary import Vocabulary
from ..history import History
from ..history.corrections import PatientCorrections, changed_notes, corrected, read_corrections
from ..render.csv_text import to_csv, to_database_line
from ..render.page import page_pieces
from ..render.page_data import page_data
from ..render.table import render_table
from ..render.wording import count
from .job import Format, HistoryJob
from .progress import say


def head(job: HistoryJob) -> str:
    return to_csv([list(COLUMNS)]) if job.format is Format.csv else ""


def as_text(job: HistoryJob, histories: Iterable[History]) -> Iterator[str]:
    """What follows the `head`, in pieces."""
    histories = _finished(job, histories)
    match job.format:
        case Format.table:
            return (render_table(each, width=job.width, unfold=job.unfold) for each in histories)
        case Format.csv:
            return (to_csv(event_rows(each)) for each in histories)
        case Format.html:
            return _page(histories, read_corrections(job.corrections) if job.corrections else {})
        case Format.fhir:
            return (json.dumps(bundle(each)) + "\n" for each in histories)
    return (json.dumps(each.to_dict()) + "\n" for each in histories)


def write_histories(job: HistoryJob, histories: Iterable[History], targets: Sequence[Path]) -> None:
    """One of `targets` for each of the job's tables."""
    if job.format is Format.omop:
        _write_omop(_finished(job, histories), dict(zip(job.tables, targets, strict=True)))
    elif job.format is Format.parquet:
        from .arrow import write_parquet

        rows = (row for each in _finished(job, histories) for row in event_rows(each))
        write_parquet(rows, targets[0], COLUMNS)
    else:
        with _create(targets[0]) as file:
            file.write(head(job))
            file.writelines(as_text(job, histories))


def _write_omop(histories: Iterable[History], targets: dict[str, Path]) -> None:
    rows = omop.OmopRows()
    with ExitStack() as stack:
        files = {table: stack.enter_context(_create(path)) for table, path in targets.items()}
        for table, file in files.items():
            file.write(",".join(omop.COLUMNS[table]) + "\n")
        for table, row in (each for history in histories for each in rows.of(history)):
            files[table].write(to_database_line(row))
    for table, number in rows.undated.items():
        say(f"Left out of {table} for want of a date: {number:,}. They are in note_nlp.")


def _finished(job: HistoryJob, histories: Iterable[History]) -> Iterable[History]:
    if job.corrections:
        histories = _corrected(histories, job.corrections)
    return map(Vocabulary(job.vocabulary).code, histories) if job.vocabulary else histories


def _corrected(histories: Iterable[History], path: Path) -> Iterator[History]:
    waiting = read_corrections(path)
    for history in histories:
        corrections = waiting.pop(history.patient_id, None)
        for note in changed_notes(history, corrections) if corrections else ():
            say(f'Warning: The note "{note}" has changed, so its corrections are not applied.')
        yield corrected(history, corrections) if corrections else history
    if waiting:
        say(f"Warning: {path} also corrects {count(len(waiting), 'patient')} not in this input.")


def _page(
    histories: Iterable[History], corrections: Mapping[str, PatientCorrections]
) -> Iterator[str]:
    """With the corrections themselves, so that saving from the page keeps them all."""
    others = {patient: each.record for patient, each in corrections.items()}

    def patients() -> Iterator[dict[str, object]]:
        for history in histories:
            yield page_data(history) | {"stored": others.pop(history.patient_id, None)}
        if others:
            yield {"kept": others}

    return page_pieces(patients())


def _create(path: Path) -> TextIO:
    return path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n")
