"""The `timegraph_resolver` component."""

from spacy.tokens import Doc

from ..doc.document_time import get_document_time
from ..doc.link_rows import read_links, write_links
from ..doc.mentions import TIMES, read_group
from ..doc.timex import timexes_of
from ..reasoning.arithmetic import arithmetic_links
from ..reasoning.link import ARITHMETIC
from ..reasoning.resolver import ORDERS, rank_links, resolve
from ..times import positions


class TimeGraphResolver:
    """Rewrite `doc._.tlinks`, from whatever source, so that they hold no contradiction."""

    def __init__(self, *, order: str, keep_entailed: bool, arithmetic: bool, seed: int) -> None:
        if order not in ORDERS:
            raise ValueError(f'"{order}" is not a resolver order. Use one of: {", ".join(ORDERS)}.')
        self.order = order
        self.keep_entailed = keep_entailed
        self.arithmetic = arithmetic
        self.seed = seed

    def __call__(self, doc: Doc) -> Doc:
        stored, times = read_links(doc), read_group(doc, TIMES)
        links = [link for link in stored.all_links() if link.origin != ARITHMETIC]
        if self.arithmetic:
            note_date = get_document_time(doc)
            placed = {m: positions(timex, note_date) for m, timex in timexes_of(times).items()}
            links += arithmetic_links(placed, stored.scheme)
        ranked = rank_links(links, self.order, times=times, seed=self.seed)
        resolution = resolve(stored.scheme, ranked, keep_entailed=self.keep_entailed)
        resolution.kept.sort()
        write_links(doc, stored.scheme, resolution, stored.spans | times)
        return doc
