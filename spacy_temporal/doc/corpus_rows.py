"""What a corpus knows about a Doc beyond its mentions and links."""

from collections.abc import Iterable, Mapping

from spacy.tokens import Doc

from ..reasoning.link import Mention
from . import storage

_NOTE_ID = storage.row_key("temporal_note_id")
_GIVEN_PAIRS = storage.row_key("temporal_given_pairs")
_ATTRIBUTES = "temporal_attributes"

Pair = tuple[Mention, Mention]


def get_note_id(doc: Doc) -> str | None:
    return doc.user_data.get(_NOTE_ID)


def set_note_id(doc: Doc, note_id: str | None) -> None:
    doc.user_data[_NOTE_ID] = note_id


def get_attributes(doc: Doc) -> dict[Mention, dict[str, str]]:
    """Each mention's attributes in its corpus's own terms, such as polarity."""
    return {(start, end): dict(row) for start, end, row in storage.rows(doc, _ATTRIBUTES)}


def attributes_of(doc: Doc, mention: Mention) -> Mapping[str, str]:
    return doc.user_data.get(storage.row_key(_ATTRIBUTES, *mention), {})


def annotated_status(attributes: Mapping[str, str]) -> str | None:
    """The status that an event's attributes give it: ours, THYME's, E3C's, i2b2's or TimeML's."""
    said = {name.lower(): value.upper() for name, value in attributes.items()}
    if said.get("status") in ("OCCURRED", "PLANNED", "NEGATED", "HYPOTHETICAL", "FAMILY"):
        return said["status"].lower()
    modality = said.get("contextualmodality") or said.get("modality")
    if said.get("polarity") == "NEG":
        return "negated"
    if modality in ("HYPOTHETICAL", "GENERIC", "HYPOTHETICAL-IF", "CONDITIONAL", "POSSIBLE"):
        return "hypothetical"
    if modality == "PROPOSED" or said.get("doctimerel") == "AFTER":
        return "planned"
    return "occurred" if said.get("polarity") else None


def annotated_to_note(attributes: Mapping[str, str]) -> str | None:
    return next((v for name, v in attributes.items() if name.lower() == "doctimerel" and v), None)


def set_attributes(doc: Doc, attributes: Mapping[Mention, Mapping[str, str]]) -> None:
    storage.clear_rows(doc, _ATTRIBUTES)
    for mention, row in attributes.items():
        doc.user_data[storage.row_key(_ATTRIBUTES, *mention)] = dict(row)


def get_given_pairs(doc: Doc) -> list[Pair] | None:
    """The pairs to classify in place of the candidates: the papers' "gold pairs" setting."""
    rows = doc.user_data.get(_GIVEN_PAIRS)
    return None if rows is None else [((a, b), (c, d)) for a, b, c, d in rows]


def set_given_pairs(doc: Doc, pairs: Iterable[Pair]) -> None:
    doc.user_data[_GIVEN_PAIRS] = tuple((*source, *target) for source, target in pairs)
