"""Puts stories and sections together into passages and notes."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from .dated import dated_history, dated_story
from .stories import Story, minimal_pair, past_pair
from .teller import Teller

_LABEL = re.compile(r"(\|[^{}]*\})")
_NOTE_WORDS = range(60, 251)
# How often a note has each section, in their usual order.
_SECTIONS = {
    "complaint": 0.35,
    "story": 1.0,
    "denial": 0.3,
    "history": 0.7,
    "drugs": 0.3,
    "allergies": 0.2,
    "family": 0.25,
    "social": 0.35,
    "examination": 0.45,
    "assessment": 0.3,
    "plan": 0.7,
    "advice": 0.25,
}


def generate(seed: int, count: int, *, held_out: bool = False) -> Iterator[str]:
    """`count` passages and notes in the inline markup. The same seed gives the same ones.

    With `held_out`, relations are told only in the phrasings that are never used without it.
    """
    if count < 0:
        raise ValueError(f"count is {count}, and can't be negative.")
    return islice(_endless(Random(f"{seed} {held_out}"), held_out), count)


def _endless(rng: Random, held_out: bool) -> Iterator[str]:
    while True:
        teller, draw = Teller(rng, held_out), rng.random()
        if draw < 0.05:
            texts = minimal_pair(teller)
        elif draw < 0.28:
            texts = [_passage(teller)]
        else:
            texts = [note for note in [_note(teller)] if len(note.split()) in _NOTE_WORDS]
        yield from (_recase(text, rng) for text in texts)


def _passage(teller: Teller) -> str:
    rng, draw = teller.rng, teller.rng.random()
    if draw < 0.5:
        return " ".join(Story(teller).grow(rng.choice([1, 1, 1, 2])))
    if draw < 0.62:
        return rng.choice([dated_story, dated_story, dated_history])(teller, rng.randint(2, 3))
    if draw < 0.8:
        return teller.tell(rng.choice(["tenses", "tenses", "tenses", "open", "planned order"]))
    present = rng.choice(["complaint", "complaint", "examination", "assessment", "drugs"])
    others = rng.sample(["history", "plan", rng.choice(["denial", "family", "advice"])], 2)
    parts = rng.sample([present, *others], rng.randint(2, 3))
    headed = rng.random() < 0.35
    return ("\n" if headed else " ").join(_section(teller, part, headed) for part in parts)


def _note(teller: Teller) -> str:
    rng = teller.rng
    names = [name for name, share in _SECTIONS.items() if rng.random() < share]
    order = rng.random()
    if order < 0.6:
        rng.shuffle(names)
    elif order < 0.75:
        names.reverse()
    headed = teller.terse or rng.random() < 0.55
    parts = [_section(teller, name, headed) for name in names]
    body = rng.choice(["\n", "\n\n"] if headed else [" ", " ", "\n", "\n\n"]).join(parts)
    header = teller.frame("header") if rng.random() < 0.4 else ""
    footer = teller.frame("footer") if rng.random() < 0.25 else ""
    return rng.choice(["\n", "\n\n"]).join([header, body, footer])


def _section(teller: Teller, name: str, headed: bool) -> str:
    rng = teller.rng
    if name == "story":
        body = _story(teller)
    elif name == "history" and rng.random() < 0.3:
        in_words = headed and rng.random() < 0.4
        body = past_pair(teller) if in_words else dated_history(teller, rng.randint(2, 3))
    elif name == "plan" and rng.random() < 0.25:
        body = teller.tell("planned order")
    elif name in ("social", "allergies"):
        body = teller.frame(name)
    elif headed and rng.random() < 0.7:
        # These lists lean on their heading for their place in time.
        body = teller.frame(f"{name} list")
    else:
        body = teller.tell(name)
    if not headed:
        return body
    heading = teller.frame(f"{name} heading")
    if rng.random() < 0.3:
        heading = heading.upper()
    if body.startswith("\n"):
        return heading + rng.choice([":", ""]) + body
    return heading + rng.choice([": ", ": ", ":\n", "\n", " - "]) + body


def _story(teller: Teller) -> str:
    rng = teller.rng
    if rng.random() < 0.2:
        return dated_story(teller, rng.randint(3, 5))
    sentences = Story(teller).grow(rng.randint(3, 7))
    if teller.terse and rng.random() < 0.5:
        bullet, stop = rng.choice(["", "- ", "* "]), rng.choice(["", "."])
        return "".join(f"\n{bullet}{sentence.removesuffix('.')}{stop}" for sentence in sentences)
    return " ".join(sentences)


def _recase(text: str, rng: Random) -> str:
    cases: list[Callable[[str], str]] = [str, str.lower, str.upper]
    [change] = rng.choices(cases, [88, 8, 4])
    parts = _LABEL.split(text.strip())
    return "".join(part if index % 2 else change(part) for index, part in enumerate(parts))
