"""The corpus reader for `spacy train`. spaCy's own drops links and can't give gold mentions."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab

from ..doc import corpus_rows
from ..doc.document_time import get_document_time, set_document_time
from ..doc.link_rows import read_links
from ..doc.mentions import EVENTS, TIMES, SpanNames, read_group, span_at


@registry.readers("spacy-temporal.Corpus.v1")
def build_corpus(
    path: Path | None, *, gold_mentions: bool = False, gold_pairs: bool = False
) -> Callable[[Language], Iterator[Example]]:
    """Read a .spacy file, or a folder of them.

    `gold_mentions` leaves only the links to find, and `gold_pairs` only their labels.
    """
    if path is None:
        raise ValueError("The corpus has no path. Set --paths.train and --paths.dev.")
    return partial(_examples, path=Path(path), gold_mentions=gold_mentions, gold_pairs=gold_pairs)


def _examples(nlp: Language, *, path: Path, **given: bool) -> Iterator[Example]:
    return (make_example(nlp, reference, **given) for reference in read_docs(path, nlp.vocab))


def read_docs(path: Path, vocab: Vocab) -> Iterator[Doc]:
    files = sorted(path.rglob("*.spacy")) if path.is_dir() else [path]
    if not files or not files[0].is_file():
        raise ValueError(f"There is no .spacy file at {path}. Convert the corpus first.")
    for file in files:
        try:
            stored = DocBin(store_user_data=True).from_disk(file)
        except (ValueError, KeyError, TypeError):
            raise ValueError(
                f"{file} is not a DocBin. Make one from the corpus with spacy-temporal convert."
            ) from None
        for doc in stored.get_docs(vocab):
            if not doc.user_data:
                raise ValueError(
                    f"{file} has a Doc without links. Assign doc._.tlinks, even if empty, and "
                    "save with DocBin(store_user_data=True)."
                )
            yield doc


def make_example(
    nlp: Language, reference: Doc, *, gold_mentions: bool = False, gold_pairs: bool = False
) -> Example:
    if gold_mentions or gold_pairs:
        doc = _with_mentions(nlp.vocab, reference)
    else:
        doc = nlp.make_doc(reference.text)
    set_document_time(doc, get_document_time(reference))
    corpus_rows.set_note_id(doc, corpus_rows.get_note_id(reference))
    if gold_pairs:
        links = read_links(reference).all_links()
        corpus_rows.set_given_pairs(doc, ((link.source, link.target) for link in links))
    return Example(doc, reference)


def _with_mentions(vocab: Vocab, reference: Doc) -> Doc:
    # On the reference's own tokens, which the gold mentions are sure to fit.
    spaces = [bool(token.whitespace_) for token in reference]
    doc = Doc(vocab, words=[token.text for token in reference], spaces=spaces)
    for key in (EVENTS, TIMES):
        gold = read_group(reference, key).items()
        doc.spans[key] = [s for m, g in gold if (s := span_at(doc, m, SpanNames.of(g)))]
    corpus_rows.set_attributes(doc, corpus_rows.get_attributes(reference))
    return doc
