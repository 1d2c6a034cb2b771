"""What every row that we store in `Doc.user_data` has in common.

Rows hold plain values and are keyed like Span extensions, by characters. spaCy then carries them
through serialisation and retokenising, and shifts them in `Doc.from_docs` and `Span.as_doc`.
"""

from collections.abc import Mapping
from typing import Any

from spacy.tokens import Doc

FORMAT_VERSION = 1
_FORMAT = "temporal_format"


def row_key(name: str, start: int | None = None, end: int | None = None) -> Any:
    # Any, because spaCy declares the keys of user_data to be strings.
    return ("._.", name, start, end)


def rows(doc: Doc, name: str) -> list[tuple[int, int, Any]]:
    user_data: dict[Any, Any] = doc.user_data
    return [
        (key[2], key[3], value)
        for key, value in user_data.items()
        if type(key) is tuple and len(key) == 4 and key[1] == name and key[0] == "._."
    ]


def clear_rows(doc: Doc, name: str) -> None:
    for start, end, _ in rows(doc, name):
        del doc.user_data[row_key(name, start, end)]


def write_rows(doc: Doc, name: str, values: Mapping[tuple[int, int], Any]) -> None:
    """In place of all the rows of that name."""
    mark_version(doc)
    clear_rows(doc, name)
    doc.user_data.update({row_key(name, *place): value for place, value in values.items()})


def mark_version(doc: Doc) -> None:
    check_version(doc)
    doc.user_data[row_key(_FORMAT, 0, 0)] = FORMAT_VERSION


def check_version(doc: Doc) -> None:
    require_readable(doc.user_data.get(row_key(_FORMAT, 0, 0), FORMAT_VERSION), "This Doc")


def require_readable(version: int, thing: str) -> None:
    if version > FORMAT_VERSION:
        raise ValueError(
            f"{thing} was saved in format {version}, and this spacy-temporal reads formats up to "
            f"{FORMAT_VERSION}. Upgrade spacy-temporal."
        )
