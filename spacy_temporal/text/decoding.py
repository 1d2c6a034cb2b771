"""From bytes to text, for every reader."""

import re

from charset_normalizer import CharsetMatch, from_bytes

NARROW = ["utf_8", "cp1252"]
ENCODINGS = [*NARROW, "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
WAY_OUT = "Save it as plain text, in UTF-8."
_UTF8_CHARACTER = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2[\x80-\xbf]{2}")


def best_match(content: bytes, encodings: list[str] = ENCODINGS) -> CharsetMatch | None:
    # Notes are full of symbols, which the library would count against the right encoding.
    matches = from_bytes(content, cp_isolation=encodings, threshold=1.0)
    # Valid UTF-8 is no accident, unless its zeros show it to be a wide encoding.
    is_narrow = b"\0" not in content.rstrip(b"\0\r\n")
    return next((m for m in matches if is_narrow and m.encoding == "utf_8"), matches.best())


def decode(content: bytes, name: str, encodings: list[str] = ENCODINGS) -> CharsetMatch:
    """Its `str` is the text, without a byte order mark."""
    match = best_match(content, encodings)
    # Damaged UTF-8 decodes as Windows-1252 too, into the wrong characters.
    if match is None or (match.encoding == "cp1252" and _UTF8_CHARACTER.search(content)):
        raise ValueError(
            f"{name} is binary, or is not wholly in UTF-8, UTF-16 or Windows-1252. {WAY_OUT}"
        )
    return match
