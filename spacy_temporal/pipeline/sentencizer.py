"""The `temporal_sentences` component."""

from spacy.language import Language
from spacy.tokens import Doc

from ..sentences import sentence_numbers


@Language.component("temporal_sentences", assigns=["token.is_sent_start", "doc.sents"])
def set_sentences(doc: Doc) -> Doc:
    """Give a Doc that has no sentences those that the models see."""
    if not doc.has_annotation("SENT_START"):
        previous = None
        numbers = sentence_numbers(doc.text, (token.idx for token in doc))
        for token, number in zip(doc, numbers, strict=True):
            token.is_sent_start = number != previous
            previous = number
    return doc
