"""The precision of the rule links, with the events given and without a model."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import spacy
from labelled import public_notes, written_notes
from markup import LabelledNote
from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span

from spacy_temporal.cli.errors import run_script

Judge = Callable[[Span, Span], str | None]


def score(name: str, nlp: Language, cases: Iterable[tuple[Doc, Judge]]) -> None:
    """A link is judged only where the reference relates its two mentions."""
    right: Counter[str] = Counter()
    seen: Counter[str] = Counter()
    for doc, judge in cases:
        for link in nlp(doc)._.tlinks:
            if reference := judge(link.source, link.target):
                keys = ("all", "ties" if link.label == "OVERLAP" else "orders")
                seen.update(keys)
                right.update(keys if link.label == reference else ())
    print(name, *(f"{key} {right[key]}/{seen[key]}" for key in sorted(seen)))


def labelled_case(nlp: Language, note: LabelledNote) -> tuple[Doc, Judge]:
    doc, events, positions = nlp.make_doc(note.text), [], {}
    for label in note.labels:
        span = doc.char_span(label.start, label.end, alignment_mode="expand")
        if span and label.kind != "time":
            events.append(span)
            positions[span.start, span.end] = label.position
    doc.spans["events"] = events

    def judge(a: Span, b: Span) -> str | None:
        first, second = positions.get((a.start, a.end)), positions.get((b.start, b.end))
        return first.relation(second) if first and second else None

    return doc, judge


def corpus_cases(nlp: Language, path: Path) -> Iterator[tuple[Doc, Judge]]:
    for gold in DocBin(store_user_data=True).from_disk(path).get_docs(nlp.vocab):
        doc = Doc(nlp.vocab, [token.text for token in gold], [bool(t.whitespace_) for t in gold])
        for key in ("events", "times"):
            doc.spans[key] = [doc[span.start : span.end] for span in gold.spans[key]]

        def judge(a: Span, b: Span, gold: Doc = gold) -> str | None:
            return gold._.timegraph.relation(gold[a.start : a.end], gold[b.start : b.end])

        yield doc, judge


def score_rule_links(corpus: Path) -> None:
    nlp = spacy.blank("en")
    for name in ("temporal_times", "temporal_rules", "timegraph_resolver"):
        nlp.add_pipe(name)
    for split in ("train", "dev"):
        score(f"{corpus.name} {split}:", nlp, corpus_cases(nlp, corpus / f"{split}.spacy"))
        for source, notes in (("public", public_notes), ("written", written_notes)):
            score(f"{source} {split}:", nlp, (labelled_case(nlp, note) for note in notes(split)))


if __name__ == "__main__":
    run_script(score_rule_links)
