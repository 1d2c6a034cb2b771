"""Fills a phrasing's slots with one patient's events. README.md gives the notation."""

import re
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from string import ascii_lowercase

from .data import phrasings, pools, read
from .grammar import say
from .patient import ANY_KIND, Event, Patient

SLOT = re.compile(r"<([^\s:<>]+)(?::(\w))? (\w+)(?: ([\w,]+))?>")
_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_BAR_OUTSIDE_MARKS = re.compile(r"\|(?![^{]*\})")
_MARKED_PLACE = re.compile(r"(?<=\|)([A-D]|[HFP?]x?\d?)(?=[|}])")
_SENTENCE_START = re.compile(r"(^|[.?] |\n)(\W*)([a-z])(?![A-Z])")
_LISTS = ("list", "or", "commas", "lines")


@dataclass
class Cast:
    """What a phrasing's letters stand for. Filling it adds the events that it draws."""

    places: dict[str, str] = field(default_factory=dict)
    events: dict[str, Event] = field(default_factory=dict)
    kinds: tuple[str, ...] = ANY_KIND


class Teller:
    def __init__(self, rng: Random, held_out: bool) -> None:
        self.rng = rng
        self.held_out = held_out
        self.patient = Patient(rng)
        self.terse = rng.random() < 0.25
        self._threads = cycle(ascii_lowercase)

    def options(self, group: str) -> list[str]:
        return phrasings(group, self.held_out)

    def tell(self, group: str, cast: Cast | None = None) -> str:
        return self.fill(self.rng.choice(self.options(group)), cast)

    def frame(self, group: str) -> str:
        """A part of a note that isn't a phrasing of a relation, so is never held out."""
        return self.fill(self.rng.choice(read("frames.txt")[group]))

    def fill(self, phrasing: str, cast: Cast | None = None) -> str:
        cast = cast or Cast()
        text = self._expand(phrasing)
        thread = next(self._threads) if re.search(r"[HFP?]x", text) else ""
        waiting = dict(cast.events)

        def event_for(slot: re.Match[str]) -> str:
            place, status, form, kinds = slot.groups("")
            label = f"{place}|{status}" if status else place
            drawn_from = tuple(kinds.split(",")) if kinds else cast.kinds
            if form in _LISTS:
                return self._list(form, drawn_from, label)
            if form == "was":
                return "were" if cast.events[place].plural else "was"
            is_waiting = place in waiting
            cast.events[place] = waiting.pop(place) if is_waiting else self.patient.draw(drawn_from)
            return say(cast.events[place], form, label, self.rng)

        def position(place: re.Match[str]) -> str:
            return cast.places.get(place[0]) or place[0].replace("x", thread).replace(
                "P", "400..499"
            )

        text = _MARKED_PLACE.sub(position, self._expand(SLOT.sub(event_for, text)))
        text = re.sub(r"(^|\. )~subject", lambda start: start[1] + self._word("opener"), text)
        text = self._expand(text.replace("~subject", "~he"))
        text = re.sub(r"\b([Aa]) (?=\{?(?:8\d?|11|18)\b)", r"\1n ", text)
        return _SENTENCE_START.sub(lambda start: start[1] + start[2] + start[3].upper(), text)

    def _list(self, form: str, kinds: tuple[str, ...], label: str) -> str:
        count = self.rng.choice([2, 2, 2, 3, 3, 4] if "H" in label else [2, 2, 2, 3])
        item = {"list": "a", "lines": "item"}.get(form, "bare")
        items = [say(self.patient.draw(kinds), item, label, self.rng) for _ in range(count)]
        if form == "lines":
            bullet = self.rng.choice(["- ", "- ", "* ", "• ", "", "{}. ", "{}) "])
            return "".join(f"\n{bullet.format(n)}{text}" for n, text in enumerate(items, 1))
        if form == "commas":
            return self.rng.choice([", ", ", ", ", ", "; "]).join(items)
        comma = "," if count > 2 and self.rng.random() < 0.4 else ""
        return f"{', '.join(items[:-1])}{comma} {'or' if form == 'or' else 'and'} {items[-1]}"

    def _expand(self, text: str) -> str:
        """Settles the choices, words and numbers, which may hold more of the same."""
        while True:
            before = text
            text = _CHOICE.sub(lambda m: self.rng.choice(_BAR_OUTSIDE_MARKS.split(m[1])), text)
            text = re.sub(r"~(?!subject)([a-z_]+)", lambda m: self._word(m[1]), text)
            text = re.sub(
                r"#(\d+)-(\d+)", lambda m: str(self.rng.randint(int(m[1]), int(m[2]))), text
            )
            if text == before:
                return text

    def _word(self, name: str) -> str:
        patient, words = self.patient, pools("words")
        if name == "today":
            return patient.today.strftime(self.rng.choice(["%Y-%m-%d", "%d %b %Y", "%B %d, %Y"]))
        if name in ("age", "surname"):
            return str(getattr(patient, name))
        return self.rng.choice(words.get(f"{patient.sex} {name}") or words[name])
