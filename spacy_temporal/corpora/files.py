"""Text and XML from corpus files, however an editor has saved them."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from ..text.decoding import ENCODINGS, decode

BOM = "\ufeff"
_DECLARED_ENCODING = re.compile(rb"<\?xml[^>]*encoding=[\"']([\w.-]+)")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise ValueError(
            f"Cannot read {path}: {error.strerror}. Check that it is there and readable."
        ) from None


def read_text(path: Path) -> str:
    """The file's characters, with its line ends and any byte order mark as they were saved."""
    content = read_bytes(path)
    declared = _DECLARED_ENCODING.match(content)
    encodings = ["utf_8", declared[1].decode()] if declared else ENCODINGS
    match = decode(content, str(path), encodings)
    return BOM * match.bom + str(match)


def read_lines(path: Path) -> list[tuple[str, str]]:
    """The lines that are not blank, each after its place for use in messages."""
    lines = re.split("\r\n|[\r\n]", read_text(path).removeprefix(BOM))
    return [(f"{path}, line {n}", line) for n, line in enumerate(lines, start=1) if line.strip()]


def parse_xml(path: Path, source: str, root_name: str) -> Element:
    try:
        root: Element = fromstring(source.lstrip(BOM + " \t\r\n"))
    except DefusedXmlException:
        raise ValueError(
            f"{path} declares XML entities, which are never expanded. Remove its DOCTYPE."
        ) from None
    except ParseError as error:
        line, column = error.position
        raise ValueError(
            f"{path} is not well-formed XML at line {line}, column {column}. "
            "Correct it, or restore the original file."
        ) from None
    if root.tag.rpartition("}")[2] != root_name:
        raise ValueError(f"The root element of {path} is not <{root_name}>. Check its format.")
    return root
