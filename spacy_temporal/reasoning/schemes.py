"""The label schemes that come with the package, and users' own."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .scheme import Scheme

_OTHER = {"a": "b", "b": "a"}
_BEFORE = ["a.end < b.start"]
_SAME = ["a.start = b.start", "a.end = b.end"]
_CONTAINS = ["a.start < b.start", "b.end < a.end"]
_INTERSECTS = ["a.start < b.end", "b.start < a.end"]


def _scheme(name: str, *rows: tuple[str, str, list[str]]) -> Scheme:
    """Each row is a label, its inverse and the label's meaning."""
    labels = {}
    for label, inverse, means in rows:
        mirrored = [re.sub(r"[ab](?=\.)", lambda end: _OTHER[end[0]], text) for text in means]
        labels[label] = {"inverse": inverse, "means": means}
        labels.setdefault(inverse, {"inverse": label, "means": mirrored})
    return Scheme(name, labels)


_POINTS = ("BEFORE", "AFTER", _BEFORE), ("OVERLAP", "OVERLAP", _SAME)
DEFAULT_SCHEME = _scheme("default", *_POINTS)
# The official scorer reads OVERLAP as equality.
I2B2 = _scheme("i2b2", *_POINTS)
TBDENSE = _scheme(
    "tbdense",
    ("BEFORE", "AFTER", _BEFORE),
    ("INCLUDES", "IS_INCLUDED", _CONTAINS),
    ("SIMULTANEOUS", "SIMULTANEOUS", _SAME),
    ("VAGUE", "VAGUE", []),
)
THYME = _scheme(
    "thyme",
    ("BEFORE", "BEFORE-1", _BEFORE),
    ("CONTAINS", "CONTAINS-1", _CONTAINS),
    ("OVERLAP", "OVERLAP", _INTERSECTS),
    ("NOTED-ON", "NOTED-ON-1", _INTERSECTS),
    ("BEGINS-ON", "BEGINS-ON", ["a.start = b.start"]),
    ("ENDS-ON", "ENDS-ON", ["a.end = b.end"]),
    ("NONE", "NONE", []),
)
# E3C is scored on directed links, so even its symmetric labels have an inverse of their own.
E3C = _scheme(
    "e3c",
    ("BEFORE", "BEFORE-1", _BEFORE),
    ("CONTAINS", "CONTAINS-1", _CONTAINS),
    ("OVERLAP", "OVERLAP-1", _INTERSECTS),
    ("SIMULTANEOUS", "SIMULTANEOUS-1", _SAME),
    ("BEGINS-ON", "BEGINS-ON-1", ["a.start = b.end"]),
    ("ENDS-ON", "ENDS-ON-1", ["a.end = b.start"]),
    ("NONE", "NONE", []),
)
SCHEMES = {scheme.name: scheme for scheme in (DEFAULT_SCHEME, I2B2, TBDENSE, THYME, E3C)}


def find_scheme(source: str | Path | Mapping[str, Any]) -> Scheme:
    """A scheme from its name, its table, or a JSON file of its table."""
    if isinstance(source, str) and source in SCHEMES:
        return SCHEMES[source]
    if isinstance(source, str | Path) and not Path(source).is_file():
        raise ValueError(
            f'"{source}" is not a label scheme. Give a JSON file, or one of: {", ".join(SCHEMES)}.'
        )
    try:
        table = json.loads(Path(source).read_bytes()) if isinstance(source, str | Path) else source
        return Scheme.from_dict(table)
    except (KeyError, TypeError, AttributeError, json.JSONDecodeError):
        raise ValueError(
            'A label scheme must have the form {"name": "mine", "labels": {"BEFORE": '
            '{"inverse": "AFTER", "means": ["a.end < b.start"]}, ...}}. Correct it.'
        ) from None
