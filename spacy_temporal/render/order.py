"""A partial order of steps as a list that claims no more order than there is.

The longest story in it is the main line, and its steps are numbered. Every other step gets a letter
and says between which steps it falls.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from .wording import join_and

_MOST_NAMED = 4


class Place(NamedTuple):
    label: str
    on_main_line: bool
    # The indices of the steps that are known to come directly before and directly after it.
    previous: tuple[int, ...]
    following: tuple[int, ...]
    # For a step off the main line: "after step 2, before step 5".
    limits: str


def arrange(weights: Sequence[int], precedes: Callable[[int, int], bool]) -> list[Place]:
    """Place each step. `precedes(i, j)` is asked for i < j only, and need not be transitive."""
    earlier, previous = _reduce(len(weights), precedes)
    following: list[list[int]] = [[] for _ in weights]
    for step, others in enumerate(previous):
        for other in others:
            following[other].append(step)
    # Of steps that differ in nothing, none is more the story than another.
    kinds = [(weights[s], *previous[s], None, *following[s]) for s in range(len(weights))]
    alike = Counter(kinds)
    main = [step for step in _heaviest_chain(weights, previous) if alike[kinds[step]] == 1]
    numbers, letters = {step: str(n) for n, step in enumerate(main, start=1)}, _letters()
    labels = [numbers.get(step) or next(letters) for step in range(len(weights))]

    def limits(step: int) -> str:
        after = [other for other in main if earlier[step] >> other & 1][-1:]
        after += [other for other in previous[step] if other not in numbers]
        before = [other for other in main if earlier[other] >> step & 1][:1]
        before = before or following[step]
        sides = [("after", after), ("before", before)]
        return ", ".join(
            f"{word} {_name([labels[s] for s in side])}" for word, side in sides if side
        )

    return [
        Place(
            labels[step],
            step in numbers,
            tuple(previous[step]),
            tuple(following[step]),
            "" if step in numbers else limits(step),
        )
        for step in range(len(weights))
    ]


def _reduce(size: int, precedes: Callable[[int, int], bool]) -> tuple[list[int], list[list[int]]]:
    """For each step, a bit for every earlier step, and the list of those directly before it."""
    earlier: list[int] = []
    previous: list[list[int]] = []
    for step in range(size):
        known, direct, unasked = 0, [], (1 << step) - 1
        while unasked:
            other = unasked.bit_length() - 1
            if precedes(other, step):
                known |= earlier[other] | 1 << other
                direct.append(other)
            unasked &= ~(known | 1 << other)
        earlier.append(known)
        previous.append(direct[::-1])
    return earlier, previous


def _heaviest_chain(weights: Sequence[int], previous: list[list[int]]) -> list[int]:
    totals: list[int] = []
    for weight, others in zip(weights, previous, strict=True):
        totals.append(weight + max((totals[other] for other in others), default=0))
    chain: list[int] = []
    choices: Sequence[int] = range(len(weights))
    while choices:
        chain.append(max(choices, key=totals.__getitem__))
        choices = previous[chain[-1]]
    return chain[::-1]


def _letters() -> Iterator[str]:
    """A to Z, then AA, AB and so on."""
    yield from ascii_uppercase
    for prefix in _letters():
        yield from (prefix + letter for letter in ascii_uppercase)


def _name(labels: list[str]) -> str:
    if len(labels) > _MOST_NAMED:
        labels = [*labels[: _MOST_NAMED - 1], f"{len(labels) - _MOST_NAMED + 1} more"]
    return f"step{'s' if len(labels) > 1 else ''} {join_and(labels)}"
