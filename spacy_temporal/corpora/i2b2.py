"""The XML of the i2b2 2012 temporal relations challenge."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape, unescape

from ..reasoning.link import Mention
from ..reasoning.schemes import DEFAULT_SCHEME, I2B2
from .builder import NoteBuilder
from .files import parse_xml, read_text
from .note import AnnotatedNote
from .offsets import annotated_text, parse_mention, refuse_shift
from .writing import (
    attribute,
    first_valid,
    found_status,
    require_writable,
    stated_links,
    time_type,
    time_value,
)

ROOT = "ClinicalNarrativeTemporalAnnotation"
_MERGED_LABELS = {
    "BEFORE_OVERLAP": "BEFORE",
    "ENDED_BY": "BEFORE",
    "BEGUN_BY": "AFTER",
    "SIMULTANEOUS": "OVERLAP",
    "DURING": "OVERLAP",
}
_MENTION_TAGS = {
    "EVENT": ("modality", "polarity", "type"),
    "TIMEX3": ("type", "val", "mod"),
    "SECTIME": ("type", "dvalue"),
}
# The first of each is what a mention without the attribute is written with.
_EVENT_TYPES = ("OCCURRENCE", "PROBLEM", "TEST", "TREATMENT", "CLINICAL_DEPT", "EVIDENTIAL")
_MODALITIES = ("FACTUAL", "POSSIBLE", "PROPOSED", "CONDITIONAL", "HYPOTHETICAL")
_POLARITIES = ("POS", "NEG")
# i2b2 can't say whose an event is. A relative's is at least not factual for the patient.
_MODALITY_OF = {"planned": "PROPOSED", "hypothetical": "HYPOTHETICAL", "family": "HYPOTHETICAL"}
_POLARITY_OF = {"negated": "NEG"}
_TIME_TYPES = ("DATE", "TIME", "DURATION", "FREQUENCY")
_MODS = ("NA", "APPROX", "MORE", "LESS", "START", "MIDDLE", "END")

_CDATA_OR_BARE_AMPERSAND = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)", re.DOTALL
)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def read_i2b2(path: Path) -> AnnotatedNote:
    """The text is the CDATA as it stands, with its leading newline and any literal `&apos;`."""
    # Some released files are not well-formed. Neither repair changes the text's length.
    source = _NOT_XML.sub(" ", read_text(path))
    root = parse_xml(path, _CDATA_OR_BARE_AMPERSAND.sub(lambda m: m[1] or "&amp;", source), ROOT)
    saved = root.findtext("TEXT")
    if saved is None:
        raise ValueError(f"{path} has no <TEXT> element. Restore the original file.")
    tags = [tag for name in _MENTION_TAGS for tag in root.iter(name)]
    mentions = [parse_mention(path, tag.get("start"), tag.get("end")) for tag in tags]
    located = list(zip(tags, mentions, strict=True))
    text, fits = annotated_text(saved, lambda text: [_quotes(tag, text, m) for tag, m in located])
    refuse_shift(path, mentions, fits)

    builder = NoteBuilder(path.stem, text, I2B2)
    for (tag, mention), fit in zip(located, fits, strict=True):
        if fit:
            _add_mention(builder, tag, mention)
        else:
            builder.skip("mentions that quote other text than their offsets cover")
    for tag in root.iter("TLINK"):
        label = tag.get("type", "").strip().upper()
        source, target = (tag.get(end, "").upper() for end in ("fromID", "toID"))
        builder.add_link(source, target, _MERGED_LABELS.get(label, label))
    discharge = builder.mentions.get("DISCHARGE")
    return builder.finish(discharge and attribute(builder.note, discharge, "dvalue"))


def _quotes(tag: Element, text: str, mention: Mention) -> bool:
    def words(quote: str) -> list[str]:
        return unescape(quote, {"&apos;": "'", "&quot;": '"'}).split()

    quote, covered = tag.get("text", ""), text[slice(*mention)]
    return not quote or words(quote) == words(covered)


def _add_mention(builder: NoteBuilder, tag: Element, mention: Mention) -> None:
    key = tag.get("id", "").upper()
    row = {name: tag.get(name, "").strip().upper() for name in _MENTION_TAGS[tag.tag]}
    if tag.tag == "EVENT":
        builder.add_event(key, mention, row["type"] or "EVENT", row)
    elif tag.tag == "TIMEX3":
        builder.add_time(key, mention, row["type"], row)
    else:
        if mention not in builder.note.times:
            builder.add_time(key, mention, "DATE", {"val": row["dvalue"]})
        if mention in builder.note.times:
            section = {"sectime": row["type"], "dvalue": row["dvalue"]}
            builder.note.attributes.setdefault(mention, {}).update(section)
            # Links name a section's time by its id, or as "Admission" or "Discharge".
            builder.mentions.update({name: mention for name in (key, row["type"]) if name})


def i2b2_files(note: AnnotatedNote, skipped: Counter[str]) -> dict[str, str]:
    require_writable(note, "i2b2 XML", (I2B2, DEFAULT_SCHEME))
    text, replaced = _NOT_XML.subn(" ", note.text)
    if replaced:
        skipped["control characters that XML forbids, written as spaces"] += replaced
    # A parser would drop a CR inside the CDATA, and so shift the offsets.
    cdata = text.replace("]]>", "]]]]><![CDATA[>").replace("\r", "]]>&#13;<![CDATA[")
    lines = [
        '<?xml version="1.0" encoding="UTF-8" ?>',
        f"<{ROOT}>",
        f"<TEXT><![CDATA[{cdata}]]></TEXT>",
        "<TAGS>",
        *_tags(note, text, skipped),
        "</TAGS>",
        f"</{ROOT}>",
    ]
    return {f"{note.id}.xml": "\n".join(lines) + "\n"}


def _tags(note: AnnotatedNote, text: str, skipped: Counter[str]) -> Iterator[str]:
    def located(name: str, key: str, mention: Mention, **row: str) -> str:
        start, end = mention
        return _tag(name, id=key, start=str(start), end=str(end), text=text[start:end], **row)

    ids = {mention: f"E{number}" for number, mention in enumerate(sorted(note.events))}
    ids |= {mention: f"T{number}" for number, mention in enumerate(sorted(note.times))}
    for mention in sorted(note.events):
        yield located(
            "EVENT",
            ids[mention],
            mention,
            modality=first_valid(
                _MODALITIES,
                attribute(note, mention, "modality"),
                found_status(note, mention, _MODALITY_OF),
            ),
            polarity=first_valid(
                _POLARITIES,
                attribute(note, mention, "polarity"),
                found_status(note, mention, _POLARITY_OF),
            ),
            type=first_valid(_EVENT_TYPES, note.events[mention]),
        )
    for mention in sorted(note.times):
        kind, value = time_type(note, mention, _TIME_TYPES), time_value(note, mention)
        if kind == "FREQUENCY" and value.startswith("P"):
            value = f"R{value}"
        mod = first_valid(_MODS, attribute(note, mention, "mod"))
        yield located("TIMEX3", ids[mention], mention, type=kind, val=value, mod=mod)
    for number, link in enumerate(stated_links(note, I2B2.labels, skipped)):
        yield _tag(
            "TLINK",
            id=f"TL{number}",
            fromID=ids[link.source],
            fromText=text[slice(*link.source)],
            toID=ids[link.target],
            toText=text[slice(*link.target)],
            type=link.label,
        )
    sections = [mention for mention in sorted(note.times) if attribute(note, mention, "sectime")]
    for number, mention in enumerate(sections):
        kind, value = attribute(note, mention, "sectime"), attribute(note, mention, "dvalue")
        yield located("SECTIME", f"S{number}", mention, type=kind, dvalue=value)


def _tag(name: str, **row: str) -> str:
    """The official scorer reads tags with patterns: one a line, attributes in a fixed order."""
    values = (escape(re.sub(r"\s", " ", value), {'"': "&quot;"}) for value in row.values())
    pairs = (f'{key}="{value}"' for key, value in zip(row, values, strict=True))
    return f"<{name} {' '.join(pairs)} />"
