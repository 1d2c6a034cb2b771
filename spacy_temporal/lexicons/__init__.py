"""The names that drugs, diseases, procedures and tests go by. README.md has the files' format."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product
from typing import Any, NamedTuple

_FILES = {
    "medication": ("drugs",),
    "allergy": ("drugs",),
    "problem": ("problems",),
    "procedure": ("procedures", "tests"),
    "test": ("tests", "procedures"),
    "encounter": ("encounters",),
}
_BRITISH = re.compile(r"(?<=\w)[ao](?=e\w\w)|\Ao(?=e[ds])|(?<=o)u(?=r\b)")


class Concept(NamedTuple):
    """`shorthand` are abbreviations and brands, and `synonyms` names that stand on their own."""

    name: str
    group: str
    shorthand: tuple[str, ...]
    synonyms: tuple[str, ...]

    def is_shorthand(self, key: str) -> bool:
        return key in map(spelling_key, self.shorthand)


@cache
def read_table(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text("utf-8"))


def word_list(name: str) -> list[str]:
    return str(read_table("words")[name]).split()


def spelled_out(listed: str) -> list[str]:
    """Each phrase of a list such as "no (sign|signs) of, ruled out (for|)"."""
    phrases = []
    for pattern in listed.split(","):
        choices = (part.split("|") for part in re.split(r"[()]", pattern))
        phrases += [" ".join("".join(choice).split()) for choice in product(*choices)]
    return list(filter(None, dict.fromkeys(phrases)))


@lru_cache(maxsize=8192)
def spelling_key(text: str) -> str:
    """The same for spellings that differ in case, punctuation or British vowels."""
    words = re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", text.casefold()))
    return " ".join(_BRITISH.sub("", word) for word in words)


@cache
def read_lexicon(name: str) -> list[Concept]:
    def listed(cell: str) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, cell.split(";"))))

    lines = files(__name__).joinpath(f"{name}.txt").read_text("utf-8").splitlines()
    rows = ([cell.strip() for cell in line.split("|")] for line in lines if line.strip())
    return [
        Concept(name, group, listed(short), listed(other)) for name, group, short, other in rows
    ]


@cache
def _index(name: str) -> dict[str, Concept | None]:
    """A spelling that two concepts share names neither, unless it is the own name of one."""
    index: dict[str, Concept | None] = {}
    for concept in read_lexicon(name):
        for key in map(spelling_key, (*concept.shorthand, *concept.synonyms)):
            index[key] = concept if index.get(key, concept) == concept else None
    return index | {spelling_key(concept.name): concept for concept in read_lexicon(name)}


def concept_of(key: str, kind: str) -> Concept | None:
    for name in _FILES.get(kind, ()):
        if concept := _index(name).get(key):
            return concept
    return None


@cache
def _families() -> dict[str, set[tuple[str, str]]]:
    families: dict[str, set[tuple[str, str]]] = {}
    for name, group, shorthand, synonyms in read_lexicon("families"):
        for word in (name, *shorthand, *synonyms):
            ending = "-" if word.startswith("-") else ""
            families.setdefault(ending + spelling_key(word), set()).add((group, name))
    return families


@lru_cache(maxsize=8192)
def families_of(word: str) -> frozenset[tuple[str, str]]:
    """The group and name of each family that a word of a spelling key belongs to."""
    keys = [word, *(f"-{word[start:]}" for start in range(1, len(word)))]
    return frozenset(family for key in keys for family in _families().get(key, ()))
