"""A patient, and the events that can happen to them."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from .data import illnesses, pools

# Either end of a relation draws from the same kinds, so a kind says nothing about the order.
ANY_KIND = (
    *("symptom", "symptom", "symptom", "reaction", "complication", "diagnosis", "drug", "drug"),
    *("drug", "test", "scan", "procedure", "procedure", "therapy", "action", "action"),
)
_ENTRY = re.compile(r"(?:(an?|the) )?(.+?)(\+)?(?: = (.+))?")


@dataclass
class Event:
    kind: str
    name: str
    article: str
    plural: bool
    own_verb: str
    told: bool = False


class Patient:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.illness = rng.choice(illnesses())
        self.sex = rng.choice(self.illness.get("sex", ["female", "male"]))
        self.age = rng.randint(*map(int, self.illness.get("age", ["30", "88"])))
        self.surname = rng.choice(pools("words")["surname"])
        self.today = date(2005, 1, 1) + timedelta(rng.randrange(7500))
        self._named: set[str] = set()

    def draw(self, kinds: tuple[str, ...] = ANY_KIND) -> Event:
        """An event that the note hasn't named yet, from the patient's illness while that lasts."""
        kind = self.rng.choice(kinds)
        own, general = self.illness.get(kind, []), pools("events")[kind]
        fresh = (
            self._unnamed(own) or self._unnamed(self.rng.sample(general, min(len(general), 12)))
        ) or general
        article, name, plural, own_verb = _parts(self.rng.choice(fresh))
        self._named.add(name)
        return Event(kind, name, article, bool(plural), own_verb)

    def _unnamed(self, entries: list[str]) -> list[str]:
        return [entry for entry in entries if _parts(entry)[1] not in self._named]


def _parts(entry: str) -> tuple[str, ...]:
    match = _ENTRY.fullmatch(entry)
    assert match is not None
    return match.groups("")
