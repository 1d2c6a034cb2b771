"""What the heads say of a note's mentions, before they are merged and dated."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import exp, sqrt
from typing import NamedTuple

from ..episodes.phrases import NotePhrases
from ..times.timex import ADMISSION, OPERATION
from .event import (
    ALLERGY,
    ENCOUNTER,
    END,
    FAMILY,
    HYPOTHETICAL,
    MEDICATION,
    NEGATED,
    OBSERVATION,
    OCCURRED,
    PLANNED,
    PROBLEM,
    PROCEDURE,
    START,
    TEST,
)

KINDS = (PROBLEM, MEDICATION, PROCEDURE, TEST, ENCOUNTER, ALLERGY, OBSERVATION)
STATUSES = (OCCURRED, PLANNED, NEGATED, HYPOTHETICAL, FAMILY)
NONE = "none"
CERTAIN = 20.0  # as a logit
# The questions that are asked of each mention, and their answers.
QUESTIONS = {
    "kind": KINDS,
    "status": STATUSES,
    "role": (NONE, "start", "stop", "hold", "resume", "change"),
    "suspected": ("no", "yes"),
    "weight": ("minor", "major"),
    "told": ("first", "again"),
    # The rest are about its event, so an event's mentions answer them together.
    "outcome": (OCCURRED, PLANNED),
    "course": (NONE, "ongoing", "over"),
    "era": (NONE, "earlier", "stay"),
    "anchor": (NONE, ADMISSION, OPERATION),
}
POOLED = ("outcome", "course", "era")
BEFORE, AFTER, LENGTH = "before", "after", "length"
RELATIONS = (START, BEFORE, AFTER, END, LENGTH)

# Two mentions that are farther apart are scored for being one event only if they are namesakes.
NEAR_MENTIONS = 100
# The index of a phrase, or the name of an anchor.
Target = int | str


class TimeLink(NamedTuple):
    relation: str
    target: Target
    score: float = 1.0


@dataclass
class Reading:
    """One mention. `logits` has a number for each answer to each of the `QUESTIONS`.

    score: The chance that the words are a mention at all.
    is_given: The caller or a host has said that it is an event.
    cued_status: What the cue words around it say, which the head was shown.
    """

    start: int
    end: int
    logits: Mapping[str, Sequence[float]]
    links: list[TimeLink] = field(default_factory=list)
    score: float = 1.0
    is_given: bool = False
    cued_status: str | None = None

    def answer(self, question: str) -> str:
        logits = self.logits[question]
        return QUESTIONS[question][logits.index(max(logits))]

    @property
    def is_patients(self) -> bool:
        return self.answer("status") in (OCCURRED, PLANNED)


@dataclass
class NoteReading:
    """bases: What each relative phrase counts from.

    same: The chance that two mentions are one event.
    """

    text: str
    times: NotePhrases
    mentions: list[Reading]
    bases: Mapping[int, Target]
    same: Mapping[tuple[int, int], float]


def chances(mentions: Iterable[Reading], question: str) -> dict[str, float]:
    """The mentions' joint answer. Their logits are summed and scaled as in training."""
    rows = [mention.logits[question] for mention in mentions]
    totals = rows[0] if len(rows) == 1 else list(map(sum, zip(*rows, strict=True)))
    scale = sqrt(len(rows))
    best = max(totals)
    weights = [exp((total - best) / scale) for total in totals]
    whole = sum(weights)
    return {label: w / whole for label, w in zip(QUESTIONS[question], weights, strict=True)}


def likeliest(answers: Mapping[str, float]) -> str:
    return max(answers, key=answers.__getitem__)


def certain(question: str, answer: str) -> list[float]:
    """The logits of an answer that a person or a host gave."""
    return [CERTAIN * (label == answer) for label in QUESTIONS[question]]
