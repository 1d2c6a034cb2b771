"""A site's own headings, names and boilerplate. docs/site.md describes the file."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, NoReturn

from ..reasoning.link import Mention
from .reading import KINDS

# For each kind of section, a short heading that the rules and the model know.
HEADINGS = {
    "present_illness": "HPI",
    "past_history": "PMH",
    "family": "FH",
    "social": "SH",
    "allergies": "Allergies",
    "medications": "Meds",
    "review_of_systems": "ROS",
    "examination": "Exam",
    "results": "Results",
    "assessment": "Imp",
    "plan": "Plan",
    "precautions": "Safety net",
    "course": "Course",
}
_SHORTER = {
    "Allergies": "All",
    "Meds": "DH",
    "Exam": "OE",
    "Results": "Ix",
    "Imp": "Dx",
    "Plan": "Mx",
}
_TERM_KEYS = {"name", "also", "kind", "system", "code"}
_LONGEST_ABBREVIATION = 4


class Term(NamedTuple):
    """Without a `kind`, it only names what the model finds. With one, it is always found."""

    name: str
    kind: str | None = None
    system: str | None = None
    code: str | None = None


class Site:
    def __init__(self, source: str, name: str) -> None:
        self.source, self._name = source, name
        try:
            parts = tomllib.loads(source)
        except tomllib.TOMLDecodeError as error:
            raise ValueError(f"{name} is not valid TOML: {error}.") from None
        self._only(parts, {"headings", "synonyms", "terms", "ignore"})
        self._headings = [
            (
                _pattern(
                    [heading], r"(?:(?<=\n)|(?<=  )|\A)[ #*=\[-]*", r"(?=[ *=\]]*(?::|\n|\r|\Z))"
                ),
                self._heading(heading, kind),
            )
            for heading, kind in self._table(parts, "headings").items()
        ]
        synonyms = self._table(parts, "synonyms")
        named = [(Term(name), self._texts(synonyms, name)) for name in synonyms]
        terms = parts.get("terms", [])
        if not (isinstance(terms, list) and all(isinstance(term, dict) for term in terms)):
            self._fail("terms", "Start each term with [[terms]].")
        named += map(self._term, terms)
        self._terms = {_key(text): term for term, texts in named for text in (term.name, *texts)}
        self._names = _pattern([text for term, texts in named for text in (term.name, *texts)])
        ignored = self._table(parts, "ignore")
        self._only(ignored, {"terms", "boilerplate"})
        self._ignored = _pattern(self._texts(ignored, "terms"))
        self._boilerplate = _pattern(self._texts(ignored, "boilerplate"))

    def stand_ins(self, text: str) -> dict[Mention, str]:
        """What is to be read in place of the site's headings, and of its boilerplate."""
        found = {
            match.span(1): heading.rjust(len(match[1]))
            for pattern, heading in self._headings
            for match in pattern.finditer(text)
        }
        return found | {
            m.span(): re.sub(r"\S", " ", m[0]) for m in self._boilerplate.finditer(text)
        }

    def terms(self, text: str) -> Iterator[tuple[Mention, Term]]:
        for match in self._names.finditer(text):
            if term := self._terms.get(_key(match[0])):
                yield match.span(), term

    def ignored(self, text: str) -> list[Mention]:
        return [match.span() for match in self._ignored.finditer(text)]

    def _heading(self, heading: str, kind: Any) -> str:
        if not isinstance(kind, str) or kind not in HEADINGS:
            self._fail(heading, f"A heading must be one of: {', '.join(HEADINGS)}.")
        for known in (HEADINGS[kind], _SHORTER.get(HEADINGS[kind], HEADINGS[kind])):
            if len(known) <= len(heading):
                return known
        self._fail(heading, f"A heading of this kind needs {len(known)} characters or more.")

    def _term(self, row: dict[str, Any]) -> tuple[Term, list[str]]:
        self._only(row, _TERM_KEYS)
        name = row.get("name")
        if not (isinstance(name, str) and name.strip()):
            self._fail(str(next(iter(row.values()), "[[terms]]")), "A term needs a name.")
        if row.get("kind") not in KINDS:
            self._fail(
                str(row.get("kind", name)), f"A term's kind must be one of: {', '.join(KINDS)}."
            )
        coding = [row[key] for key in ("system", "code") if key in row]
        if len(coding) == 1 or not all(isinstance(part, str) for part in coding):
            self._fail(name, "Give a term's system and its code together, and both in quotes.")
        return Term(name, row["kind"], *coding), self._texts(row, "also")

    def _table(self, parts: dict[str, Any], key: str) -> dict[str, Any]:
        if not isinstance(table := parts.get(key, {}), dict):
            self._fail(key, f"Start this part with [{key}].")
        return table

    def _texts(self, table: dict[str, Any], key: str) -> list[str]:
        texts = table.get(key, [])
        if not (isinstance(texts, list) and all(isinstance(t, str) and t.strip() for t in texts)):
            self._fail(key, 'Give a list of words in quotes, as in ["one", "two"].')
        return texts

    def _only(self, table: dict[str, Any], keys: set[str]) -> None:
        for key in table.keys() - keys:
            self._fail(key, f'"{key}" is not known here. Use: {", ".join(sorted(keys))}.')

    def _fail(self, words: str, cause: str) -> NoReturn:
        lines = enumerate(self.source.splitlines(), start=1)
        whole = re.compile(rf"(?!\s*#).*(?<!\w){re.escape(words)}(?!\w)")
        number = next((number for number, line in lines if whole.match(line)), 1)
        raise ValueError(f"{self._name}, line {number}: {cause}")


def _key(text: str) -> str:
    return " ".join(text.casefold().split())


def _pattern(
    texts: Iterable[str], before: str = r"(?<!\w)", after: str = r"(?!\w)"
) -> re.Pattern[str]:
    """Any of the texts, however it is wrapped. Only a short one in capitals must keep its case."""

    def spelled(text: str) -> str:
        words = r"\s+".join(map(re.escape, text.split()))
        is_abbreviation = text.isupper() and len(text) <= _LONGEST_ABBREVIATION
        return words if is_abbreviation else f"(?i:{words})"

    choices = "|".join(map(spelled, sorted(texts, key=len, reverse=True))) or "(?!)"
    return re.compile(f"{before}({choices}){after}")
