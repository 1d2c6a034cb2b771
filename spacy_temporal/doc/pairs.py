"""From a Doc's mentions to the pairs to score, and from their scores to its links."""

import numpy as np
from spacy.tokens import Doc

from ..models.cross_entropy import Floats
from ..models.doc_text import text_of
from ..models.encoding import Indices, as_ranges
from ..models.note_pairs import NotePairs
from ..reasoning.link import ARITHMETIC, Link
from ..reasoning.resolver import Resolution
from ..reasoning.scheme import Scheme
from ..text.sentences import sentence_numbers
from .candidates import CandidateGenerator
from .corpus_rows import get_given_pairs
from .link_rows import read_links, write_links
from .mentions import EVENTS, TIMES, check_mention_count, read_group

# The label of a pair that has no link.
NONE = "NONE"


def choose_pairs(
    doc: Doc, annotated: Doc, candidates: CandidateGenerator, *, directed: bool = False
) -> NotePairs:
    """The pairs given on `doc`, else the candidates, among the mentions of `annotated`.

    Unless `directed`, each pair is in text order.
    """
    if EVENTS not in annotated.spans and annotated.ents:
        raise ValueError(
            'The Doc has entities, and links are found between doc.spans["events"], which is not '
            'set. Set it, or use the "temporal" component, which takes the entities.'
        )
    times = read_group(annotated, TIMES)
    spans = read_group(annotated, EVENTS) | times
    check_mention_count(len(spans))
    mentions = sorted(spans)
    given = get_given_pairs(doc)
    if given is None:
        pairs = as_ranges(candidates(annotated, [spans[mention] for mention in mentions]))
    else:
        index = {mention: number for number, mention in enumerate(mentions)}
        pairs = as_ranges([(index[a], index[b]) for a, b in given if a in index and b in index])
    if len(pairs) and not 0 <= pairs.min() <= pairs.max() < len(mentions):
        raise ValueError(
            f"The candidate generator gave an index outside the {len(mentions)} mentions. "
            "It must return pairs of indices into the mentions that it is given."
        )
    pairs = pairs[pairs[:, 0] != pairs[:, 1]]
    if not directed:
        pairs = np.sort(pairs, axis=1)
    distinct = np.unique(pairs[:, 0] * len(mentions) + pairs[:, 1], return_index=True)[1]
    return NotePairs(
        doc,
        offsets=as_ranges(mentions),
        is_time=np.array([mention in times for mention in mentions], dtype=np.int64),
        sentences=np.array(
            sentence_numbers(text_of(doc), (m[0] for m in mentions)), dtype=np.int64
        ),
        pairs=pairs[distinct],
    )


def write_answers(note: NotePairs, scheme: Scheme, labels: Indices, probabilities: Floats) -> None:
    """Replace the Doc's model links. Gold and rule links stay."""
    doc, stored = note.doc, read_links(note.doc)
    links = [link for link in stored.all_links() if link.origin not in ("model", ARITHMETIC)]
    if links:
        require_scheme(stored.scheme, scheme)
    scores = probabilities[np.arange(len(labels)), labels].tolist()
    links += [
        Link(a, b, scheme.labels[label], score)
        for (a, b), label, score in zip(note.mention_pairs(), labels.tolist(), scores, strict=True)
        if scheme.labels[label] != NONE
    ]
    spans = stored.spans | read_group(doc, EVENTS) | read_group(doc, TIMES)
    write_links(doc, scheme, Resolution(links, [], []), spans)


def require_scheme(found: Scheme, expected: Scheme) -> None:
    if found != expected:
        raise ValueError(
            f'A Doc has links of the scheme "{found.name}", and the classifier uses '
            f'"{expected.name}". Use one scheme for both.'
        )
