"""What the history's reader is shown of a note: its items, and the pairs that it is to score.

The items are the mentions, then the phrases that may date them, then the anchors.
"""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..episodes.anchors import ANCHORS, find_anchors
from ..episodes.phrases import Form, NotePhrases
from ..history.event import MEDICATION, PROBLEM, PROCEDURE
from ..history.names import Name, known_concept, read_name, trigrams
from ..history.reading import NEAR_MENTIONS, QUESTIONS, RELATIONS, STATUSES, Target
from ..reasoning.link import Mention
from ..text.layout import layout_of
from ..times.period import Period, period_of
from ..times.timex import ADMISSION, DISCHARGE
from .doc_text import text_of
from .encoding import Indices, as_ranges
from .mention_finder import PLACE_SIZES, place_features, shape_of

PHRASES_BEFORE, PHRASES_AFTER = 9, 6
_NAMESAKES, _PAIRS_AT_ONCE = 8, 16384
_CONTEXT = 12  # characters on each side of an item
_STEPS = np.array([1, 2, 3, 5, 9, 17, 33])
_CHARACTERS = np.array([2, 4, 8, 16, 32, 64, 128, 256, 512])
_DAYS = np.array([-730, -180, -30, -7, -1, 0, 1, 2, 30])
_SIDES = {None: 0, "left": 1, "right": 2}
_LEXICON_KINDS = (MEDICATION, PROBLEM, PROCEDURE)
_RELATIVE = (
    Form.YEARLESS,
    Form.WEEKDAY,
    Form.FROM_NOTE,
    Form.STEP,
    Form.START_OF_COUNT,
    Form.LENGTH,
    Form.CLOCK,
)

# What an item is; whether it is a guess, or how it is written; the rules' status, or how far its
# day is from the note's; its lexicon, or its place in the stay.
ITEM_SIZES = (*PLACE_SIZES, 1 + len(Form) + len(ANCHORS), 8, 1 + len(STATUSES) + len(_DAYS) + 2, 10)
_SIGNED = 2 * len(_STEPS) + 2
LINK_SIZES = (_SIGNED, _SIGNED, _SIGNED, _SIGNED, 2 * len(_CHARACTERS) + 2, 2)
PAIR_SIZES = (len(_STEPS) + 1, len(_STEPS) + 1, len(_CHARACTERS) + 1, 2, 3, 5, 3, 2, 5, 3)
ANSWERS = sum(map(len, QUESTIONS.values()))
# A link's columns are the relations, and one for "this phrase counts from that".
BASE = len(RELATIONS)


class NoteItems(NamedTuple):
    """A row of `links` or `pairs` is two items, and then the features of the two together."""

    doc: Doc
    times: NotePhrases
    mentions: Sequence[Mention]
    ranges: Indices
    marks: Indices
    order: Indices
    links: Indices
    pairs: Indices
    # The same number for the mentions of one name, or of names that the lexicon joins.
    namesakes: Indices

    @property
    def rows(self) -> int:
        """The head's numbers come as one column: each mention's answers, the links, the pairs."""
        return sum(self.sizes) if self.mentions else 0

    @property
    def sizes(self) -> tuple[int, int, int]:
        return len(self.mentions) * ANSWERS, len(self.links) * (BASE + 1), len(self.pairs)

    @property
    def features(self) -> tuple[Indices, ...]:
        return self.marks, self.order, self.links, self.pairs, self.namesakes

    def target(self, item: int) -> Target:
        index = item - len(self.mentions)
        return (
            index if index < len(self.times.phrases) else ANCHORS[index - len(self.times.phrases)]
        )

    def item(self, target: Target) -> int:
        index = (
            target if isinstance(target, int) else len(self.times.phrases) + ANCHORS.index(target)
        )
        return len(self.mentions) + index


def note_items(
    doc: Doc,
    times: NotePhrases,
    mentions: Sequence[Mention],
    statuses: Iterable[str | None],
    only: Container[Mention] | None = None,
) -> NoteItems:
    """`statuses` are what the cue words say. With `only`, just those mentions' links are scored."""
    text = text_of(doc)
    layout = layout_of(text)
    spans = as_ranges([*mentions, *((phrase.start, phrase.end) for phrase in times.phrases)])
    places = [layout.place(start) for start in spans[:, 0].tolist()]
    words = [text[start:end] for start, end in mentions]
    known = list(map(_known_name, words))
    names = [name for _, name in known]
    written = zip(words, statuses, known, strict=True)
    own = [
        *(_mention_features(text, status, kind) for text, status, (kind, _) in written),
        *_time_features(times),
    ]
    placed = np.pad(
        place_features(places, np.arange(len(spans)), spans), ((0, len(ANCHORS)), (0, 0))
    )
    marks = np.column_stack([placed, own])
    before = np.stack([spans[:, 0] - _CONTEXT, spans[:, 0]], axis=1)
    after = np.stack([spans[:, 1], spans[:, 1] + _CONTEXT], axis=1)
    headings, openings = (as_ranges([place[field] for place in places]) for field in (4, 5))
    ranges = np.concatenate([spans, before, after, headings, openings])
    lines = as_ranges([(place.line, place.sentence) for place in places])
    links = _links(spans, lines, headings[:, 0], len(mentions), times)
    pairs = _pairs(spans[: len(mentions)], lines[:, 1], names if only is None else [])
    if only is not None:
        links = links[np.isin(links[:, 0], [i for i, m in enumerate(mentions) if m in only])]
    namesakes = _numbered(name.concept or name.key for name in names)
    order = np.argsort(spans[:, 0], kind="stable")
    return NoteItems(doc, times, mentions, ranges, marks, order, links, pairs, namesakes)


def _known_name(words: str) -> tuple[int, Name]:
    """The first lexicon that knows the words, by its number from 1, and their name there."""
    for number, kind in enumerate(_LEXICON_KINDS, start=1):
        if known_concept(words, kind):
            return number, read_name(words, kind)
    return 0, read_name(words, PROBLEM)


def _mention_features(words: str, status: str | None, lexicon: int) -> tuple[int, int, int, int]:
    return 0, shape_of(words), 1 + STATUSES.index(status) if status else 0, lexicon


def _time_features(times: NotePhrases) -> list[tuple[int, int, int, int]]:
    anchors, today = find_anchors(times), times.note.today
    admitted, discharged = (
        anchors[name].period if name in anchors else Period() for name in (ADMISSION, DISCHARGE)
    )

    def dated(period: Period) -> tuple[int, int]:
        if not (today and period.latest):
            return 1 + len(STATUSES), 4
        distance = int(np.searchsorted(_DAYS, (period.latest - today).days, side="right"))
        in_stay = 5 if period == admitted else 6 if period == discharged else 7
        in_stay = 8 if period.precedes(admitted) else in_stay if admitted.day else 9
        return 2 + len(STATUSES) + distance, in_stay

    return [
        *((1 + p.form, 5 + p.is_guess, *dated(period_of(p.timex))) for p in times.phrases),
        *(
            (1 + len(Form) + n, 7, *dated(anchors[name].period if name in anchors else Period()))
            for n, name in enumerate(ANCHORS)
        ),
    ]


def _signed(values: Indices, steps: Indices) -> Indices:
    """From 1, because 0 is for an anchor, which stands nowhere."""
    buckets: Indices = (
        1 + len(steps) + np.sign(values) * np.searchsorted(steps, abs(values), "right")
    )
    return buckets


def _links(
    spans: Indices, lines: Indices, headings: Indices, count: int, times: NotePhrases
) -> Indices:
    """Each mention and relative phrase with the phrases around it and with every anchor."""
    relative = [count + i for i, phrase in enumerate(times.phrases) if phrase.form in _RELATIVE]
    sources = np.array([*range(count), *relative], dtype=np.int64)
    # Where each item stands among the places of phrases, and among the mentions.
    places = np.unique(spans[count:, 0])
    ranks = np.searchsorted(places, spans[:, 0]), np.searchsorted(spans[:count, 0], spans[:, 0])
    first = np.searchsorted(spans[count:, 0], spans[sources, 0])
    targets = first[:, None] + np.arange(-PHRASES_BEFORE, PHRASES_AFTER)
    exists = (targets >= 0) & (targets < len(times.phrases))
    a, b = np.broadcast_to(sources[:, None], targets.shape)[exists], targets[exists] + count
    is_apart = (a < count) | (spans[a, 0] != spans[b, 0])
    a, b = a[is_apart], b[is_apart]
    is_later = spans[b, 0] >= spans[a, 0]
    gap = np.where(
        is_later, (spans[b, 0] - spans[a, 1]).clip(0), (spans[b, 1] - spans[a, 0]).clip(max=0)
    )
    near = [
        a,
        b,
        _signed(ranks[0][b] - ranks[0][a] + (is_later & (a < count)), _STEPS),
        _signed(ranks[1][b] - ranks[1][a] - (~is_later & (a < count)), _STEPS),
        *(_signed(lines[b, field] - lines[a, field], _STEPS) for field in (0, 1)),
        _signed(gap, _CHARACTERS),
        headings[a] == headings[b],
    ]
    far = np.zeros((len(sources) * len(ANCHORS), len(near)), dtype=np.int64)
    far[:, 0] = np.repeat(sources, len(ANCHORS))
    far[:, 1] = np.tile(len(spans) + np.arange(len(ANCHORS)), len(sources))
    links = np.concatenate([np.stack(near, axis=1), far])
    ordered: Indices = links[np.argsort(links[:, 0], kind="stable")]
    return ordered


def _numbered(values: Iterable[object]) -> Indices:
    """The same number for equal values, and 0 for None."""
    numbers: dict[object, int] = {None: 0}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], dtype=np.int64)


def _pairs(spans: Indices, sentences: Indices, names: Sequence[Name]) -> Indices:
    """Each mention with those shortly before it, and with its last namesakes however far."""
    keys, concepts = (
        _numbered(name.key for name in names),
        _numbered(name.concept for name in names),
    )
    earlier = np.arange(len(names))[:, None] - np.arange(1, NEAR_MENTIONS + 1)
    b, a = np.nonzero(earlier >= 0)[0], earlier[earlier >= 0]
    namesakes: dict[object, list[int]] = {}
    far = []
    for index, name in enumerate(names):
        others = namesakes.setdefault(name.concept or name.key, [])
        far += [(other, index) for other in others[-_NAMESAKES:] if index - other > NEAR_MENTIONS]
        others.append(index)
    a, b = np.concatenate([np.stack([a, b], axis=1), as_ranges(far)]).T
    sides = np.array([_SIDES[name.side] for name in names], dtype=np.int64)
    spelled = _numbered(
        [*(n.initials if len(n.initials) > 1 else None for n in names), *(n.key for n in names)]
    )
    initials, whole = spelled[: len(names)], spelled[len(names) :]
    stem_sets, letter_sets = [name.stems for name in names], [trigrams(name.key) for name in names]

    def features(a: Indices, b: Indices) -> Indices:
        stems = _shared(stem_sets, a, b)
        letters = _shared(letter_sets, a, b)
        columns = [
            a,
            b,
            np.searchsorted(_STEPS, b - a - 1, "right"),
            np.searchsorted(_STEPS, sentences[b] - sentences[a], "right"),
            np.searchsorted(_CHARACTERS, spans[b, 0] - spans[a, 1], "right"),
            keys[a] == keys[b],
            np.where(concepts[a] * concepts[b] == 0, 0, 1 + (concepts[a] == concepts[b])),
            np.ceil(4 * stems[0]),
            np.ceil(stems[1]) + (stems[1] == 1),
            (initials[a] == whole[b]) | (initials[b] == whole[a]),
            np.round(4 * letters[1]),
            np.where(sides[a] * sides[b] == 0, 0, 1 + (sides[a] == sides[b])),
        ]
        return np.stack(columns, axis=1, dtype=np.int32, casting="unsafe")

    # In stretches, since a pair's mentions are near each other and a long note has many.
    stretches = (slice(i, i + _PAIRS_AT_ONCE) for i in range(0, max(len(a), 1), _PAIRS_AT_ONCE))
    return np.concatenate([features(a[rows], b[rows]) for rows in stretches])


def _shared(
    sets: Sequence[frozenset[str]], a: Indices, b: Indices
) -> tuple[np.ndarray, np.ndarray]:
    """What each pair of sets has in common, as a share of the larger and of the smaller."""
    distinct, numbers = np.unique(np.concatenate([a, b]), return_inverse=True)
    involved, (first, second) = [sets[i] for i in distinct.tolist()], numbers.reshape(2, -1)
    # As bits: a matrix product would leave BLAS's threads spinning on the encoder's core.
    bits = {part: 1 << place for place, part in enumerate(frozenset().union(*involved))}
    masks = np.array([sum(map(bits.__getitem__, each)) for each in involved], dtype=object)
    common = np.fromiter(map(int.bit_count, masks[first] & masks[second]), float, len(first))
    least = np.maximum(list(map(len, involved)), 1)
    ours, theirs = least[first], least[second]
    return common / np.maximum(ours, theirs), common / np.minimum(ours, theirs)
