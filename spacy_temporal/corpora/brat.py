"""brat stand-off files, with MACCROBAT's conventions."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from pathlib import Path

from ..reasoning.link import Mention
from ..reasoning.scheme import Scheme
from ..reasoning.schemes import DEFAULT_SCHEME
from .builder import NoteBuilder
from .files import read_lines, read_text
from .note import AnnotatedNote
from .offsets import annotated_text, enclosing
from .writing import stated_links, time_type, time_value

_TIME_TYPES = ("Date", "Duration", "Time", "Frequency")
_OTHER_RELATIONS = {"MODIFY", "SUB_PROCEDURE", "IDENTICAL", "CAUSE", "CO-OCCURRENCE"}
_TEXT_BOUND = re.compile(r"(\S+) (\d+ \d+(?:;\d+ \d+)*)\t(.*)")
_NOT_IN_NAMES = re.compile(r"[^a-zA-Z0-9_-]")
_ATTRIBUTE_VALUE = re.compile(r"[\w/-]+")
_ONE_LINE = re.compile("[^\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]+")


def read_brat(path: Path, scheme: Scheme = DEFAULT_SCHEME) -> AnnotatedNote:
    """Read `path`'s .txt and .ann.

    The mentions are the triggers of E lines and whatever a temporal link names. A discontinuous
    one becomes the span that encloses it.
    """
    annotations = _with_suffix(path, ".ann")
    lines = [(place, *line.partition("\t")[::2]) for place, line in read_lines(annotations)]
    text = _matching_text(_with_suffix(path, ".txt"), lines)
    builder = NoteBuilder(annotations.stem, text, scheme)
    spans: dict[str, tuple[Mention, str]] = {}
    triggers: dict[str, tuple[str, str]] = {}
    attributes: dict[str, dict[str, str]] = {}
    relations: list[tuple[str, str, list[str]]] = []
    for place, key, body in lines:
        kind, *arguments = body.split() or [""]
        if key.startswith("T"):
            spans[key] = (enclosing(_text_bound(place, body)[0]), kind)
        elif key.startswith("E"):
            triggers[key] = (place, kind.rpartition(":")[2])
        elif key.startswith(("R", "*")) and kind in _OTHER_RELATIONS:
            builder.skip("links that are not temporal")
        elif key.startswith(("R", "*")):
            relations.append((place, kind, _ends(place, kind, arguments, scheme)))
        elif key.startswith(("A", "M")) and arguments:
            attributes.setdefault(arguments[0], {})[kind] = " ".join(arguments[1:]) or "true"
        elif not key.startswith(("N", "#")):
            raise ValueError(f"{place} is not a brat annotation. Correct or remove the line.")

    named = {key: place for place, _, ends in relations for key in ends if key not in triggers}
    for key, (place, trigger) in (triggers | {k: (p, k) for k, p in named.items()}).items():
        if trigger not in spans:
            raise ValueError(f"{place} names an id that the file does not define. Correct it.")
        mention, label = spans[trigger]
        add = builder.add_time if label in _TIME_TYPES else builder.add_event
        add(key, mention, label, attributes.get(key, {}))
    for _, label, ends in relations:
        for source, target in pairwise(ends):
            builder.add_link(source, target, label)
    return builder.finish()


def _with_suffix(path: Path, suffix: str) -> Path:
    """Files that come from Windows may have their suffix in capitals."""
    if path.suffix.lower() == suffix:
        return path
    names = [path.with_suffix(suffix), path.with_suffix(suffix.upper())]
    return next(filter(Path.exists, names), names[0])


def _ends(place: str, label: str, arguments: list[str], scheme: Scheme) -> list[str]:
    try:
        scheme.check_label(label)
    except ValueError as error:
        raise ValueError(f"{place}: {error} Or pass --scheme.") from None
    if len(arguments) < 2:
        raise ValueError(f"{place} links fewer than two mentions. Correct or remove the line.")
    by_role = sorted(arguments, key=lambda argument: argument.startswith("Arg2:"))
    return [argument.rpartition(":")[2] for argument in by_role]


def _text_bound(place: str, body: str) -> tuple[list[Mention], str]:
    match = _TEXT_BOUND.match(body)
    if not match:
        raise ValueError(f'{place} is not of the form "T1<tab>Type start end<tab>text".')
    fragments = [fragment.split() for fragment in match[2].split(";")]
    return [(int(start), int(end)) for start, end in fragments], match[3]


def _matching_text(path: Path, lines: list[tuple[str, str, str]]) -> str:
    quotes = [(place, *_text_bound(place, body)) for place, key, body in lines if key[:1] == "T"]
    text, fits = annotated_text(
        read_text(path),
        lambda text: [_quote(text, parts).split() == quote.split() for _, parts, quote in quotes],
    )
    if not all(fits):
        raise ValueError(
            f"{quotes[fits.index(False)][0]} quotes other text than {path.name} has at those "
            "offsets. Restore the text file that was annotated."
        )
    return text


def _quote(text: str, fragments: list[Mention]) -> str:
    return " ".join(text[start:end] for start, end in fragments)


def brat_files(note: AnnotatedNote, skipped: Counter[str]) -> dict[str, str]:
    """Every mention is an event in brat's sense, as in MACCROBAT."""
    lines = "".join(f"{line}\n" for line in _annotation_lines(note, skipped))
    return {f"{note.id}.txt": note.text, f"{note.id}.ann": lines}


def _annotation_lines(note: AnnotatedNote, skipped: Counter[str]) -> Iterator[str]:
    numbers: dict[Mention, int] = {}
    attribute_numbers = count(1)
    for mention, kind in _types(note).items():
        # brat's spans may not cross a line end.
        fragments = [match.span() for match in _ONE_LINE.finditer(note.text, *mention)]
        if not fragments:
            raise ValueError(
                f"In the note {note.id}, the mention at characters {mention} is only a line end, "
                "which brat can't mark. Remove it."
            )
        number = numbers[mention] = len(numbers) + 1
        offsets = ";".join(f"{start} {end}" for start, end in fragments)
        yield f"T{number}\t{kind} {offsets}\t{_quote(note.text, fragments)}"
        yield f"E{number}\t{kind}:T{number}"
        for name, value in _event_attributes(note, mention):
            yield f"A{next(attribute_numbers)}\t{name} E{number} {value}"
        if mention in note.times and (value := " ".join(time_value(note, mention).split())):
            yield f"#{number}\tAnnotatorNotes E{number}\t{value}"
    for number, link in enumerate(stated_links(note, _link_types(note.scheme), skipped), start=1):
        yield f"R{number}\t{link.label} Arg1:E{numbers[link.source]} Arg2:E{numbers[link.target]}"


def _types(note: AnnotatedNote) -> dict[Mention, str]:
    types = {}
    for mention, label in note.events.items():
        name = _NOT_IN_NAMES.sub("_", label)
        types[mention] = name if name and name not in _TIME_TYPES else "Event"
    for mention in note.times:
        types[mention] = time_type(note, mention, [name.upper() for name in _TIME_TYPES]).title()
    return dict(sorted(types.items()))


def _event_attributes(note: AnnotatedNote, mention: Mention) -> list[tuple[str, str]]:
    row = note.attributes.get(mention, {}) if mention in note.events else {}
    if mention in note.whens:
        row = {"Status": note.whens[mention].status} | row
    return [
        (_NOT_IN_NAMES.sub("_", name), value)
        for name, value in row.items()
        if _ATTRIBUTE_VALUE.fullmatch(value)
    ]


def _link_types(scheme: Scheme) -> list[str]:
    if any(map(_NOT_IN_NAMES.search, scheme.labels)):
        raise ValueError(
            f'The scheme "{scheme.name}" has a label that brat can\'t name. '
            "Use only letters, digits, - and _ in labels."
        )
    inverse = scheme.inverse
    return [label for label in scheme.labels if label not in ("NONE", f"{inverse[label]}-1")]


def annotation_conf(notes: Sequence[AnnotatedNote]) -> str:
    """The file that tells brat which types the notes have."""
    values: dict[str, set[str]] = {}
    for note in notes:
        for mention in note.events:
            for name, value in _event_attributes(note, mention):
                values.setdefault(name, set()).add(value)
    link_types = dict.fromkeys(label for note in notes for label in _link_types(note.scheme))
    lines = [
        "[entities]",
        "[events]",
        *sorted({*_TIME_TYPES, *(kind for note in notes for kind in _types(note).values())}),
        "[relations]",
        *(f"{label}\tArg1:<EVENT>, Arg2:<EVENT>" for label in link_types),
        "<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>",
        "[attributes]",
        *(f"{name}\tArg:<EVENT>, Value:{'|'.join(sorted(values[name]))}" for name in values),
    ]
    return "\n".join(lines) + "\n"
