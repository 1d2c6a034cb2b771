"""brat stand-off files, with MACCROBAT's conventions."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from ..reasoning.link import Link, Mention
from ..reasoning.schemes import DEFAULT_SCHEME
from .note import AnnotatedNote

_TIME_TYPES = {"Date", "Duration", "Time"}
_OTHER_RELATIONS = {"MODIFY", "SUB_PROCEDURE", "IDENTICAL", "CAUSE", "CO-OCCURRENCE"}
_TEXT_BOUND = re.compile(r"(\S+) (\d+ \d+(?:;\d+ \d+)*)\t(.*)")


def read_brat(path: Path) -> AnnotatedNote:
    """Read `path`'s .txt and .ann.

    The mentions are the triggers of E lines and whatever a temporal link names. A discontinuous
    one becomes the span that encloses it.
    """
    annotations = path.with_suffix(".ann")
    lines = list(_lines(annotations))
    text = _matching_text(path.with_suffix(".txt"), lines)
    spans: dict[str, tuple[Mention, str]] = {}
    triggers: dict[str, tuple[str, str]] = {}
    relations: list[tuple[str, str, list[str]]] = []
    for place, key, body in lines:
        kind, *arguments = body.split() or [""]
        if key.startswith("T"):
            fragments = _text_bound(place, body)[0]
            spans[key] = ((min(fragments)[0], max(end for _, end in fragments)), kind)
        elif key.startswith("E"):
            triggers[key] = (place, kind.rpartition(":")[2])
        elif key[0] in "R*" and kind not in _OTHER_RELATIONS:
            relations.append((place, kind, arguments))
        elif key[0] not in "R*AMN#":
            raise ValueError(f"{place} is not a brat annotation. Correct or remove the line.")

    labels: dict[Mention, str] = {}

    def mention(place: str, key: str) -> Mention:
        key = triggers[key][1] if key in triggers else key
        if key not in spans:
            raise ValueError(f"{place} names an id that the file does not define. Correct it.")
        labels.setdefault(*spans[key])
        return spans[key][0]

    for place, trigger in triggers.values():
        mention(place, trigger)
    links = [
        Link(a, b, label, origin="gold")
        for place, label, arguments in relations
        for a, b in pairwise(mention(place, key) for key in _ends(place, label, arguments))
    ]
    events = {m: label for m, label in labels.items() if label not in _TIME_TYPES}
    times = {m: label for m, label in labels.items() if label in _TIME_TYPES}
    return AnnotatedNote(annotations.stem, text, events, times, links)


def _ends(place: str, label: str, arguments: list[str]) -> list[str]:
    try:
        DEFAULT_SCHEME.check_label(label)
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None
    if len(arguments) < 2:
        raise ValueError(f"{place} links fewer than two mentions. Correct or remove the line.")
    by_role = sorted(arguments, key=lambda argument: argument.startswith("Arg2:"))
    return [argument.rpartition(":")[2] for argument in by_role]


def _read(path: Path) -> str:
    try:
        return path.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise ValueError(
            f"Cannot read {path}: {error.strerror}. A brat note needs a .txt and an .ann file."
        ) from None
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8, which brat requires. Save it as UTF-8.") from None


def _lines(path: Path) -> Iterator[tuple[str, str, str]]:
    for number, line in enumerate(re.split("\r\n|[\r\n]", _read(path)), start=1):
        if line.strip():
            key, _, body = line.partition("\t")
            yield f"{path}, line {number}", key or "?", body


def _text_bound(place: str, body: str) -> tuple[list[Mention], str]:
    match = _TEXT_BOUND.match(body)
    if not match:
        raise ValueError(f'{place} is not of the form "T1<tab>Type start end<tab>text".')
    fragments = [fragment.split() for fragment in match[2].split(";")]
    return [(int(start), int(end)) for start, end in fragments], match[3]


def _matching_text(path: Path, lines: list[tuple[str, str, str]]) -> str:
    """The note, with the line ends that the offsets count: an editor may have changed them."""
    saved = _read(path)
    unix = re.sub("\r\n?", "\n", saved)
    quotes = [(place, *_text_bound(place, body)) for place, key, body in lines if key[0] == "T"]

    def mismatches(text: str) -> list[str]:
        return [
            place
            for place, fragments, quote in quotes
            if " ".join(text[start:end] for start, end in fragments).split() != quote.split()
        ]

    text = min((unix, saved, unix.replace("\n", "\r\n")), key=lambda text: len(mismatches(text)))
    if wrong := mismatches(text):
        raise ValueError(
            f"{wrong[0]} quotes other text than {path.name} has at those offsets. "
            "Restore the text file that was annotated."
        )
    return text
