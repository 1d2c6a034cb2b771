"""Stories whose order is told by connectives, growing from the middle of the timeline outwards."""

import re
from dataclasses import replace
from functools import cache

from .data import phrasings
from .patient import Event
from .teller import SLOT, Cast, Teller

EARLIER, TOGETHER, LATER = -1, 0, 1
_STEP = 4
_CLAUSES = ("clause", "did", "had", "short", "vp", "pp")
_LEADING_SENTENCE = re.compile(r"<([AB]) (?:clause|did|short)>\. ")
_PAST_KINDS = ("history", "operation", "operation", "illness", "regular")


def direction(phrasing: str) -> int:
    """Whether a phrasing goes on from its first event to a later or an earlier one."""
    places = [a or b for a, b in re.findall(r"<([A-D]) (?!was)|\|([A-D])\}", phrasing)]
    return (places[-1] > places[0]) - (places[-1] < places[0])


@cache
def _group(name: str, way: int, terse: bool, held_out: bool) -> list[str]:
    if way == TOGETHER:
        return phrasings("terse together" if terse else "together", held_out)
    lines = phrasings(f"terse {name}" if terse else name, held_out)
    return [line for line in lines if direction(line) == way]


def _options(teller: Teller, name: str, way: int) -> list[str]:
    return _group(name, way, teller.terse, teller.held_out) or _group(
        name, way, False, teller.held_out
    )


def _draw_way(teller: Teller) -> int:
    return teller.rng.choices([EARLIER, TOGETHER, LATER], [38, 24, 38])[0]


def _accepts(phrasing: str, letter: str, event: Event, forms: tuple[str, ...] = ()) -> bool:
    slot = next((slot for slot in SLOT.finditer(phrasing) if slot[1] == letter), None)
    if slot is None or (forms and slot[3] not in forms):
        return False
    return not slot[4] or event.kind in slot[4].split(",")


def _dwells_on(phrasing: str, letter: str) -> bool:
    """Whether this event has the only clause of the phrasing's last sentence."""
    slots = SLOT.finditer(phrasing.rpartition(". ")[2])
    return [slot[1] for slot in slots if slot[3] in _CLAUSES] == [letter]


def minimal_pair(teller: Teller) -> list[str]:
    """The same two events, told in two ways that are drawn apart."""
    events = [teller.patient.draw(), teller.patient.draw()]
    passages = []
    for _ in range(2):
        way = _draw_way(teller)
        first, second = (replace(event) for event in teller.rng.sample(events, 2))
        options = [
            line
            for line in _options(teller, "order", way)
            if _accepts(line, "A", first) and _accepts(line, "B", second)
        ]
        if options:
            places = {"A": "450", "B": "460" if way else "450"}
            cast = Cast(places, {"A": first, "B": second})
            passages.append(teller.fill(teller.rng.choice(options), cast))
    return passages


def past_pair(teller: Teller) -> str:
    """Two events of the history, in order between themselves only."""
    options = _options(teller, "order", teller.rng.choice([EARLIER, LATER]))
    general = [line for line in options if not any(slot[4] for slot in SLOT.finditer(line))]
    phrasing = teller.rng.choice([line for line in general if "|t}" not in line])
    return teller.fill(phrasing, Cast({"A": "Hz1", "B": "Hz2"}, kinds=_PAST_KINDS))


class Story:
    """Each new event is tied to the earliest or the latest so far, so every order is entailed."""

    def __init__(self, teller: Teller) -> None:
        self.teller = teller
        rng, way = teller.rng, _draw_way(teller)
        name = rng.choices(["order", "cause", "three"], [42, 46, 12])[0]
        phrasing = rng.choice(_options(teller, name, way) or _options(teller, "order", way))
        places = {letter: 444 + _STEP * abs(way) * step for step, letter in enumerate("ABCD")}
        cast = Cast({letter: str(place) for letter, place in places.items()})
        self.sentences = [teller.fill(phrasing, cast)]
        letters = re.findall(r"[<|]([A-D])[ :|}]", phrasing)
        ends = {EARLIER: min(letters), LATER: max(letters)}
        self._places = {end: places[letter] for end, letter in ends.items()}
        self._events = {end: cast.events.get(letter) for end, letter in ends.items()}
        # The end that "before that" or "later" would be read from, where there is no doubt.
        self._focus = {
            end
            for end, letter in ends.items()
            if letter == letters[-1] and _dwells_on(phrasing, letter)
        }

    def grow(self, sentences: int) -> list[str]:
        for _ in range(sentences * 3):
            if len(self.sentences) < sentences:
                self._extend()
        return self.sentences

    def _extend(self) -> None:
        teller, rng = self.teller, self.teller.rng
        way = _draw_way(teller)
        end = way or rng.choice([EARLIER, LATER])
        old, new = list({LATER: "AB", EARLIER: "BA", TOGETHER: rng.choice(["AB", "BA"])}[way])
        lines = _options(teller, "order", way)
        event, options, aside = self._events[end], [], ""
        if end in self._focus and rng.random() < 0.8:
            leads = ((_LEADING_SENTENCE.match(line), line) for line in lines)
            options = [line[lead.end() :] for lead, line in leads if lead and lead[1] == old]
        if not options and event:
            lines = lines + _options(teller, "order", -way)
            options = [line for line in lines if _accepts(line, old, event, ("np", "noun"))]
            # Filler goes only where no "that" or "later" could be read as pointing at it.
            aside = teller.frame("filler") + " " if rng.random() < 0.15 else ""
        if not options:
            return
        place = self._places[end] + _STEP * way
        cast = Cast({old: str(self._places[end]), new: str(place)}, {old: event} if event else {})
        phrasing = rng.choice(options)
        self.sentences.append(aside + teller.fill(phrasing, cast))
        self._places[end], self._events[end] = place, cast.events.get(new)
        self._focus = {end} if way == TOGETHER or _dwells_on(phrasing, new) else set()
