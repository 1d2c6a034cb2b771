"""The thirteen ways in which two intervals can lie, and constraints that select among them."""

import re
from collections.abc import Iterable
from itertools import combinations, product
from typing import NamedTuple

A_START, A_END, B_START, B_END = range(4)
_ENDS = {"a.start": A_START, "a.end": A_END, "b.start": B_START, "b.end": B_END}
_CONSTRAINT = re.compile(r"\s*([ab]\.(?:start|end))\s*([<=])\s*([ab]\.(?:start|end))\s*")

Interval = tuple[int, int]


class Constraint(NamedTuple):
    """One of the four ends lies before another, or at the same instant."""

    first: int
    second: int
    is_equal: bool

    @classmethod
    def parse(cls, text: str) -> "Constraint":
        match = _CONSTRAINT.fullmatch(text)
        if not match:
            raise ValueError(
                f'Cannot read the constraint "{text}". Compare two of {", ".join(_ENDS)} '
                'with < or =, as in "a.end < b.start".'
            )
        return cls(_ENDS[match[1]], _ENDS[match[3]], match[2] == "=")

    def holds(self, ends: tuple[int, ...]) -> bool:
        first, second = ends[self.first], ends[self.second]
        return first == second if self.is_equal else first < second


def intervals(instants: int) -> list[Interval]:
    return list(combinations(range(instants), 2))


def _ranks(a: Interval, b: Interval) -> tuple[int, ...]:
    instants = sorted({*a, *b})
    return tuple(instants.index(end) for end in (*a, *b))


# A set of layouts is an int with one bit for each of these, so that set operations are cheap.
_LAYOUTS = sorted({_ranks(a, b) for a, b in product(intervals(4), repeat=2)})
ANY_LAYOUT = (1 << len(_LAYOUTS)) - 1


def layout_bit(a: Interval, b: Interval) -> int:
    return 1 << _LAYOUTS.index(_ranks(a, b))


def layouts_where(constraints: Iterable[Constraint]) -> int:
    required = list(constraints)
    return sum(
        1 << bit for bit, ends in enumerate(_LAYOUTS) if all(c.holds(ends) for c in required)
    )


def mirrored(layouts: int) -> int:
    """The same layouts, seen from the second interval."""
    return sum(
        1 << _LAYOUTS.index(ends[2:] + ends[:2])
        for bit, ends in enumerate(_LAYOUTS)
        if layouts >> bit & 1
    )
