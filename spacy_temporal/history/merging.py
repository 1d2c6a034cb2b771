"""Which of a note's mentions are one event."""

from collections import defaultdict
from collections.abc import Sequence

from ..times.period import Period
from ..times.timex import ADMISSION
from .calendar import Calendar
from .dating import Course, claims_of
from .event import ALLERGY, ENCOUNTER, OBSERVATION, PLANNED, PROCEDURE, START, TEST
from .names import read_name
from .reading import NEAR_MENTIONS, NoteReading, Reading, chances

LIKELY = 0.35
_TOLD_AGAIN, _POSSIBLE = 0.5, 0.05
# Two dates make two events of these kinds. A disease or a drug may be dated at several stages.
_MOMENTARY = (TEST, PROCEDURE, ENCOUNTER)
_SURE_DATE = _SURE_STAY = 0.7
# Mentions that are this surely one event stay one, and their dates are shown as a conflict.
_BEYOND_DOUBT = 0.98


class _Cluster:
    def __init__(self, index: int, mention: Reading, text: str, calendar: Calendar) -> None:
        kind = mention.answer("kind")
        self.members = [index]
        self.sides = {read_name(text[mention.start : mention.end], kind).side} - {None}
        self.is_allergy = kind == ALLERGY
        self.starts: list[Period] = []
        if kind in _MOMENTARY:
            claims = claims_of(
                mention, Course.of([mention], mention.answer("status") == PLANNED), calendar
            )
            self.starts = [c.period for c in claims if c.side == START and c.score > _SURE_DATE]

    def may_join(self, other: "_Cluster", chance: float) -> bool:
        if self.is_allergy != other.is_allergy or len(self.sides | other.sides) > 1:
            return False
        are_apart = all(a.excludes(b) for a in self.starts for b in other.starts)
        return not (self.starts and other.starts and are_apart) or chance > _BEYOND_DOUBT

    def take(self, other: "_Cluster") -> None:
        self.members += other.members
        self.sides |= other.sides
        self.starts += other.starts


def merge_mentions(reading: NoteReading, calendar: Calendar) -> list[list[Reading]]:
    """Each event's mentions, in text order."""
    mentions = reading.mentions
    clusters = {
        index: _Cluster(index, mention, reading.text, calendar)
        for index, mention in enumerate(mentions)
        if mention.is_patients and mention.answer("kind") != OBSERVATION
    }
    pairs = sorted(reading.same, key=lambda pair: -reading.same[pair])
    for pair in pairs:
        _join(clusters, pair, LIKELY, reading)
    # "The scan" has been told of before, even where it is unclear which scan it is.
    for first, second in pairs:
        is_first = second in clusters and min(clusters[second].members) == second
        if is_first and chances([mentions[second]], "told")["again"] > _TOLD_AGAIN:
            _join(clusters, (first, second), _POSSIBLE, reading)
    _join_the_stay(clusters, mentions)
    # What is denied, someone else's or measured needs no more than its name.
    groups: dict[object, list[Reading]] = defaultdict(list)
    for index, mention in enumerate(mentions):
        kind = mention.answer("kind")
        name = read_name(reading.text[mention.start : mention.end], kind)
        key = (kind, mention.answer("status"), name.concept or name.key, name.side)
        groups[clusters.get(index, key)].append(mention)
    return list(groups.values())


def _join_the_stay(clusters: dict[int, _Cluster], mentions: list[Reading]) -> None:
    """A note has one present stay, however unlike its names are."""
    named = [i for i in clusters if chances([mentions[i]], "anchor")[ADMISSION] > _SURE_STAY]
    for index in named[1:]:
        ours, theirs = clusters[named[0]], clusters[index]
        if ours is not theirs and ours.may_join(theirs, chance=0.0):
            _unite(clusters, ours, theirs)


def _join(
    clusters: dict[int, _Cluster], pair: tuple[int, int], least: float, reading: NoteReading
) -> None:
    ours, theirs = map(clusters.get, pair)
    if ours and theirs and ours is not theirs and reading.same[pair] > least:
        chance = _chance(reading, ours.members, theirs.members)
        if chance > least and ours.may_join(theirs, chance):
            _unite(clusters, ours, theirs)


def _unite(clusters: dict[int, _Cluster], ours: _Cluster, theirs: _Cluster) -> None:
    ours.take(theirs)
    clusters |= dict.fromkeys(theirs.members, ours)


def _chance(reading: NoteReading, ours: Sequence[int], theirs: Sequence[int]) -> float:
    """Between the mean and the best of the pairs: "the scan" is like few of a scan's names."""
    pairs = ((min(a, b), max(a, b)) for a in ours[-20:] for b in theirs[-20:])
    scores = [
        reading.same.get((a, b), 0.0)
        for a, b in pairs
        if b - a <= NEAR_MENTIONS or (a, b) in reading.same
    ] or [0.0]
    return 0.7 * sum(scores) / len(scores) + 0.3 * max(scores)
