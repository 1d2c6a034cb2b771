"""Which columns of a table hold the id, the text, the date and the patient."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_DOCUMENTS = ("note", "document", "doc", "report", "letter")
# Names are compared by their letters and digits alone. A role's earlier tier outranks its later
# ones, and two columns of one tier are ambiguous.
_TIERS = {
    "id": [
        {"noteid"},
        {f"{kind}{end}" for kind in (*_DOCUMENTS, "text") for end in ("id", "key", "number", "no")},
        {"rowid", "id"},
        {"recordid", "filename", "file"},
    ],
    "text": [
        {f"{kind}{end}" for kind in _DOCUMENTS for end in ("text", "txt", "body", "content")}
        | {"text", "note", "notes", "report", "document", "letter", "body", "content"}
        | {"narrative", "clinicalnote", "fulltext", "freetext", "transcription"}
    ],
    "date": [
        {"notedatetime", "notedate", "charttime", "chartdate"},
        {f"{kind}{end}" for kind in _DOCUMENTS for end in ("date", "datetime", "dttm")}
        | {"documenttime", "date", "datetime", "timestamp", "dateofservice", "servicedate"}
        | {"visitdate", "encounterdate", "contactdate"},
    ],
    "patient": [
        {"patientid"},
        {"personid", "subjectid", "patid", "ptid"},
        {f"{who}{end}" for who in ("patient", "person") for end in ("key", "number", "no", "num")},
        {"mrn", "patientmrn", "patmrnid", "medicalrecordnumber", "empi", "nhsnumber"},
        {"hospitalnumber", "patient", "subject", "person", "pid"},
    ],
    "type": [{"notetype"}, {"documenttype"}, {"doctype"}, {"reporttype"}, {"category"}, {"type"}],
}
_KNOWN = {role: set[str]().union(*_TIERS[role]) for role in ("id", "text", "date")}
_LINE_NAMES = {"line", "linenum", "linenumber", "lineno", "noteline"}
# OMOP and MIMIC-III give the day always, and the hour where it is known.
_HOUR_AND_DAY = (["notedatetime", "notedate"], ["charttime", "chartdate"])
_LIKE_A_NAME = re.compile(r"(?:[^\W\d][\w#/().:-]{0,39}(?: [\w#/().:-]{1,20}){0,3}(?<!\.))?")


class ColumnNames(NamedTuple):
    """What the user said. None is to be found, and "" is not to be used."""

    id: str | None = None
    text: str | None = None
    date: str | None = None
    keep: tuple[str, ...] = ()
    # How a message tells the user to name a role's column.
    option: str = "--{}-column"
    patient: str | None = ""
    type: str | None = ""


class Columns(NamedTuple):
    """Positions in the header. A note's date is the first of `dates` that is filled."""

    id: int | None
    text: int
    dates: tuple[int, ...]
    kept: tuple[int, ...]
    patient: int | None = None
    type: int | None = None

    @property
    def all(self) -> list[int]:
        used = {self.id, self.text, *self.dates, *self.kept, self.patient, self.type}
        return sorted(column for column in used if column is not None)


class NoTextColumnError(ValueError):
    """The table may be about something else than notes."""


def column_key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def header_score(cells: Sequence[str], names: ColumnNames) -> int:
    """For how many of the three roles a row has a name."""
    keys = {column_key(cell) for cell in cells if len(cell) < 200}
    return sum(
        column_key(named) in keys if (named := getattr(names, role)) else bool(keys & known)
        for role, known in _KNOWN.items()
    )


def names_notes(cells: Sequence[str], names: ColumnNames) -> bool:
    """Whether a row is surely the header of a table of notes, and not a note's own first line."""
    keys = set(map(column_key, cells))
    has_text = column_key(names.text) in keys if names.text else bool(keys & _KNOWN["text"])
    has_patient = any(keys & tier for tier in _TIERS["patient"][:-1])
    return has_text and (header_score(cells, names) > 1 or has_patient)


def line_column(header: Sequence[str]) -> int | None:
    """The column that numbers the rows of one note, if there is one."""
    return next((i for i, cell in enumerate(header) if column_key(cell) in _LINE_NAMES), None)


def find_columns(table: str, header: Sequence[str], names: ColumnNames) -> Columns:
    def find(role: str) -> tuple[int, ...]:
        named, option = getattr(names, role), names.option.format(role)
        if named is None:
            return _by_convention(table, header, role, option)
        kind = NoTextColumnError if role == "text" else ValueError
        return (_by_name(table, header, named, kind),) if named else ()

    if not (text := find("text")):
        raise NoTextColumnError(
            f"{table} has no column named like a note's text. {_listing(header)} "
            f"Pass {names.option.format('text')}."
        )
    kept = tuple(_by_name(table, header, name, ValueError) for name in names.keep)
    note_id, patient, note_type = (
        next(iter(find(role)), None) for role in ("id", "patient", "type")
    )
    return Columns(note_id, text[0], find("date"), kept, patient, note_type)


def _by_name(table: str, header: Sequence[str], name: str, missing: type[ValueError]) -> int:
    found = [i for i, cell in enumerate(header) if cell == name]
    found = found or [i for i, cell in enumerate(header) if column_key(cell) == column_key(name)]
    if not found:
        raise missing(f'{table} has no column "{name}". {_listing(header)}')
    if len(found) > 1:
        raise ValueError(f'{table} has {len(found)} columns named "{name}". Rename all but one.')
    return found[0]


def _by_convention(table: str, header: Sequence[str], role: str, option: str) -> tuple[int, ...]:
    keys = [column_key(cell) for cell in header]
    for tier in _TIERS[role]:
        found = [i for i, key in enumerate(keys) if key in tier]
        for pair in _HOUR_AND_DAY:
            if sorted(keys[i] for i in found) == sorted(pair):
                return tuple(map(keys.index, pair))
        if len(found) > 1:
            rivals = " and ".join(f'"{header[i]}"' for i in found)
            raise ValueError(f"In {table}, {rivals} could each be the {role}. Pass {option}.")
        if found:
            return (found[0],)
    return ()


def _listing(header: Sequence[str]) -> str:
    # Without a header, the first row is a note, which no message may show.
    if all(_LIKE_A_NAME.fullmatch(cell) for cell in header) and any(header):
        return f"Its columns are: {', '.join(filter(None, header))}."
    return "It seems to lack a header row, which names the columns."
