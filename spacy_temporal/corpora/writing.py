"""What all writers share: predictions lack a corpus's attributes, and have labels it lacks."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence

from ..reasoning.link import Link, Mention
from ..reasoning.scheme import Scheme
from .note import AnnotatedNote


def require_writable(note: AnnotatedNote, format_name: str, schemes: Sequence[Scheme]) -> None:
    if note.scheme not in schemes:
        raise ValueError(
            f'The note {note.id} has links of the scheme "{note.scheme.name}", and {format_name} '
            f"can express only these: {', '.join(scheme.name for scheme in schemes)}. "
            "Write brat or docbin instead."
        )


def stated_links(
    note: AnnotatedNote, labels: Container[str], skipped: Counter[str]
) -> Iterator[Link]:
    """The links but for NONE, turned round where only their inverse is among `labels`."""
    for link in note.links:
        if link.label == "NONE":
            skipped["links labelled NONE"] += 1
        elif link.label in labels:
            yield link
        else:
            inverse = note.scheme.inverse[link.label]
            yield link._replace(source=link.target, target=link.source, label=inverse)


def attribute(note: AnnotatedNote, mention: Mention, *names: str) -> str:
    """The first of these that the mention has. Corpora spell a name in different cases."""
    row = {name.lower(): value for name, value in note.attributes.get(mention, {}).items()}
    return next((row[name.lower()] for name in names if name.lower() in row), "")


def found_status(note: AnnotatedNote, mention: Mention, values: Mapping[str, str]) -> str:
    """A format's value for the status that a pipeline found, if it has one."""
    return values.get(note.whens[mention].status, "") if mention in note.whens else ""


def first_valid(valid: Sequence[str], *candidates: str) -> str:
    """The first candidate that is valid, else the first valid value as the default."""
    return next((value for value in map(str.upper, candidates) if value in valid), valid[0])


def time_type(note: AnnotatedNote, mention: Mention, valid: Sequence[str]) -> str:
    timex = note.timexes.get(mention)
    candidates = [note.times[mention].upper(), timex.type if timex else ""]
    synonyms = {"SET": "FREQUENCY", "FREQUENCY": "SET"}
    return first_valid(valid, *candidates, *(synonyms.get(name, "") for name in candidates))


def time_value(note: AnnotatedNote, mention: Mention) -> str:
    timex = note.timexes.get(mention)
    return attribute(note, mention, "val", "value") or (timex and timex.value) or ""
