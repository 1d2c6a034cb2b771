"""Codes from the user's own download of the OHDSI vocabularies, as Athena gives it."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..history import Event, History
from ..history.coding import ICD10CM_SYSTEM, VOCABULARY, ingredients, spellings
from ..history.event import ALLERGY, MEDICATION, PROBLEM, PROCEDURE, TEST, Code
from ..lexicons.codes import term_key

CONDITION, DRUG, PROCEDURE_DOMAIN = "Condition", "Drug", "Procedure"
OMOP_SYSTEM = "https://fhir-terminology.ohdsi.org"
SYSTEMS = {
    "SNOMED": "http://snomed.info/sct",
    "RxNorm": "http://www.nlm.nih.gov/research/umls/rxnorm",
}
_DOMAINS = {PROBLEM: CONDITION, PROCEDURE: PROCEDURE_DOMAIN, TEST: PROCEDURE_DOMAIN}
_COLUMNS = {
    "CONCEPT.csv": (
        *("concept_id", "concept_name", "domain_id", "vocabulary_id", "concept_class_id"),
        *("standard_concept", "concept_code"),
    ),
    "CONCEPT_SYNONYM.csv": ("concept_id", "concept_synonym_name"),
    "CONCEPT_RELATIONSHIP.csv": ("concept_id_1", "concept_id_2", "relationship_id"),
}


class _Concept(NamedTuple):
    id: str
    name: str
    domain: str
    vocabulary: str
    code: str


def check_vocabulary(folder: Path) -> None:
    """Quickly, so that a wrong folder stops a run at its start."""
    for name in _COLUMNS:
        next(_rows(folder, name), None)


def _rows(folder: Path, name: str) -> Iterator[Sequence[str]]:
    if not (path := folder / name).is_file():
        raise ValueError(f"{folder} has no {name}. Give the unpacked folder of an Athena download.")
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        header = [cell.lower() for cell in next(rows, [])]
        if missing := [column for column in _COLUMNS[name] if column not in header]:
            raise ValueError(
                f'{path} has no column "{missing[0]}". Give it with tabs, as Athena wrote it.'
            )
        wanted = list(map(header.index, _COLUMNS[name]))
        yield from ([row[i] for i in wanted] for row in rows if len(row) == len(header))


class Vocabulary:
    """Holds only the standard conditions, procedures and ingredients, and their names."""

    def __init__(self, folder: Path) -> None:
        self._concepts: dict[str, _Concept] = {}
        icd_codes: dict[str, str] = {}
        for id_, name, domain, vocabulary, kind, standard, code in _rows(folder, "CONCEPT.csv"):
            is_wanted = (vocabulary, kind) == ("RxNorm", "Ingredient") or (
                vocabulary == "SNOMED" and domain in (CONDITION, PROCEDURE_DOMAIN)
            )
            if is_wanted and standard == "S":
                self._concepts[id_] = _Concept(id_, name, domain, vocabulary, code)
            elif vocabulary == "ICD10CM":
                icd_codes[id_] = code
        self._by_name = self._index(self._concepts.values())
        synonyms = (
            self._concepts[id_]._replace(name=name)
            for id_, name in _rows(folder, "CONCEPT_SYNONYM.csv")
            if id_ in self._concepts
        )
        self._by_synonym = self._index(synonyms)
        self._by_icd: dict[str, set[str]] = defaultdict(set)
        for source, target, relationship in _rows(folder, "CONCEPT_RELATIONSHIP.csv"):
            if relationship == "Maps to" and source in icd_codes:
                self._by_icd[icd_codes[source]].add(target)

    @staticmethod
    def _index(concepts: Iterable[_Concept]) -> dict[str, str | None]:
        """A name that two concepts share stands for neither."""
        index: dict[str, str | None] = {}
        for concept in concepts:
            key = f"{concept.domain} {term_key(concept.name)}"
            index[key] = concept.id if index.get(key, concept.id) == concept.id else None
        return index

    def code(self, history: History) -> History:
        events = (replace(e, codes=(*e.codes, *self._codes(e))) for e in history)
        return replace(history, events=tuple(events))

    def _codes(self, event: Event) -> Iterator[Code]:
        for concept in self._concepts_of(event):
            yield Code(SYSTEMS[concept.vocabulary], concept.code, VOCABULARY, concept.name)
            yield Code(OMOP_SYSTEM, concept.id, VOCABULARY, concept.name)

    def _concepts_of(self, event: Event) -> list[_Concept]:
        if event.kind in (MEDICATION, ALLERGY):
            for parts in ingredients(event.name):
                drugs = [drug for part in parts if (drug := self._named(part, MEDICATION, DRUG))]
                if len(drugs) == len(parts):
                    return drugs
        if event.kind not in _DOMAINS:
            return []
        if concept := self._named(event.name, event.kind, _DOMAINS[event.kind]):
            return [concept]
        targets = [
            self._concepts.get(target)
            for code in event.codes
            if code.system == ICD10CM_SYSTEM
            for target in self._by_icd.get(code.code, ())
        ]
        return [t for t in targets if t and t.domain == CONDITION] if len(targets) == 1 else []

    def _named(self, name: str, kind: str, domain: str) -> _Concept | None:
        for spelling in spellings(name, kind):
            key = f"{domain} {term_key(spelling)}"
            if found := self._by_name.get(key, self._by_synonym.get(key)):
                return self._concepts[found]
        return None
