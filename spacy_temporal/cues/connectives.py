"""Links that an explicit connective settles."""

from collections.abc import Sequence
from itertools import pairwise

from ..reasoning.link import Link, Mention

_LABELS = {"followed by": "BEFORE", "preceded by": "AFTER", "prior to": "BEFORE"}


def connective_links(text: str, events: Sequence[Mention], times: Sequence[Mention]) -> list[Link]:
    """Links between neighbouring events that only a connective parts."""
    return [
        Link(first, second, label, origin="rule")
        for first, second in pairwise(sorted(set(events)))
        if (label := _LABELS.get(" ".join(text[first[1] : second[0]].lower().split())))
    ]
