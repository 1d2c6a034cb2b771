"""A history as one FHIR R4 Bundle. docs/exports.md describes the mapping."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import Any
from uuid import UUID, uuid5

from ..history import Event, History
from ..history.coding import KB_ID, PATTERN_ID, SITE
from ..history.event import (
    ALLERGY,
    ENCOUNTER,
    FAMILY,
    GOLD,
    MEDICATION,
    PLANNED,
    PROBLEM,
    NoteRecord,
)
from ..history.names import is_death
from ..lexicons import families_of, spelling_key
from ..render.wording import describe_bounds, printable
from ..times.period import OPEN, Period, as_origin

Resource = dict[str, Any]
_NAMESPACE = UUID("5f0c2a52-7d1e-4b6f-9a57-3c1de0b8a914")
_HL7 = "http://terminology.hl7.org/CodeSystem/"
_MACHINE_READ = {"security": [{"system": f"{_HL7}v3-ObservationValue", "code": "AIAST"}]}
_OUR_SYSTEMS = (KB_ID, PATTERN_ID, SITE)
_SOURCE = "urn:spacy-temporal:source-note"
_CORRECTED = {"system": "urn:spacy-temporal:origin", "code": GOLD}
_PRECISIONS = (len("2024-03-15"), len("2024-03"), len("2024"))


def bundle(history: History) -> Resource:
    patient = _Patient(history)
    entries = (
        {"fullUrl": f"urn:uuid:{each['id']}", "resource": _without_blanks(each)}
        for each in patient.resources()
    )
    return {
        "resourceType": "Bundle",
        "id": patient.id_of("Bundle"),
        "meta": _MACHINE_READ,
        "type": "collection",
        "entry": list(entries),
    }


class _Patient:
    def __init__(self, history: History) -> None:
        self._history = history
        self._subject = self._reference("Patient")

    def id_of(self, *names: str) -> str:
        return str(uuid5(_NAMESPACE, repr((self._history.patient_id, *names))))

    def _reference(self, *names: str) -> Resource:
        return {"reference": f"urn:uuid:{self.id_of(*names)}"}

    def resources(self) -> Iterator[Resource]:
        death = next(filter(is_death, self._history), None)
        died = death and _partial_date(death.start)
        yield {
            "resourceType": "Patient",
            "id": self.id_of("Patient"),
            "meta": _MACHINE_READ,
            "identifier": [{"value": printable(self._history.patient_id)}],
            **({"deceasedDateTime": died} if died else {"deceasedBoolean": bool(death) or None}),
        }
        yield from map(self._document, {note.id: note for note in self._history.notes}.values())
        for event in self._history:
            is_relatives = (event.kind, event.status) == (PROBLEM, FAMILY)
            if (event.is_major or is_relatives) and not is_death(event):
                notes = dict.fromkeys(mention.note_id for mention in event.mentions)
                sources = [self._reference("note", note) for note in notes]
                kind, fields = _fields(event, self._subject, sources)
                yield {
                    "resourceType": kind,
                    "id": self.id_of("event", event.id),
                    "meta": _MACHINE_READ | {"tag": [_CORRECTED] * (event.origin == GOLD)},
                    "identifier": [{"value": event.id}],
                    **fields,
                }

    def _document(self, note: NoteRecord) -> Resource:
        day = note.date and note.date.isoformat()[: _PRECISIONS[0]]
        return {
            "resourceType": "DocumentReference",
            "id": self.id_of("note", note.id),
            "meta": _MACHINE_READ,
            "identifier": [{"value": printable(note.id)}],
            "status": "current",
            "type": {"text": printable(note.type or "")},
            "subject": self._subject,
            "description": note.error and f"Not read: {printable(note.error)}",
            "content": [{"attachment": {"contentType": "text/plain", "creation": day}}],
        }


def _fields(event: Event, subject: Resource, sources: list[Resource]) -> tuple[str, Resource]:
    code, remarks = _concept(event), [{"text": _dates_in_words(event)}]
    start, period = _partial_date(event.start), _period(event)
    # For the resources that have no element for their sources.
    cited = [{"url": _SOURCE, "valueReference": source} for source in sources]
    if event.status == FAMILY:
        return "FamilyMemberHistory", {
            "extension": cited,
            "status": "partial",
            "patient": subject,
            "relationship": _coded("v3-RoleCode", "FAMMEMB"),
            "condition": [{"code": code}],
        }
    if event.kind == ALLERGY:
        return "AllergyIntolerance", {
            "extension": cited,
            "clinicalStatus": _coded("allergyintolerance-clinical", "active"),
            "verificationStatus": _coded("allergyintolerance-verification", "unconfirmed"),
            "code": code,
            "patient": subject,
            "onsetDateTime": start,
        }
    common = {"subject": subject, "note": remarks}
    if event.status == PLANNED:
        plan = common | {"status": "unknown", "intent": "plan"}
        if event.kind == MEDICATION:
            return "MedicationRequest", plan | {
                "medicationCodeableConcept": code,
                "supportingInformation": sources,
                "dosageInstruction": [{"timing": {"repeat": {"boundsPeriod": period}}}],
            }
        when = _moment("occurrence", event.start)
        return "ServiceRequest", plan | {"code": code, "supportingInfo": sources, **when}
    is_over = event.ongoing is False or (event.end.is_closed and not event.ongoing)
    if event.kind == PROBLEM:
        status = "resolved" if is_over else "active" if event.ongoing else None
        sure = "confirmed" if event.origin == GOLD else "unconfirmed"
        certainty = "provisional" if event.suspected else sure
        return "Condition", common | {
            "clinicalStatus": status and _coded("condition-clinical", status),
            "verificationStatus": _coded("condition-ver-status", certainty),
            "code": code,
            **_moment("onset", event.start),
            **_moment("abatement", event.end if is_over else OPEN),
            "evidence": [{"detail": sources}],
        }
    if event.kind == MEDICATION:
        is_stopped = any(mention.role == "stop" for mention in event.mentions)
        over = "stopped" if is_stopped else "completed"
        return "MedicationStatement", common | {
            "status": over if is_over else "active" if event.ongoing else "unknown",
            "medicationCodeableConcept": code,
            "effectivePeriod": period,
            "derivedFrom": sources,
        }
    if event.kind == ENCOUNTER:
        return "Encounter", {
            "extension": cited,
            "status": "finished" if is_over else "in-progress" if event.ongoing else "unknown",
            "class": _encounter_class(event),
            "type": [code],
            "subject": subject,
            "period": period,
        }
    lasts = event.ongoing or event.end.is_closed
    return "Procedure", common | {
        "status": "in-progress" if event.ongoing else "completed",
        "code": code,
        **({"performedPeriod": period} if lasts else {"performedDateTime": start}),
        "report": sources,
    }


def _coded(system: str, code: str) -> Resource:
    return {"coding": [{"system": _HL7 + system, "code": code}]}


def _concept(event: Event) -> Resource:
    # A concept's codings all stand for the same thing, and a combination's ingredients do not.
    systems = Counter(code.system for code in event.codes if code.system not in _OUR_SYSTEMS)
    codings = [
        {
            "system": f"urn:spacy-temporal:{code.system}"
            if code.system in _OUR_SYSTEMS
            else code.system,
            "code": printable(code.code),
            "display": code.display,
        }
        for code in event.codes
        if systems[code.system] < 2
    ]
    return {"coding": codings, "text": printable(event.name)}


def _encounter_class(event: Event) -> Resource:
    families = {name for word in spelling_key(event.name).split() for _, name in families_of(word)}
    for family, code in {"emergency visit": "EMER", "intensive care": "IMP", "stay": "IMP"}.items():
        if family in families:
            return {"system": f"{_HL7}v3-ActCode", "code": code}
    return {"system": f"{_HL7}v3-NullFlavor", "code": "UNK"}


def _partial_date(period: Period) -> str | None:
    """The day, month or year that holds the whole period."""
    if not period.is_closed:
        return None
    first, last = map(date.isoformat, period.ends)
    return next((first[:size] for size in _PRECISIONS if first[:size] == last[:size]), None)


def _moment(element: str, period: Period) -> Resource:
    """A day, month or year, or else the range within which it lies."""
    if not period.is_closed:
        return {}
    if value := as_origin(period).value:
        return {f"{element}DateTime": value}
    first, last = map(date.isoformat, period.ends)
    return {f"{element}Period": {"start": first, "end": last}}


def _period(event: Event) -> Resource:
    start, end = _partial_date(event.start), _partial_date(event.end)
    # FHIR can't tell that March does not come after 15 March.
    if start and end and (start.startswith(end) or end.startswith(start)):
        start = end = min(start, end, key=len)
    return {"start": start, "end": end}


def _dates_in_words(event: Event) -> str:
    """With the limits and conflicts that FHIR's dates have no place for."""
    sides = {"Start": describe_bounds(*event.start), "End": describe_bounds(*event.end)}
    parts = [f"{side}: {words}." for side, words in sides.items() if words]
    parts += ["The notes also give a date that conflicts."] * bool(event.conflicts)
    return " ".join([*parts, f"Origin: {event.origin}. Score: {event.score:.2f}."])


def _without_blanks(value: Any) -> Any:
    """FHIR allows no null, and nothing empty."""
    if isinstance(value, dict):
        pairs = ((key, _without_blanks(each)) for key, each in value.items())
        return {key: each for key, each in pairs if each not in (None, "", [], {})}
    if isinstance(value, list):
        return [each for each in map(_without_blanks, value) if each]
    return value
