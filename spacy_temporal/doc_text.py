from weakref import WeakKeyDictionary

from spacy.tokens import Doc

_texts: WeakKeyDictionary[Doc, str] = WeakKeyDictionary()


def text_of(doc: Doc) -> str:
    """`doc.text`, which spaCy joins from the tokens each time that it is read."""
    if doc not in _texts:
        _texts[doc] = doc.text
    return _texts[doc]
