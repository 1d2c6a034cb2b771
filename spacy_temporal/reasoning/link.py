from typing import NamedTuple

# A mention's identity: its start and end character.
Mention = tuple[int, int]

# The resolver's own links. Users see them as rule links; they are told apart so that a second
# run can replace them without touching the users' rules.
ARITHMETIC = "arithmetic"
# The same for the links of `temporal_rules`.
WORDING = "wording"
# Lower is trusted first.
TRUST = {"gold": 0, "rule": 1, ARITHMETIC: 1, WORDING: 2, "model": 3}


class Link(NamedTuple):
    source: Mention
    target: Mention
    label: str
    score: float = 1.0
    origin: str = "model"
