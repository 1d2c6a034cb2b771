import math
from collections.abc import Callable, Iterator
from itertools import count

from spacy.util import registry

# From the share of a cycle that has passed, to the share of the rate that is left.
_SHAPES: dict[str, Callable[[float], float]] = {
    "linear": lambda passed: 1 - passed,
    "polynomial": lambda passed: (1 - passed) ** 2,
    "cosine": lambda passed: (1 + math.cos(math.pi * passed)) / 2,
}


@registry.schedules("spacy-temporal.Decay.v1")
def decay(
    initial_rate: float,
    total_steps: int,
    *,
    shape: str = "linear",
    warmup_steps: int = 0,
    restart_every: int = 0,
) -> Iterator[float]:
    """Fall to zero over `total_steps`, or over each `restart_every` steps and then start again."""
    if shape not in _SHAPES:
        raise ValueError(f'"{shape}" is not a schedule shape. Use one of: {", ".join(_SHAPES)}.')
    cycle = restart_every or total_steps

    def rate(step: int) -> float:
        # spaCy evaluates after steps 0, n, 2n and so on, so a cycle ends on such a step.
        passed = (max(step - 1, 0) % cycle + 1) / (cycle + 1) if step <= total_steps else 1.0
        return initial_rate * min(1, (step + 1) / (warmup_steps + 1)) * _SHAPES[shape](passed)

    return (rate(step) for step in count())
