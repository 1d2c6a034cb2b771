"""Reads the data files, and parts the phrasings into those for training and those held out."""

import re
import zlib
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent
# With the connectives that are held out whole, this comes to about one phrasing in seven.
_HELD_OUT_ONE_IN = 9


@cache
def read(pattern: str) -> dict[str, list[str]]:
    """The lines under each `## name`. A heading may give several names, parted by commas."""
    groups: dict[str, list[str]] = {}
    for path in sorted(_FOLDER.glob(pattern)):
        names: list[str] = []
        for line in path.read_text("utf-8").splitlines():
            if line.startswith("## "):
                names = line[3:].split(", ")
            elif line and not line.startswith("# "):
                for name in names:
                    groups.setdefault(name, []).append(line.replace("\\n", "\n"))
    return groups


@cache
def pools(file: str) -> dict[str, list[str]]:
    """As `read`, for the vocabulary, whose lines hold several entries parted by semicolons."""
    groups = read(f"vocabulary/{file}.txt")
    return {name: "; ".join(lines).split("; ") for name, lines in groups.items()}


@cache
def illnesses() -> list[dict[str, list[str]]]:
    """For each illness, the names of each kind of event that go with it."""
    return [
        {kind: names.split("; ") for kind, names in (line.split(": ") for line in lines)}
        for lines in read("vocabulary/illnesses.txt").values()
    ]


def is_held_out(phrasing: str) -> bool:
    connectives = "|".join(pools("words")["held_out_connectives"])
    if re.search(connectives, phrasing, re.IGNORECASE):
        return True
    return zlib.crc32(phrasing.encode()) % _HELD_OUT_ONE_IN == 0


@cache
def phrasings(group: str, held_out: bool) -> list[str]:
    return [line for line in read("phrasings/*.txt")[group] if is_held_out(line) == held_out]
