"""Histories as rows of the OMOP CDM 5.4. docs/exports.md describes the mapping."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from importlib.metadata import version
from itertools import count

from ..history import Event, History
from ..history.accounts import note_day
from ..history.coding import DRUGBANK_SYSTEM, ICD10CM_SYSTEM
from ..history.event import (
    ALLERGY,
    FAMILY,
    GOLD,
    HYPOTHETICAL,
    MEDICATION,
    NEGATED,
    OCCURRED,
    PROBLEM,
    PROCEDURE,
    TEST,
    EventMention,
)
from ..render.columns import Cell
from ..render.csv_text import inert_text
from ..render.excerpts import Excerpts
from ..times.period import Period
from .vocabulary import OMOP_SYSTEM

NOTE_NLP, IDS = "note_nlp", "source_ids"
CONDITIONS, DRUGS, PROCEDURES = "condition_occurrence", "drug_exposure", "procedure_occurrence"
COLUMNS = {
    table: columns.split()
    for table, columns in {
        NOTE_NLP: """note_nlp_id note_id section_concept_id snippet offset lexical_variant
            note_nlp_concept_id note_nlp_source_concept_id nlp_system nlp_date nlp_datetime
            term_exists term_temporal term_modifiers""",
        CONDITIONS: """condition_occurrence_id person_id condition_concept_id condition_start_date
            condition_start_datetime condition_end_date condition_end_datetime
            condition_type_concept_id condition_status_concept_id stop_reason provider_id
            visit_occurrence_id visit_detail_id condition_source_value condition_source_concept_id
            condition_status_source_value""",
        DRUGS: """drug_exposure_id person_id drug_concept_id drug_exposure_start_date
            drug_exposure_start_datetime drug_exposure_end_date drug_exposure_end_datetime
            verbatim_end_date drug_type_concept_id stop_reason refills quantity days_supply sig
            route_concept_id lot_number provider_id visit_occurrence_id visit_detail_id
            drug_source_value drug_source_concept_id route_source_value dose_unit_source_value""",
        PROCEDURES: """procedure_occurrence_id person_id procedure_concept_id procedure_date
            procedure_datetime procedure_end_date procedure_end_datetime procedure_type_concept_id
            modifier_concept_id quantity provider_id visit_occurrence_id visit_detail_id
            procedure_source_value procedure_source_concept_id modifier_source_value""",
        IDS: "field id source_value",
    }.items()
}
_TABLES = {PROBLEM: CONDITIONS, MEDICATION: DRUGS, PROCEDURE: PROCEDURES, TEST: PROCEDURES}
_NLP_TYPE, _NO_CONCEPT = 32858, 0
_INTEGER, _LARGEST_INTEGER = re.compile(r"0|[1-9][0-9]{0,9}"), 2**31 - 1
_WIDEST_DAYS = 366
_AROUND = 80
OmopRow = tuple[str, list[Cell]]


class OmopRows:
    """Numbers the rows of one export, and counts the events that it has to leave out."""

    def __init__(self) -> None:
        self.undated: Counter[str] = Counter()
        self._numbers = {table: count(1) for table in COLUMNS}
        self._system = f"spacy-temporal {version('en_temporal_clinical')}"

    def of(self, history: History) -> Iterator[OmopRow]:
        """Each row, after the name of its table."""
        ids = {}
        notes = {note.id: note for note in history.notes}
        for field, text in [("person_id", history.patient_id), *(("note_id", n) for n in notes)]:
            is_own = _INTEGER.fullmatch(text) and int(text) <= _LARGEST_INTEGER
            # No id of the site's is negative.
            ids[field, text] = int(text) if is_own else -next(self._numbers[IDS])
            if not is_own:
                yield IDS, [field, ids[field, text], text]
        excerpts = {note.id: Excerpts(note.text) for note in history.notes if note.text}
        days = {note.id: note_day(note) for note in history.notes}
        # A plan that a later note reports as done was still a plan in its own note.
        as_told = {
            m: event for note in history.notes for event in note.events for m in event.mentions
        }
        for event in history:
            cited: list[str] = []
            if event.status == OCCURRED and event.kind in _TABLES and not event.suspected:
                table = _TABLES[event.kind]
                for fields in self._clinical(event, table, days):
                    number = next(self._numbers[table])
                    cited.append(f"{table}_id={number}")
                    own = {f"{table}_id": number, "person_id": ids["person_id", history.patient_id]}
                    yield _row(table, own | fields)
            for mention in event.mentions:
                fields = {
                    "note_nlp_id": next(self._numbers[NOTE_NLP]),
                    "note_id": ids["note_id", mention.note_id],
                    "snippet": _snippet(mention, excerpts.get(mention.note_id)),
                    "offset": str(mention.start),
                    "lexical_variant": inert_text(mention.text)[:250] or "?",
                    "note_nlp_concept_id": _concepts(event)[0][0]
                    if len(_concepts(event)) == 1
                    else _NO_CONCEPT,
                    "nlp_system": self._system,
                    "nlp_date": date.today(),
                    **_term(
                        event,
                        event if event.origin == GOLD else as_told.get(mention, event),
                        days[mention.note_id],
                        cited,
                    ),
                }
                yield _row(NOTE_NLP, fields)

    def _clinical(
        self, event: Event, table: str, days: Mapping[str, date | None]
    ) -> Iterator[dict[str, Cell]]:
        start, end = _narrow(event.start).earliest, _narrow(event.end).latest
        if start is None:
            self.undated[table] += 1
            return
        prefix = table.partition("_")[0]
        if table == DRUGS:
            told = [day for mention in event.mentions if (day := days[mention.note_id])]
            last = end or max([start, *(told if event.ongoing else ())])
            dates = {"drug_exposure_start_date": start, "drug_exposure_end_date": last}
            dates["verbatim_end_date"] = event.end.day
        elif table == CONDITIONS:
            dates = {
                "condition_start_date": start,
                "condition_end_date": None if event.ongoing else end,
            }
        else:
            dates = {"procedure_date": start, "procedure_end_date": end}
        for concept, source in _concepts(event):
            yield dates | {
                f"{prefix}_concept_id": concept,
                f"{prefix}_type_concept_id": _NLP_TYPE,
                f"{prefix}_source_value": inert_text(source)[:50],
            }


def _row(table: str, fields: Mapping[str, Cell]) -> OmopRow:
    return table, list(map(fields.get, COLUMNS[table]))


def _narrow(period: Period) -> Period:
    is_narrow = period.is_closed and (period.ends[1] - period.ends[0]).days < _WIDEST_DAYS
    return period if is_narrow else Period()


def _concepts(event: Event) -> list[tuple[int, str]]:
    """The concept and the source value of each of its rows: a drug has one for each ingredient."""
    by_system = {
        system: [code for code in event.codes if code.system == system]
        for system in (OMOP_SYSTEM, DRUGBANK_SYSTEM, ICD10CM_SYSTEM)
    }
    source = next((code.code for code in by_system[ICD10CM_SYSTEM]), event.name)
    if standard := by_system[OMOP_SYSTEM]:
        is_drug = event.kind == MEDICATION
        return [(int(c.code), (c.display or "").lower() if is_drug else source) for c in standard]
    ingredients = [code.display or source for code in by_system[DRUGBANK_SYSTEM]]
    return [(_NO_CONCEPT, name) for name in ingredients or [source]]


def _snippet(mention: EventMention, excerpts: Excerpts | None) -> str | None:
    if excerpts is None:
        return None
    before, words, after = excerpts.around((mention.start, mention.end))
    return inert_text(before[-_AROUND:] + words + after[:_AROUND])[:250]


def _term(event: Event, told: Event, day: date | None, cited: list[str]) -> dict[str, Cell]:
    # An allergy's mention names a drug that the patient does not take.
    exists = told.status == OCCURRED and not told.suspected and event.kind != ALLERGY
    is_past = not told.ongoing and (
        told.ongoing is False or event.start.precedes(Period(day, None))
    )
    modifiers = {
        "negation": told.status == NEGATED,
        "subject": "family" if told.status == FAMILY else "patient",
        "conditional": told.status == HYPOTHETICAL,
        "uncertain": told.suspected,
        **{"status": told.status, "kind": event.kind, "event_id": event.id, "score": event.score},
        "origin": event.origin,
    }
    pairs = [
        *(f"{name}={str(value).lower()}" for name, value in modifiers.items()),
        *cited,
        *(f"{code.system}={code.code}" for code in event.codes),
    ]
    return {
        "term_exists": "Y" if exists else "N",
        "term_temporal": ("past" if is_past else "present") if told.status == OCCURRED else None,
        "term_modifiers": inert_text("; ".join(pairs))[:2000],
    }
