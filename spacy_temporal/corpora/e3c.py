"""E3C's UIMA XMI, read as plain XML: the corpus comes without its type system."""

from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from xml.etree.ElementTree import Element

from ..reasoning.schemes import E3C
from .builder import NoteBuilder
from .files import parse_xml, read_text
from .note import AnnotatedNote
from .offsets import fits_words, parse_mention, refuse_shift

ROOT = "XMI"
_CUSTOM = "{http:///webanno/custom.ecore}"
_SOFA = "{http:///uima/cas.ecore}Sofa"
_ID = "{http://www.omg.org/XMI}id"
_EVENT, _TIME = f"{_CUSTOM}EVENT", f"{_CUSTOM}TIMEX3"
_STRUCTURE = {_ID, "sofa", "begin", "end", "TLINK", "ALINK", "timexLink"}


def read_e3c(path: Path) -> AnnotatedNote:
    root = parse_xml(path, read_text(path), ROOT)
    text = next((sofa.get("sofaString") for sofa in root.iterfind(_SOFA)), None)
    if text is None:
        raise ValueError(f"{path} has no <cas:Sofa> with the text. Restore the original file.")
    builder = NoteBuilder(path.stem, text, E3C)
    elements = [element for element in root if element.tag in (_EVENT, _TIME)]
    # UIMA counts UTF-16 units, of which a character beyond U+FFFF has two.
    units = accumulate((1 + (character > "\uffff") for character in text), initial=0)
    index_of = {unit: index for index, unit in enumerate(units)}
    in_units = (parse_mention(path, e.get("begin"), e.get("end")) for e in elements)
    outside = len(text) + 1
    mentions = [(index_of.get(a, outside), index_of.get(b, outside)) for a, b in in_units]
    refuse_shift(path, mentions, [fits_words(text, mention) for mention in mentions])
    for element, mention in zip(elements, mentions, strict=True):
        row = {name: value for name, value in element.items() if name not in _STRUCTURE}
        if element.tag == _EVENT:
            builder.add_event(element.get(_ID, ""), mention, "EVENT", row)
        else:
            builder.add_time(element.get(_ID, ""), mention, row.get("timex3Class", ""), row)
    _add_links(builder, root, elements)
    dates = (metadata.get("docTime") for metadata in root.iterfind(f"{_CUSTOM}METADATA"))
    return builder.finish(next(dates, None))


def _add_links(builder: NoteBuilder, root: Element, sources: Iterable[Element]) -> None:
    by_id = {element.get(_ID): element for element in root}
    for source in sources:
        for _ in source.get("ALINK", "").split():
            builder.skip("aspectual links")
        for key in source.get("TLINK" if source.tag == _EVENT else "timexLink", "").split():
            link = by_id[key].attrib if key in by_id else {}
            target = link.get("target", "")
            if target in by_id and by_id[target].tag not in (_EVENT, _TIME):
                builder.skip("links to a body part or another mention that is no event or time")
            else:
                builder.add_link(source.get(_ID, ""), target, link.get("role", ""))
