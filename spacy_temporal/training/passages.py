"""Batches of passages rather than of notes, so that a small corpus gives more updates."""

import random
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import minibatch, registry

from ..doc.corpus_rows import Pair, get_given_pairs, set_given_pairs
from ..doc.mentions import EVENTS, TIMES, SpanNames, read_group, span_at
from ..models.doc_text import text_of
from ..text.sentences import sentence_starts


@dataclass(frozen=True)
class PassageBatcher:
    size: int
    sentences: int

    def __call__(self, examples: Iterable[Example]) -> Iterator[list[Example]]:
        passages = [passage for example in examples for passage in self._passages(example)]
        random.shuffle(passages)
        yield from minibatch(passages, self.size)

    def _passages(self, example: Example) -> Iterator[Example]:
        pairs = get_given_pairs(example.predicted)
        if pairs is None:
            raise ValueError(
                "PassageBatcher cuts notes around their gold pairs. "
                "Set gold_pairs = true in [corpora.train]."
            )
        text = text_of(example.reference)
        breaks = [*sentence_starts(text), len(text)]
        groups: defaultdict[int, list[Pair]] = defaultdict(list)
        for pair in pairs:
            sentence = bisect_right(breaks, min(pair)[0]) - 1
            groups[sentence - sentence % self.sentences].append(pair)
        token_starts = [token.idx for token in example.reference]
        for first, own in groups.items():
            last_char = max(end for pair in own for _, end in pair) - 1
            start = bisect_right(token_starts, breaks[first]) - 1
            end = bisect_left(token_starts, breaks[bisect_right(breaks, last_char)])
            yield _asking_for(example.reference[start:end], own)


def _asking_for(passage: Span, pairs: list[Pair]) -> Example:
    reference, shift = _cut(passage), passage.start_char
    doc = reference.copy()
    set_given_pairs(
        doc, (((a - shift, b - shift), (c - shift, d - shift)) for (a, b), (c, d) in pairs)
    )
    return Example(doc, reference)


def _cut(passage: Span) -> Doc:
    """`Span.as_doc` keeps the links, and leaves the span groups behind."""
    doc, shift = passage.as_doc(copy_user_data=True), passage.start_char
    for key in (EVENTS, TIMES):
        doc.spans[key] = [
            moved
            for (start, end), span in read_group(passage.doc, key).items()
            if (moved := span_at(doc, (start - shift, end - shift), SpanNames.of(span)))
        ]
    return doc


@registry.batchers("spacy-temporal.PassageBatcher.v1")
def build_passage_batcher(size: int, *, sentences: int) -> PassageBatcher:
    """Batch `size` passages, drawn from all the notes.

    A passage asks for the gold pairs that start in its first `sentences` sentences, and runs on
    to where they end. So each pair is asked for once an epoch.
    """
    if min(size, sentences) < 1:
        raise ValueError(f"size is {size} and sentences is {sentences}. Both must be at least 1.")
    return PassageBatcher(size, sentences)
