"""The notes that a file of corrections is about, from the command's inputs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from ..history.corrections import PatientCorrections
from ..history.notes import text_hash
from ..training.checked import CorrectedNote, CorrectedPatient
from .notes import Item, Note
from .progress import say


def corrected_patients(
    items: Iterable[Item], corrections: Mapping[str, PatientCorrections]
) -> list[CorrectedPatient]:
    found: dict[str, dict[str, Note]] = defaultdict(dict)
    for note in (item for item in items if isinstance(item, Note)):
        patient = note.patient or note.id
        if patient in corrections and note.id in corrections[patient].notes:
            found[patient][note.id] = note
    patients = []
    for patient, notes in sorted(found.items()):
        holding = corrections[patient].holding_for({i: text_hash(n.text) for i, n in notes.items()})
        own = [CorrectedNote(i, notes[i].text, notes[i].document_time) for i in holding.notes]
        patients += [CorrectedPatient(own, holding)] * bool(own)
    lacking = sum(len(c.notes) for c in corrections.values()) - sum(len(p.notes) for p in patients)
    if not patients:
        raise ValueError(
            "None of the corrected notes is in the input as it was. Give the notes, and the "
            "options for their ids and patients, that the page was made from."
        )
    if lacking:
        say(f"Warning: {lacking:,} corrected notes are missing or have changed, and are left out.")
    return patients
