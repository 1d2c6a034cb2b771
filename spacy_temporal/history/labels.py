"""A note's labelled mentions, which the heads learn from."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from ..episodes.phrases import NotePhrases
from .reading import QUESTIONS, NoteReading, Reading, Target, TimeLink, certain


class LabelledTime(NamedTuple):
    """Words of the note. `form` picks among their readings, where there are several."""

    start: int
    end: int
    form: int | None = None


# A link to it says that there is a date, and masks which words give it.
UNKNOWN_TIME = LabelledTime(0, 0)


class LabelledLink(NamedTuple):
    """`time` and `base` are words or an anchor's name. Without a `base`, none is learned."""

    relation: str
    time: LabelledTime | str
    base: LabelledTime | str | None = None


class LabelledMention(NamedTuple):
    """A question without an answer is masked, and so are the links where they are None.

    event: The same for the mentions of one event. None for what is too minor to be followed up.
    """

    start: int
    end: int
    event: str | None
    answers: Mapping[str, str]
    links: Sequence[LabelledLink] | None


def targets_of(time: LabelledTime | str, times: NotePhrases) -> list[Target]:
    """The phrases that the words may mean, the best fitting first."""
    if isinstance(time, str):
        return [time]

    def misfit(index: int) -> tuple[bool, float, bool]:
        phrase = times.phrases[index]
        shared = min(phrase.end, time.end) - max(phrase.start, time.start)
        is_other = time.form not in (None, phrase.form)
        return is_other, -shared / (time.end - time.start), phrase.is_guess

    touched = [i for i, p in enumerate(times.phrases) if p.start < time.end and time.start < p.end]
    touched.sort(key=misfit)
    return [*touched]


def as_reading(text: str, times: NotePhrases, labels: Sequence[LabelledMention]) -> NoteReading:
    """What heads would say that made no mistake."""
    bases: dict[int, Target] = {}

    def links_of(mention: LabelledMention) -> Iterator[TimeLink]:
        for relation, time, base in mention.links or ():
            for target in targets_of(time, times)[:1]:
                if isinstance(target, int) and base and (found := targets_of(base, times)):
                    bases.setdefault(target, found[0])
                yield TimeLink(relation, target)

    mentions = [
        Reading(
            each.start,
            each.end,
            {question: certain(question, each.answers.get(question, "")) for question in QUESTIONS},
            list(links_of(each)),
        )
        for each in labels
    ]
    same = {
        (i, j): 1.0
        for (i, a), (j, b) in combinations(enumerate(labels), 2)
        if a.event is not None and a.event == b.event
    }
    return NoteReading(text, times, mentions, bases, same)
