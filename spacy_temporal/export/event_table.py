"""A history as one row for each event. docs/history.md describes the columns."""

from collections.abc import Iterator, Sequence
from datetime import date

from ..history import Event, History
from ..history.coding import DRUGBANK_SYSTEM, ICD10CM_SYSTEM, KB_ID, PATTERN_ID, SITE
from ..history.event import Reason
from ..render.columns import Cell
from ..render.wording import distinct
from .vocabulary import OMOP_SYSTEM, SYSTEMS

_CODE_COLUMNS = {
    "icd10cm": ICD10CM_SYSTEM,
    "ingredients": DRUGBANK_SYSTEM,
    "drugbank": DRUGBANK_SYSTEM,
    "snomed": SYSTEMS["SNOMED"],
    "rxnorm": SYSTEMS["RxNorm"],
    "concept_id": OMOP_SYSTEM,
    "kb_id": KB_ID,
    "pattern_id": PATTERN_ID,
}
COLUMNS: dict[str, type] = {
    **dict.fromkeys(("patient_id", "event_id", "name", "kind", "status"), str),
    "suspected": bool,
    **dict.fromkeys(("start_earliest", "start_latest", "end_earliest", "end_latest"), date),
    **{"ongoing": bool, "score": float},
    **dict.fromkeys(("origin", "note_ids", "mentions", "reasons", "conflicts"), str),
    **dict.fromkeys((*_CODE_COLUMNS, "site_codes"), str),
}


def event_rows(history: History) -> Iterator[Sequence[Cell]]:
    for event in history:
        yield (
            *(history.patient_id, event.id, event.name, event.kind, event.status, event.suspected),
            *(*event.start, *event.end, event.ongoing, event.score, event.origin),
            "; ".join(dict.fromkeys(mention.note_id for mention in event.mentions)),
            "; ".join(distinct(mention.text for mention in event.mentions)),
            *(
                "; ".join(distinct(map(_in_words, each)))
                for each in (event.reasons, event.conflicts)
            ),
            *(_codes(event, column) for column in _CODE_COLUMNS),
            "; ".join(c.code for c in event.codes if c.source == SITE != c.system),
        )


def _codes(event: Event, column: str) -> str:
    own = (code for code in event.codes if code.system == _CODE_COLUMNS[column])
    return "; ".join(code.display or "" if column == "ingredients" else code.code for code in own)


def _in_words(reason: Reason) -> str:
    words = f'"{reason.text}"' if reason.text else ""
    anchor = f"({reason.anchor})" if reason.anchor else ""
    return " ".join(filter(None, (f"{reason.side}:", words, anchor)))
