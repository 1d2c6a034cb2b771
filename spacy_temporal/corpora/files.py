"""Text and XML from corpus files, however an editor has saved them."""

import re
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

BOM = "\ufeff"
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_DECLARED_ENCODING = re.compile(rb"<\?xml[^>]*encoding=[\"']([\w.-]+)")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise ValueError(
            f"Cannot read {path}: {error.strerror}. Check that it is there and readable."
        ) from None


def marked_encoding(content: bytes) -> str:
    marked = (name for name in _WIDE_ENCODINGS if content.startswith(BOM.encode(name)))
    return next(marked, "utf-8")


def read_text(path: Path) -> str:
    """The file's characters, with its line ends and any byte order mark as they were saved."""
    content = read_bytes(path)
    encodings = [marked_encoding(content)]
    if declared := _DECLARED_ENCODING.match(content):
        encodings.append(declared[1].decode())
    for encoding in encodings:
        with suppress(UnicodeError, LookupError):
            text = content.decode(encoding)
            # UTF-16 without its mark passes for UTF-8 that is half zeros.
            if text.count("\0") * 4 <= len(text):
                return text
    raise ValueError(f"{path} is not UTF-8, nor UTF-16 with a byte order mark. Save it as UTF-8.")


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
