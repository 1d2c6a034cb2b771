"""One patient's history from those of their notes."""

from collections.abc import Iterable, Sequence

from .accounts import accounts_by_note
from .coding import coded
from .event import History, NoteRecord, time_place
from .following import follow
from .hindsight import Hindsight
from .reconciling import reconcile


def merge_histories(histories: Sequence[History], patient_id: str | None = None) -> History:
    if not histories:
        raise ValueError("There is nothing to merge. Give at least one Doc or history.")
    # A note's own history goes by the note's id.
    patients = {h.patient_id for h in histories if all(n.id != h.patient_id for n in h.notes)}
    patients |= {patient_id} if patient_id is not None else set()
    if len(patients) > 1:
        first, second, *_ = sorted(patients)
        raise ValueError(
            f'These are histories of several patients, such as "{first}" and "{second}". '
            "Merge each patient's on their own."
        )
    notes = in_order(note for history in histories for note in history.notes)
    threads = follow(accounts_by_note(notes))
    events = [reconcile(thread.accounts) for thread in threads]
    if sum(note.error is None for note in notes) > 1:
        events = list(map(Hindsight(notes, events).review, events, threads))
    patient = patients.pop() if patients else notes[0].id
    return History(patient, notes, tuple(sorted(map(coded, events), key=time_place)))


def birth_warning(history: History) -> str | None:
    """Two dates of birth under one id may mean that two people's notes have been mixed."""
    born = {note.birth.day: note.id for note in reversed(history.notes) if note.birth.day}
    if len(born) < 2:
        return None
    first, second, *_ = sorted(born.values())
    return (
        f'The notes "{first}" and "{second}" of the patient "{history.patient_id}" give different '
        "dates of birth. Check that they are about one person."
    )


def in_order(notes: Iterable[NoteRecord]) -> tuple[NoteRecord, ...]:
    """Each once. Undated notes come first, so that a later note changes no event's id."""
    distinct = {
        # By length, so that note 9 of a day precedes note 10.
        (n.date.isoformat() if n.date else "", len(n.id), n.id, n.hash or "", n.error or ""): n
        for n in notes
    }
    read = {note.id for note in distinct.values() if note.error is None}
    ordered = (distinct[key] for key in sorted(distinct))
    return tuple(note for note in ordered if note.error is None or note.id not in read)
