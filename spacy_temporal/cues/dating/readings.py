"""What one time says of one event."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

from ...reasoning.link import Mention
from ...times import Timex


class How(Enum):
    """Where an event starts, given its time."""

    AT = auto()
    UPON = auto()  # In that time too, but not together with the event that it dates.
    FOR = auto()  # It has lasted this long.
    WITHIN = auto()  # In a stretch of this length that has just ended.
    SOON = auto()  # In a stretch of this length that begins at the note.
    BEFORE = auto()
    BY = auto()
    FROM = auto()  # Not before it.
    AFTER = auto()


class Distance(IntEnum):
    """How an event comes by a time. Lower is surer."""

    SEQUEL = 0  # "..., which began on 4 May"
    OWN_PHRASE = 1
    NEXT_PHRASE = 2
    SENTENCE = 3
    ENTRY = 4


class OwnTime(NamedTuple):
    """lead: The words that bring the time in, such as "since".
    origin: The moment from which the time's length is counted, if that is not the note's.
    direction: -1 or 1 where a time such as "3 days after" is counted back or on from there.
    """

    time: Mention
    how: How
    distance: Distance = Distance.OWN_PHRASE
    lead: frozenset[str] = frozenset()
    origin: Timex | None = None
    direction: int = 0
