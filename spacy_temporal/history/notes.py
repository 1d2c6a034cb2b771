"""One note's events as a history, with the record of the note that it keeps."""

from collections.abc import Iterable
from datetime import date
from hashlib import blake2b
from itertools import pairwise

from ..text.sentences import sentence_starts
from ..times.period import Period
from .coding import coded
from .event import Event, History, NoteRecord, time_place

# Shorter sentences recur by chance, and say nothing of copying.
_FEWEST_WORDS = 4


def text_hash(text: str, size: int = 8) -> str:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=size).hexdigest()


def note_history(
    note_id: str, text: str, day: date | None, birth: Period, events: Iterable[Event]
) -> History:
    """Events of one date, or of none, keep their order."""
    ordered = tuple(sorted(map(coded, events), key=time_place))
    record = NoteRecord(note_id, day, None, text_hash(text), birth, _fingerprints(text), ordered)
    return History(note_id, (record,), ordered)


def event_id(note_id: str, start: int, end: int) -> str:
    """From an event's first mention, which no later note changes."""
    return text_hash(f"{note_id} {start} {end}", 6)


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
