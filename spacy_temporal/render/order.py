"""A partial order of steps as a list that claims no more order than there is.

The longest story in it is the main line, and its steps are numbered. The others get letters.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple


class StepPlace(NamedTuple):
    label: str
    # The indices of the steps that are known to come directly before it.
    previous: tuple[int, ...]


def arrange(weights: Sequence[int], precedes: Callable[[int, int], bool]) -> list[StepPlace]:
    """Place each step. `precedes(i, j)` is asked for i < j only, and need not be transitive."""
    previous = _reduce(len(weights), precedes)
    following: list[list[int]] = [[] for _ in weights]
    for step, others in enumerate(previous):
        for other in others:
            following[other].append(step)
    # Of steps that differ in nothing, none is more the story than another.
    kinds = [(weights[s], *previous[s], None, *following[s]) for s in range(len(weights))]
    alike = Counter(kinds)
    main = [step for step in _heaviest_chain(weights, previous) if alike[kinds[step]] == 1]
    numbers, letters = {step: str(n) for n, step in enumerate(main, start=1)}, _letters()
    return [
        StepPlace(numbers.get(step) or next(letters), tuple(previous[step]))
        for step in range(len(weights))
    ]


def _reduce(size: int, precedes: Callable[[int, int], bool]) -> list[list[int]]:
    """For each step, those directly before it."""
    earlier: list[int] = []  # a bit for every earlier step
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
    return previous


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
