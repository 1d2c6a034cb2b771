"""TimeBank-Dense: mentions from TimeML files, links from the dense table."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from ..reasoning.link import Mention
from ..reasoning.schemes import TBDENSE
from .builder import NoteBuilder
from .files import parse_xml, read_lines, read_text
from .note import AnnotatedNote

ROOT = "TimeML"
TABLE = "alldocs.t3.merged"
_LABELS = {
    "b": "BEFORE",
    "a": "AFTER",
    "i": "INCLUDES",
    "ii": "IS_INCLUDED",
    "s": "SIMULTANEOUS",
    "v": "VAGUE",
}


def read_timeml(path: Path) -> AnnotatedNote:
    """The file's own TLINKs are not read: they disagree with the table that papers score on."""
    root = parse_xml(path, read_text(path), ROOT)
    body = root.find("TEXT")
    if body is None:
        raise ValueError(f"{path} has no <TEXT> element. Restore the original file.")
    builder = NoteBuilder(path.stem, "".join(body.itertext()), TBDENSE)
    instances = {element.get("eventID"): element for element in root.iter("MAKEINSTANCE")}
    for element, mention in _inline_mentions(body):
        if element.tag == "EVENT":
            key = element.get("eid", "")
            instance = instances.get(key, element)
            row = {name: instance.get(name, "") for name in ("tense", "aspect", "polarity", "pos")}
            builder.add_event(key, mention, "EVENT", {"class": element.get("class", ""), **row})
        elif element.tag == "TIMEX3":
            row = {name: element.get(name, "") for name in ("type", "value")}
            builder.add_time(element.get("tid", ""), mention, row["type"], row)
    creation = next((time.attrib for time in root.iterfind("DCT/TIMEX3")), {})
    for source, target, label in _table_rows(path):
        if creation.get("tid", "t0") in (source, target):
            builder.skip("links to the creation time, which is outside the text")
        else:
            builder.add_link(source, target, label)
    return builder.finish(creation.get("value"))


def _inline_mentions(body: Element) -> Iterator[tuple[Element, Mention]]:
    pending = [(body, 0)]
    while pending:
        parent, start = pending.pop()
        start += len(parent.text or "")
        for child in parent:
            end = start + sum(map(len, child.itertext()))
            yield child, (start, end)
            pending.append((child, start))
            start = end + len(child.tail or "")


def _table_rows(path: Path) -> list[tuple[str, str, str]]:
    folders = (*path.absolute().parents, *path.resolve().parents)
    table = next((folder / TABLE for folder in folders if (folder / TABLE).is_file()), None)
    if table is None:
        raise ValueError(
            f"{path} takes its links from TimeBank-Dense's table, {TABLE}, which is missing. "
            "Put the table in that file's folder or in one above it."
        )
    rows = []
    for place, line in read_lines(table):
        cells = line.split()
        if len(cells) != 4 or cells[3] not in _LABELS:
            raise ValueError(
                f"{place} is not a document, two ids and one of {', '.join(_LABELS)}. Correct it."
            )
        if cells[0] == path.stem:
            rows.append((cells[1], cells[2], _LABELS[cells[3]]))
    if not rows:
        raise ValueError(
            f"{table} has no rows for {path.stem}. Restore that file's name, or leave it out."
        )
    return rows
