"""Label schemes: one table from which rules, flips, closure and conflicts all derive."""

import json
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from itertools import product
from typing import Any

from .intervals import ANY_LAYOUT, Constraint, intervals, layout_bit, layouts_where, mirrored


class Scheme:
    """A set of labels, each with its inverse and its meaning as constraints on interval ends."""

    def __init__(self, name: str, labels: Mapping[str, Mapping[str, Any]]) -> None:
        self.name = name
        self.labels = tuple(labels)
        self.inverse: dict[str, str] = {label: row["inverse"] for label, row in labels.items()}
        self._means = {label: list(row["means"]) for label, row in labels.items()}
        self.constraints = {
            label: tuple(map(Constraint.parse, means)) for label, means in self._means.items()
        }
        self.layouts = {label: layouts_where(c) for label, c in self.constraints.items()}
        self._entailed: dict[int, str | None] = {}
        for label, layouts in self.layouts.items():
            if not layouts:
                raise ValueError(f'In the scheme "{name}", no two intervals can be {label}.')
            if self.layouts.get(self.inverse[label]) != mirrored(layouts):
                raise ValueError(
                    f'In the scheme "{name}", {self.inverse[label]} is not the inverse of {label}. '
                    "An inverse is a label with the same constraints, a and b swapped."
                )

    def to_dict(self) -> dict[str, Any]:
        labels = {
            label: {"inverse": self.inverse[label], "means": list(self._means[label])}
            for label in self.labels
        }
        return {"name": self.name, "labels": labels}

    @staticmethod
    def from_dict(table: Mapping[str, Any]) -> "Scheme":
        return _from_json(json.dumps(table))

    def __eq__(self, other: object) -> bool:
        """Schemes with the same table are equal, whatever their names."""
        return isinstance(other, Scheme) and self._table() == other._table()

    def _table(self) -> list[tuple[str, str, int]]:
        return [(label, self.inverse[label], self.layouts[label]) for label in self.labels]

    def __hash__(self) -> int:
        return hash(self.labels)

    def check_label(self, label: str) -> None:
        if label not in self.labels:
            raise ValueError(
                f'"{label}" is not a label of the scheme "{self.name}". '
                f"Use one of: {', '.join(self.labels)}."
            )

    def is_vague(self, label: str) -> bool:
        return self.layouts[label] == ANY_LAYOUT

    def entailed_label(self, possible: int) -> str | None:
        """The most specific label that is true in all the possible layouts."""
        if possible not in self._entailed:
            true = [
                label
                for label, layouts in self.layouts.items()
                if not possible & ~layouts and not self.is_vague(label)
            ]
            self._entailed[possible] = min(true, key=self.breadth, default=None)
        return self._entailed[possible]

    def breadth(self, label: str) -> int:
        return self.layouts[label].bit_count()

    @cached_property
    def transitivity(self) -> dict[tuple[str, str], str]:
        """The rules first(A, B) ∧ second(B, C) → head(A, C): Table 1 of Zhou et al. (2021)."""
        rules = {}
        for first, second in product(self.labels, repeat=2):
            possible = 0
            for ab, bc, ac in _triangles():
                if ab & self.layouts[first] and bc & self.layouts[second]:
                    possible |= ac
            if head := self.entailed_label(possible):
                rules[first, second] = head
        return rules


@lru_cache
def _from_json(table: str) -> Scheme:
    """Cached, because every Doc carries its scheme, and deriving the rules takes a while."""
    return Scheme(**json.loads(table))


@cache
def _triangles() -> set[tuple[int, int, int]]:
    """The layouts (AB, BC, AC) that three intervals can have together."""
    spans = intervals(6)
    layout = {(a, b): layout_bit(a, b) for a, b in product(spans, repeat=2)}
    return {(layout[a, b], layout[b, c], layout[a, c]) for a, b, c in product(spans, repeat=3)}
