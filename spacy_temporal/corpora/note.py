"""An annotated note, whatever format it came in."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise

from spacy.language import Language
from spacy.tokens import Doc

from ..doc import corpus_rows
from ..doc.document_time import get_document_time, set_document_time
from ..doc.link_rows import read_links, write_links
from ..doc.mentions import EVENTS, TIMES, read_group
from ..doc.timex import get_timex, write_timexes
from ..doc.when import Grounds, When, get_when, write_whens
from ..reasoning.link import Link, Mention
from ..reasoning.resolver import Resolution
from ..reasoning.scheme import Scheme
from ..reasoning.schemes import DEFAULT_SCHEME
from ..times import Timex


@dataclass(frozen=True)
class AnnotatedNote:
    """`events` and `times` give each mention's label, and `skipped` counts reasons."""

    id: str
    text: str
    events: dict[Mention, str]
    times: dict[Mention, str]
    links: list[Link]
    scheme: Scheme = DEFAULT_SCHEME
    attributes: dict[Mention, dict[str, str]] = field(default_factory=dict)
    document_time: date | None = None
    timexes: dict[Mention, Timex] = field(default_factory=dict)
    # What a pipeline found of the events that have no attributes.
    whens: dict[Mention, When] = field(default_factory=dict)
    skipped: Counter[str] = field(default_factory=Counter)

    @classmethod
    def from_doc(cls, doc: Doc, fallback_id: str) -> "AnnotatedNote":
        """A linked Span that is in neither group counts as an event."""
        stored = read_links(doc, {"kept"})
        times = read_group(doc, TIMES)
        events = stored.spans | read_group(doc, EVENTS)
        attributes = corpus_rows.get_attributes(doc)
        return cls(
            id=corpus_rows.get_note_id(doc) or fallback_id,
            text=doc.text,
            events={m: events[m].label_ for m in sorted(events) if m not in times},
            times={mention: span.label_ for mention, span in times.items()},
            links=list(stored.links.kept),
            scheme=stored.scheme,
            attributes=attributes,
            document_time=get_document_time(doc),
            timexes={m: timex for m, span in times.items() if (timex := get_timex(span))},
            whens={
                m: when
                for m, span in events.items()
                if m not in attributes and (when := get_when(span))
            },
        )

    def to_doc(self, nlp: Language) -> Doc:
        """Tokens are split where a mention starts or ends, since scorers compare offsets."""
        doc = _split_to_fit(nlp.make_doc(self.text), [*self.events, *self.times])
        spans = {}
        for key, labels in ((EVENTS, self.events), (TIMES, self.times)):
            for mention, label in labels.items():
                span = doc.char_span(*mention, label=label)
                if span is None or not len(span):
                    raise ValueError(
                        f"In the note {self.id}, the mention at characters {mention} covers no "
                        "word. Correct its offsets."
                    )
                spans[mention] = span
            doc.spans[key] = [spans[mention] for mention in sorted(labels)]
        write_links(doc, self.scheme, Resolution(self.links, [], []), spans)
        corpus_rows.set_note_id(doc, self.id)
        corpus_rows.set_attributes(doc, self.attributes)
        set_document_time(doc, self.document_time)
        write_timexes(doc, self.timexes)
        write_whens(doc, {mention: (when, Grounds()) for mention, when in self.whens.items()})
        return doc


def _split_to_fit(doc: Doc, mentions: list[Mention]) -> Doc:
    # Rebuilt, because the retokenizer can't turn a token's trailing space into a token.
    text = doc.text
    starts, ends = {start for start, _ in mentions}, {end for _, end in mentions}
    edges = starts | ends
    words: list[str] = []
    spaces: list[bool] = []
    for token in doc:
        end = token.idx + len(token)
        cuts = [token.idx, *(i for i in range(token.idx + 1, end) if i in edges), end]
        words += [text[start:stop] for start, stop in pairwise(cuts)]
        spaces += [False] * (len(cuts) - 2) + [bool(token.whitespace_)]
        if token.whitespace_ and (end in starts or end + 1 in ends):
            spaces[-1] = False
            words.append(" ")
            spaces.append(False)
    return doc if len(words) == len(doc) else Doc(doc.vocab, words=words, spaces=spaces)
