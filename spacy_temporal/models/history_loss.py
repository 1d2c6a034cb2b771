"""The reader's loss: cross-entropy, and the PSL term of Zhou et al. (2021) on its links."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from spacy.util import registry
from thinc.loss import Loss
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from ..episodes.anchors import ANCHORS, find_anchors
from ..episodes.phrases import Form
from ..history.event import END, OCCURRED, PLANNED, START
from ..history.labels import LabelledMention, targets_of
from ..history.reading import POOLED, QUESTIONS, RELATIONS, STATUSES, Target
from ..times.period import OPEN, Period, period_of
from .cross_entropy import MASKED, Floats
from .history_choices import CHOICES, COLUMNS, Chances, choice_for
from .note_items import BASE, NoteItems
from .psl import conjunction, distance_to_satisfaction

# The losses are sums, so that every decision counts alike. A note has about this many of a kind.
DECISIONS = 100
_ANSWER_WEIGHT, _LINK_WEIGHT, _PAIR_WEIGHT = 0.6, 1.5, 0.7
_MINOR_WEIGHT = 0.4
_START, _END = RELATIONS.index(START), RELATIONS.index(END)
_ORDINALS = (1, 10**7)


class HistoryTargets(NamedTuple):
    """One labelled mention for each of the note's."""

    note: NoteItems
    labels: Sequence[LabelledMention]


def _answer_loss(chances: Chances, labels: Sequence[LabelledMention]) -> torch.Tensor:
    events = {each.event or index: None for index, each in enumerate(labels)}
    numbers = {event: number for number, event in enumerate(events)}
    of_event = torch.tensor([numbers[each.event or index] for index, each in enumerate(labels)])
    totals = chances.answers.new_zeros(len(events), chances.answers.shape[1])
    sizes = of_event.bincount()[:, None]
    pooled = (totals.index_add(0, of_event, chances.answers) / sizes.sqrt())[of_event]
    firsts = {each.event: index for index, each in reversed(list(enumerate(labels)))}
    told = [
        each.event and QUESTIONS["told"][firsts[each.event] < i] for i, each in enumerate(labels)
    ]
    loss = chances.answers.new_zeros(())
    for question, answers in QUESTIONS.items():
        given = told if question == "told" else [each.answers.get(question) for each in labels]
        truths = torch.tensor([answers.index(answer) if answer else MASKED for answer in given])
        logits = (pooled if question in POOLED else chances.answers)[:, COLUMNS[question]]
        losses = cross_entropy(logits, truths, ignore_index=MASKED, reduction="none")
        loss = loss + (losses / sizes[of_event, 0] if question in POOLED else losses).sum()
    return loss


def _wanted_links(truths: HistoryTargets) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The links that are right, the choices whose right answer is none, and each one's weight."""
    note, labels = truths
    rows = {(a, b): row for row, (a, b) in enumerate(note.links[:, :2].tolist())}
    is_right = np.zeros((len(note.links), BASE + 1), dtype=bool)
    is_none = np.zeros((len(note.marks), len(CHOICES)), dtype=bool)
    weights = np.zeros(is_none.shape, dtype=np.float32)
    days = {name: anchor.period for name, anchor in find_anchors(note.times).items()}

    def want(source: int, target: Target | None, column: int) -> None:
        # Two anchors of one day are equally right.
        twins = [name for name in ANCHORS if days.get(name, OPEN) == days.get(str(target))]
        found = (
            [] if target is None else [rows.get((source, note.item(t))) for t in (target, *twins)]
        )
        is_right[[row for row in found if row is not None], column] = True
        is_none[source, choice_for(column)] = False

    for index, mention in enumerate(labels):
        if mention.links is None:
            continue
        is_none[index, :-1], weights[index, :-1] = True, 1.0 if mention.event else _MINOR_WEIGHT
        for relation, time, base in mention.links:
            target = next(iter(targets_of(time, note.times)), None)
            want(index, target, RELATIONS.index(relation))
            if isinstance(target, int) and note.times.phrases[target].form not in (
                Form.DATE,
                Form.AGE,
            ):
                source = note.item(target)
                if base:
                    want(source, next(iter(targets_of(base, note.times)), None), BASE)
                is_step = note.times.phrases[target].form is Form.STEP
                is_none[source, -1] |= is_step and not base
                weights[source, -1] = 1.0
    return is_right, is_none, weights


def _link_loss(chances: Chances, truths: HistoryTargets) -> torch.Tensor:
    """A choice whose right link is not among the candidates is masked."""
    is_right, is_none, weights = map(torch.as_tensor, _wanted_links(truths))
    sources = torch.as_tensor(truths.note.links[:, 0])

    def by_choice(links: torch.Tensor, none: torch.Tensor) -> torch.Tensor:
        return none.index_add(0, sources, torch.stack([links[:, c].sum(dim=1) for c in CHOICES], 1))

    right = by_choice(chances.links * is_right, chances.no_link * is_none)
    is_answerable = by_choice(is_right.float(), is_none.float()) > 0
    return -(weights * is_answerable * (right + 1e-12).log()).sum()


def _pair_loss(chances: Chances, truths: HistoryTargets) -> torch.Tensor:
    """Minor mentions are not followed up, so only their names can show that two are one."""
    note, labels = truths
    numbers: dict[str | None, int] = {None: 0}
    events = np.array([numbers.setdefault(each.event, len(numbers)) for each in labels])
    is_patients = np.array([each.answers.get("status") in (OCCURRED, PLANNED) for each in labels])
    a, b, is_namesake = note.pairs[:, 0], note.pairs[:, 1], note.pairs[:, 5] == 1
    are_minor = (events[a] == 0) & (events[b] == 0)
    weights = is_patients[a] & is_patients[b] & (~are_minor | is_namesake | (note.pairs[:, 7] == 0))
    is_same = np.where(are_minor, is_namesake, events[a] == events[b])
    weight = torch.as_tensor(weights * np.where(are_minor, _MINOR_WEIGHT, 1.0)).float()
    truth = torch.as_tensor(is_same).float()
    return binary_cross_entropy_with_logits(chances.pair_logits, truth, weight, reduction="sum")


def history_psl_term(chances: Chances, note: NoteItems) -> torch.Tensor:
    """Equation 9, grounded as in Algorithm 1 on each mention's likeliest links.

    How two dates stand to each other is known, so that atom's truth is 1.
    """
    count = len(note.mentions)
    first, last = torch.tensor([_ordinals(period) for period in _periods(note)]).T
    (starts, start_at), (ends, end_at) = (_likeliest(chances, note, c) for c in (_START, _END))
    status = chances.answers[:, COLUMNS["status"]].softmax(dim=1)
    occurred, planned = (status[:, STATUSES.index(name)] for name in (OCCURRED, PLANNED))
    today = note.item(ANCHORS[0]) - count
    a, b = torch.as_tensor(note.pairs[:, :2]).T
    are_apart = (last[start_at[a]] < first[start_at[b]]) | (last[start_at[b]] < first[start_at[a]])
    rules = [
        # starts at t, and u is before t → does not end at u
        (starts, 1 - ends, last[end_at] < first[start_at]),
        # occurred, and t is after the note → does not start at t
        (occurred, 1 - starts, first[start_at] > last[today]),
        # planned, and t is before the note → does not start at t
        (planned, 1 - starts, last[start_at] < first[today]),
        # a is b, a starts at t, and u is apart from t → b does not start at u
        (conjunction(chances.pair_logits.sigmoid(), starts[a]), 1 - starts[b], are_apart),
    ]
    distances = (distance_to_satisfaction(body, head)[holds].sum() for body, head, holds in rules)
    return torch.stack([*distances]).sum()


def _periods(note: NoteItems) -> Iterator[Period]:
    """Only outright dates, whose days depend on no other choice."""
    for phrase in note.times.phrases:
        yield period_of(phrase.timex) if phrase.form is Form.DATE else OPEN
    anchors = find_anchors(note.times)
    for name in ANCHORS:
        yield anchors[name].period if name in anchors and anchors[name].is_sure else OPEN


def _ordinals(period: Period) -> list[int]:
    return [day.toordinal() if day else open_ for day, open_ in zip(period, _ORDINALS, strict=True)]


def _likeliest(chances: Chances, note: NoteItems, column: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Each mention's highest chance of a link of one relation, and the time that it goes to."""
    count, links = len(note.mentions), chances.links[:, column]
    ranked = np.lexsort((-links.detach().numpy(), note.links[:, 0]))
    best = ranked[np.searchsorted(note.links[:, 0], np.arange(count))]
    return links[best], torch.as_tensor(note.links[best, 1] - count)


@dataclass(frozen=True)
class HistoryLoss(Loss):
    """Equation 10, from the numbers that the reader gives for one note."""

    psl_weight: float

    def __call__(self, guesses: Floats, truths: HistoryTargets) -> tuple[Floats, float]:
        if not len(guesses):
            return guesses, 0.0
        numbers = torch.tensor(guesses, requires_grad=True)
        with torch.enable_grad():
            chances = Chances.of(numbers, truths.note)
            loss = (
                _ANSWER_WEIGHT * _answer_loss(chances, truths.labels)
                + _LINK_WEIGHT * _link_loss(chances, truths)
                + _PAIR_WEIGHT * _pair_loss(chances, truths)
                + self.psl_weight * history_psl_term(chances, truths.note)
            ) / DECISIONS
            [gradient] = torch.autograd.grad(loss, numbers)
        return gradient.numpy(), loss.item()

    def get_grad(self, guesses: Floats, truths: HistoryTargets) -> Floats:
        return self(guesses, truths)[0]

    def get_loss(self, guesses: Floats, truths: HistoryTargets) -> float:
        return self(guesses, truths)[1]


@registry.losses("spacy-temporal.HistoryLoss.v1")
def build_history_loss(*, psl_weight: float = 0.5) -> HistoryLoss:
    """`psl_weight` is λ."""
    if psl_weight < 0:
        raise ValueError("The weight of the PSL term is negative. Give 0 or more.")
    return HistoryLoss(psl_weight)
