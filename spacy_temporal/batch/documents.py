"""A note's plain text, from the markup and the escapes that exports leave in it."""

import io
import re
import unicodedata
from typing import Any

from .extras import require
from .notes import MOST_CHARACTERS, too_long, whole_characters

# Markup can be many times as long as the words in it.
LONGEST_SOURCE = 8 * MOST_CHARACTERS
WORD_SIGNATURE = b"PK\x03\x04"
_EXTRA = "documents"
_HTML = re.compile(
    r"\A\s*<(?:!doctype html|html|body)\b|</(?:p|div|span|li|td|h\d|b|strong)>", re.I
)
_LINE_END = re.compile(
    r"(?:\r|_x000D_)*\n|\r|_x000D_(?:_x000A_)?|_x000A_|(?:\\\.br\\|<br ?/?>)\n?", re.I
)
_ESCAPED_LINE_END = re.compile(r"(?:\\r)*\\n|\\r")


def as_note_text(text: str, name: str) -> str:
    """The text that offsets count in: plain, composed, and with each line end as one "\\n"."""
    if len(text) > LONGEST_SOURCE:
        raise too_long(name, f"{len(text):,} characters")
    if text.lstrip().startswith("{\\rtf"):
        text = _from_rtf(text, name)
    elif _HTML.search(text):
        text = _from_html(text, name)
    # Beside real line ends, a backslash is more likely part of a file's path.
    elif "\n" not in text.strip() and "\r" not in text.strip():
        text = _ESCAPED_LINE_END.sub("\n", text)
    text = unicodedata.normalize("NFC", _LINE_END.sub("\n", text).replace("\0", " "))
    if len(text) > MOST_CHARACTERS:
        raise too_long(name, f"{len(text):,} characters")
    return whole_characters(text)


def _from_rtf(source: str, name: str) -> str:
    require("striprtf", _EXTRA, f"{name} is RTF, and reading it")
    from striprtf.striprtf import rtf_to_text

    return str(rtf_to_text(source, errors="replace"))


def _from_html(source: str, name: str) -> str:
    require("inscriptis", _EXTRA, f"{name} is HTML, and reading it")
    from inscriptis import get_text
    from inscriptis.css_profiles import CSS_PROFILES
    from inscriptis.model.config import ParserConfig

    return str(get_text(source, ParserConfig(css=CSS_PROFILES["strict"]))).strip("\n")


def from_word(content: bytes, name: str) -> str:
    """The body's paragraphs and tables, in their order."""
    require("docx", _EXTRA, f"{name} seems to be a Word file, and reading it", "python-docx")
    from docx import Document
    from docx.oxml.ns import qn

    try:
        body = Document(io.BytesIO(content)).element.body
    # The library has its own exceptions for each kind of damage.
    except Exception:
        raise ValueError(f"{name} is a ZIP or Office file, but no sound Word document.") from None

    def line(block: Any) -> str:
        if block.tag == qn("w:p"):
            # By runs, since a paragraph's own text leaves out tracked insertions and form fields.
            return "".join(run.text for run in block.iter(qn("w:r")))
        separator = {qn("w:tr"): "\t", qn("w:tc"): " "}.get(block.tag, "\n")
        return separator.join(line(part) for part in block if part.tag in holders)

    holders = {qn(f"w:{tag}") for tag in ("p", "tbl", "tr", "tc", "sdt", "sdtContent")}
    return line(body)
