"""The corpus reader for `spacy train`. spaCy's own drops links and can't give gold mentions."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from spacy.language import Language
from spacy.tokens import DocBin
from spacy.training import Example
from spacy.util import registry

from ..pipeline.document_time import get_document_time, set_document_time
from ..pipeline.mentions import EVENTS, TIMES, SpanNames, read_group, span_at


@registry.readers("spacy-temporal.Corpus.v1")
def build_corpus(
    path: Path | None, *, gold_mentions: bool = False
) -> Callable[[Language], Iterator[Example]]:
    """Read a .spacy file, or a folder of them. `gold_mentions` leaves only links to find."""
    if path is None:
        raise ValueError("The corpus has no path. Set --paths.train and --paths.dev.")
    return partial(_read_examples, path=Path(path), gold_mentions=gold_mentions)


def _read_examples(nlp: Language, *, path: Path, gold_mentions: bool) -> Iterator[Example]:
    files = sorted(path.rglob("*.spacy")) if path.is_dir() else [path]
    if not files or not files[0].is_file():
        raise ValueError(f"There is no .spacy file at {path}. Convert the corpus first.")
    for file in files:
        for reference in DocBin(store_user_data=True).from_disk(file).get_docs(nlp.vocab):
            if not reference.user_data:
                raise ValueError(
                    f"{file} has a Doc without links. Assign doc._.tlinks, even if empty, and "
                    "save with DocBin(store_user_data=True)."
                )
            doc = nlp.make_doc(reference.text)
            set_document_time(doc, get_document_time(reference))
            for key in (EVENTS, TIMES) if gold_mentions else ():
                gold = read_group(reference, key).items()
                doc.spans[key] = [s for m, g in gold if (s := span_at(doc, m, SpanNames.of(g)))]
            yield Example(doc, reference)
