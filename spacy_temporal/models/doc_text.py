"""A Doc's text, as it was written and as the components read it."""

from collections.abc import Mapping
from typing import Any
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

_STAND_IN = "temporal_stand_in"
# spaCy joins `doc.text` from the tokens each time that it is read.
_texts: WeakKeyDictionary[Doc, tuple[str, str]] = WeakKeyDictionary()


def written_text(doc: Doc) -> str:
    return _both(doc)[0]


def text_of(doc: Doc) -> str:
    """With a site's boilerplate blanked and its headings respelled. Offsets are the same."""
    return _both(doc)[1]


def set_stand_ins(doc: Doc, stand_ins: Mapping[tuple[int, int], str]) -> None:
    rows: dict[Any, Any] = doc.user_data
    for key in _keys(doc):
        del rows[key]
    rows.update({("._.", _STAND_IN, *place): words for place, words in stand_ins.items()})
    _texts.pop(doc, None)


def _keys(doc: Doc) -> list[Any]:
    rows: dict[Any, Any] = doc.user_data
    return sorted(key for key in rows if isinstance(key, tuple) and key[1:2] == (_STAND_IN,))


def _both(doc: Doc) -> tuple[str, str]:
    if doc not in _texts:
        text, pieces, done = doc.text, [], 0
        for key in _keys(doc):
            if done <= key[2] and key[3] <= len(text):
                pieces += [text[done : key[2]], doc.user_data[key]]
                done = key[3]
        _texts[doc] = text, "".join([*pieces, text[done:]])
    return _texts[doc]
