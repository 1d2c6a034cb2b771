"""The open terminologies that are shipped, as `project/scripts/terminologies.py` extracts them."""

import re
from functools import cache
from importlib.resources import files

from . import spelling_key

ICD10CM, DRUGBANK = "icd10cm", "drugbank"
_FILLERS = re.compile(r"\b(?:of|the|in|and|s)\b")


def term_key(name: str) -> str:
    """The same for names that differ in the order of their words, or in a plural."""
    words = _FILLERS.sub(" ", spelling_key(name)).split()
    return " ".join(sorted(word.removesuffix("s") if len(word) > 3 else word for word in words))


@cache
def _table(terminology: str) -> dict[str, str]:
    lines = files(__package__).joinpath(f"{terminology}.tsv").read_text("utf-8").splitlines()
    return dict(line.split("\t", 1) for line in lines)


def look_up(name: str, terminology: str) -> tuple[str, str] | None:
    """The code that has this very name, and the terminology's own title for it."""
    code, _, title = _table(terminology).get(term_key(name), "").partition("\t")
    return (code, title) if code else None
