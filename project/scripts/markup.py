"""The inline labels of project/notes. Its README describes them."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy_temporal.cli.errors import run_script

KINDS = {
    "": "occurred",
    "n": "negated",
    "p": "planned",
    "h": "hypothetical",
    "f": "family",
    "t": "time",
}
_RANGES = {"H": "1..399", "F": "501..999", "?": "1..999"}
_MARK = re.compile(r"\{([^{}|]+)\|([^{}|]+)(?:\|([^{}|]+))?\}")
_POSITION = re.compile(r"(\d+)(?:\.\.(\d+)(?:([a-z])(\d*))?)?")


class Position(NamedTuple):
    """A range of the timeline. Within it, only the mentions of one thread have an order."""

    earliest: int
    latest: int
    thread: str
    step: int

    @classmethod
    def parse(cls, text: str) -> "Position":
        match = _POSITION.fullmatch(_RANGES.get(text[0], text[0]) + text[1:])
        if match is None or (match[2] and int(match[2]) <= int(match[1])):
            raise ValueError(f'"{text}" is not a position.')
        return cls(int(match[1]), int(match[2] or match[1]), match[3] or "", int(match[4] or 0))

    def relation(self, other: "Position") -> str | None:
        if self.latest < other.earliest:
            return "BEFORE"
        if self.earliest > other.latest:
            return "AFTER"
        if self[:3] != other[:3] or (self.earliest < self.latest and not self.thread):
            return None
        if self.step == other.step:
            return "OVERLAP"
        return "BEFORE" if self.step < other.step else "AFTER"


class Label(NamedTuple):
    start: int
    end: int
    position: Position
    kind: str

    @classmethod
    def parse(cls, start: int, end: int, position: str, kind: str) -> "Label":
        if kind not in KINDS:
            raise ValueError(f'"{kind}" is not a kind of mention.')
        return cls(start, end, Position.parse(position), KINDS[kind])


class LabelledNote(NamedTuple):
    id: str
    text: str
    labels: list[Label]


def parse_note(note_id: str, marked: str) -> LabelledNote:
    text, labels, done = "", [], 0
    for mark in _MARK.finditer(marked):
        text += marked[done : mark.start()]
        try:
            labels.append(Label.parse(len(text), len(text) + len(mark[1]), mark[2], mark[3] or ""))
        except ValueError as error:
            raise ValueError(f"{note_id}: {error}") from None
        text, done = text + mark[1], mark.end()
    text += marked[done:]
    if stray := re.search("[{}]", text):
        raise ValueError(f"{note_id} has a stray brace at character {stray.start()}.")
    return LabelledNote(note_id, text, labels)


def read_marked(path: Path) -> Iterator[LabelledNote]:
    for number, marked in enumerate(re.split(r"(?m)^===$", path.read_text("utf-8-sig")), start=1):
        if marked.strip():
            yield parse_note(f"{path.stem}-{number}", marked.strip())


def check(files: list[Path]) -> None:
    for path in files:
        notes = list(read_marked(path))
        kinds = Counter(label.kind for note in notes for label in note.labels)
        words = sum(len(note.text.split()) for note in notes)
        print(f"{path}: {len(notes)} notes, {words} words, {dict(kinds)}")


if __name__ == "__main__":
    run_script(check)
