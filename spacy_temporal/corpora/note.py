"""An annotated note, whatever format it came in."""

from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..pipeline.mentions import EVENTS, TIMES, mention_of, span_at
from ..pipeline.tlinks import TLink, set_tlinks
from ..reasoning.link import Link, Mention


@dataclass(frozen=True)
class AnnotatedNote:
    id: str
    text: str
    events: dict[Mention, str]
    times: dict[Mention, str]
    links: list[Link]

    def to_doc(self, nlp: Language) -> Doc:
        """Mentions grow to whole tokens; a link between two that then coincide is left out."""
        doc = nlp.make_doc(self.text)
        spans: dict[Mention, Span] = {}
        for key, labels in ((EVENTS, self.events), (TIMES, self.times)):
            for mention, label in labels.items():
                span = span_at(doc, mention, [label])
                if span is None:
                    raise ValueError(
                        f"In the note {self.id}, the mention at characters {mention} covers no "
                        "word. Correct its offsets."
                    )
                spans[mention] = span
            doc.spans[key] = list({mention_of(spans[m]): spans[m] for m in sorted(labels)}.values())
        set_tlinks(
            doc,
            [
                TLink(spans[link.source], spans[link.target], link.label, origin="gold")
                for link in self.links
                if mention_of(spans[link.source]) != mention_of(spans[link.target])
            ],
        )
        return doc
