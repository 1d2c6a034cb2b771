"""Anafora XML with THYME's temporal schema."""

import glob
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..reasoning.link import Mention
from ..reasoning.schemes import DEFAULT_SCHEME, I2B2, THYME
from .builder import NoteBuilder
from .files import parse_xml, read_text
from .note import AnnotatedNote
from .offsets import annotated_text, enclosing, fits_words, parse_mention, refuse_shift
from .writing import attribute, first_valid, found_status, require_writable, stated_links, time_type

ROOT = "data"
_FILE_NAME = re.compile(
    r"(?P<note>.+)\.(?P<schema>[^.]+)\.(?P<annotator>[^.]+)\.(?P<progress>[^.]+)\.xml", re.I
)
_RELATIONS, _ENTITIES = "Temporal-Relation", "Temporal-Entity"
_START_DATE = re.compile(r'\W*meta [^\]]*start_date="(\d\d)/(\d\d)/(\d{4})"')
_LINK_TYPES = ("BEFORE", "CONTAINS", "OVERLAP", "BEGINS-ON", "ENDS-ON", "NOTED-ON")
# An attribute of ours: a discontinuous mention's parts, counted from its start, as "0,4;9,13".
_FRAGMENTS = "fragments"
_NOTE_TIMES = ("DOCTIME", "SECTIONTIME")
# The first of each is what a mention without the property is written with.
_TIME_CLASSES = ("DATE", "TIME", "DURATION", "QUANTIFIER", "PREPOSTEXP", "SET")
_EVENT_PROPERTIES = {
    "DocTimeRel": ("OVERLAP", "BEFORE", "BEFORE/OVERLAP", "AFTER"),
    "Type": ("N/A", "ASPECTUAL", "EVIDENTIAL"),
    "Degree": ("N/A", "MOST", "LITTLE"),
    "Polarity": ("POS", "NEG"),
    "ContextualModality": ("ACTUAL", "HYPOTHETICAL", "HEDGED", "GENERIC"),
    "ContextualAspect": ("N/A", "NOVEL", "INTERMITTENT"),
    "Permanence": ("UNDETERMINED", "FINITE", "PERMANENT"),
}
# THYME can't say whose an event is. A relative's is at least not actual for the patient.
_BY_STATUS = {
    "Polarity": {"negated": "NEG"},
    "ContextualModality": {"hypothetical": "HYPOTHETICAL", "family": "GENERIC"},
}


def relation_files(paths: Iterable[Path], skipped: Counter[str]) -> list[Path]:
    """Each note's Temporal-Relation file: the gold and completed one, where it has several."""
    versions: dict[Path, dict[Path, tuple[bool, bool]]] = {}
    for path in paths:
        name = _parse_name(path)
        if name["schema"] not in (_RELATIONS, _ENTITIES):
            skipped["files of a schema that is not temporal"] += 1
            continue
        ranks = versions.setdefault(path.parent / name["note"], {})
        if name["schema"] == _RELATIONS:
            ranks[path] = name["annotator"] == "gold", name["progress"] == "completed"
    chosen = []
    for ranks in versions.values():
        best = [path for path, rank in ranks.items() if rank == max(ranks.values())]
        if not best:
            skipped["notes with only Temporal-Entity annotation, which has no links"] += 1
        elif len(best) < len(ranks):
            skipped["files that a gold or completed one supersedes"] += len(ranks) - len(best)
        chosen += best
    return chosen


def _parse_name(path: Path) -> re.Match[str]:
    if name := _FILE_NAME.fullmatch(path.name):
        return name
    raise ValueError(
        f"{path} is not named as Anafora names files. "
        f"Rename it to NOTE.{_RELATIONS}.ANNOTATOR.completed.xml."
    )


def read_anafora(path: Path, texts: Path | None = None) -> AnnotatedNote:
    """Read an XML file and its note, which lies beside it or in the folder `texts`.

    A discontinuous mention becomes the span that encloses it.
    """
    note_id = _parse_name(path)["note"]
    root = parse_xml(path, read_text(path), ROOT)
    entities = root.findall("annotations/entity")
    fragments = [_fragments(path, _field(entity, "span")) for entity in entities]
    mentions = [enclosing(parts) for parts in fragments]
    saved = read_text(_text_file(path, note_id, texts))
    text, fits = annotated_text(saved, lambda text: [fits_words(text, m) for m in mentions])
    refuse_shift(path, mentions, fits)

    builder = NoteBuilder(note_id, text, THYME)
    for entity, mention, parts in zip(entities, mentions, fragments, strict=True):
        key, kind, row = _field(entity, "id"), _field(entity, "type"), _properties(entity)
        if len(parts) > 1:
            row[_FRAGMENTS] = _format_span(parts, -mention[0])
        if kind == "EVENT":
            builder.add_event(key, mention, kind, row)
        elif kind == "TIMEX3" or kind in _NOTE_TIMES:
            builder.add_time(key, mention, row.get("Class") or kind, row)
        else:
            builder.skip("mentions that are no event or time")
    for relation in root.iterfind("annotations/relation"):
        kind, row = _field(relation, "type"), _properties(relation)
        if kind == "TLINK":
            label = row.get("Type", "").upper().removesuffix("-SUBEVENT")
            builder.add_link(row.get("Source", ""), row.get("Target", ""), label)
        else:
            builder.skip("aspectual links" if kind == "ALINK" else "links that are not temporal")
    start_date = _START_DATE.match(text)
    return builder.finish(start_date.expand(r"\3-\1-\2") if start_date else None)


def _field(element: Element, name: str) -> str:
    return element.findtext(name, "").strip()


def _properties(element: Element) -> dict[str, str]:
    return {child.tag: (child.text or "").strip() for child in element.iterfind("properties/*")}


def _fragments(path: Path, span: str) -> list[Mention]:
    parts = (part.partition(",") for part in span.split(";"))
    return [parse_mention(path, start, end) for start, _, end in parts]


def _format_span(fragments: Iterable[Mention], shift: int = 0) -> str:
    return ";".join(f"{start + shift},{end + shift}" for start, end in fragments)


def _text_file(path: Path, note_id: str, texts: Path | None) -> Path:
    names = (note_id, f"{note_id}.txt")
    candidates = [path.parent / name for name in names]
    if texts is not None:
        candidates += [file for name in names for file in texts.rglob(glob.escape(name))]
    for file in candidates:
        if file.is_file():
            return file
    raise ValueError(
        f"{path} holds no text, and there is no file named {note_id} or {note_id}.txt for it. "
        "Put the note beside it, or pass --texts with the folder of the notes."
    )


def anafora_files(note: AnnotatedNote, skipped: Counter[str]) -> dict[str, str]:
    require_writable(note, "Anafora XML", (THYME, DEFAULT_SCHEME, I2B2))
    root = Element(ROOT)
    _add_fields(SubElement(root, "info"), {"progress": "completed"})
    SubElement(root, "schema", path="./", protocol="file").text = "temporal.schema.xml"
    annotations = SubElement(root, "annotations")
    mentions = sorted({*note.events, *note.times})
    ids = {mention: f"{n}@e@{note.id}@system" for n, mention in enumerate(mentions, start=1)}
    for mention in mentions:
        kind, row = _describe(note, mention)
        span = _span(note, mention)
        fields = {"id": ids[mention], "span": span, "type": kind, "parentsType": "TemporalEntities"}
        _add_annotation(SubElement(annotations, "entity"), fields, row)
    for n, link in enumerate(stated_links(note, _LINK_TYPES, skipped), start=1):
        key = f"{n}@r@{note.id}@system"
        fields = {"id": key, "type": "TLINK", "parentsType": "TemporalRelations"}
        row = {"Source": ids[link.source], "Type": link.label, "Target": ids[link.target]}
        _add_annotation(SubElement(annotations, "relation"), fields, row)
    indent(root, "\t")
    xml = f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
    stem = f"{note.id}/{note.id}"
    return {stem: note.text, f"{stem}.{_RELATIONS}.system.completed.xml": xml}


def _span(note: AnnotatedNote, mention: Mention) -> str:
    """The scorer matches exact spans, so a discontinuous mention gets its parts back."""
    parts = re.findall(r"(\d+),(\d+)", attribute(note, mention, _FRAGMENTS))
    if not parts:
        return _format_span([mention])
    return _format_span(((int(start), int(end)) for start, end in parts), mention[0])


def _found(note: AnnotatedNote, mention: Mention, name: str) -> str:
    if name == "DocTimeRel" and mention in note.whens:
        return note.whens[mention].to_note or ""
    return found_status(note, mention, _BY_STATUS.get(name, {}))


def _describe(note: AnnotatedNote, mention: Mention) -> tuple[str, dict[str, str]]:
    if mention not in note.times:
        return "EVENT", {
            name: first_valid(valid, attribute(note, mention, name), _found(note, mention, name))
            for name, valid in _EVENT_PROPERTIES.items()
        }
    if note.times[mention] in _NOTE_TIMES:
        return note.times[mention], {}
    return "TIMEX3", {"Class": time_type(note, mention, _TIME_CLASSES)}


def _add_annotation(element: Element, fields: Mapping[str, str], row: Mapping[str, str]) -> None:
    _add_fields(element, fields)
    _add_fields(SubElement(element, "properties"), row)


def _add_fields(parent: Element, fields: Mapping[str, str]) -> None:
    for name, value in fields.items():
        SubElement(parent, name).text = value
