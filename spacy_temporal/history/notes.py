"""One note's events as a history, with the record of the note that it keeps."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from hashlib import blake2b
from itertools import pairwise

from ..text.sentences import sentence_starts
from ..times.period import Period
from .event import Event, History, NoteRecord, time_place

# Shorter sentences recur by chance, and say nothing of copying.
_FEWEST_WORDS = 4


def text_hash(text: str, size: int = 8) -> str:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=size).hexdigest()


def note_history(
    note_id: str, text: str, day: date | None, birth: Period, events: Iterable[Event]
) -> History:
    """Events of one date, or of none, keep their order."""
    ordered = tuple(sorted((_of_note(event, note_id) for event in events), key=time_place))
    record = NoteRecord(note_id, day, None, text_hash(text), birth, _fingerprints(text), ordered)
    return History(note_id, (record,), ordered)


def _of_note(event: Event, note_id: str) -> Event:
    """Its id is that of its first mention, which no later note changes."""
    first = event.mentions[0]
    return replace(
        event,
        id=text_hash(f"{note_id} {first.start} {first.end}", 6),
        mentions=tuple(each._replace(note_id=note_id) for each in event.mentions),
        reasons=tuple(each._replace(note_id=note_id) for each in event.reasons),
        conflicts=tuple(each._replace(note_id=note_id) for each in event.conflicts),
    )


def _fingerprints(text: str) -> tuple[tuple[int, int, str], ...]:
    sentences = (
        (a, b, text[a:b].casefold().split())
        for a, b in pairwise((*sentence_starts(text), len(text)))
    )
    return tuple(
        (start, end, text_hash(" ".join(words), 4))
        for start, end, words in sentences
        if len(words) >= _FEWEST_WORDS
    )
