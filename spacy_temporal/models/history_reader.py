"""The head that says what each mention is, what dates it, and which are one event."""

import torch
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d
from torch.nn.functional import gelu

from ..episodes.anchors import ANCHORS
from ..history.event import OBSERVATION, OCCURRED, PLANNED, PROCEDURE, TEST
from ..history.reading import KINDS, STATUSES
from .encoding import pool
from .heads import encoder_with_note_head
from .history_choices import COLUMNS
from .mention_finder import Features
from .note_items import ANSWERS, BASE, ITEM_SIZES, LINK_SIZES, PAIR_SIZES, NoteItems
from .torch_layer import torch_layer

_PAIRS_PER_BATCH = 4096
# An item's own words, those on each side, its heading and the opening of its line.
_VIEWS = 5
_LEAST_CHANCE, _NEVER = 0.01, -10.0


class PairScorer(torch.nn.Module):
    def __init__(self, input_width: int, width: int, sizes: tuple[int, ...], outputs: int) -> None:
        super().__init__()
        self.first = torch.nn.Linear(input_width, 2 * width)
        self.second = torch.nn.Linear(input_width, 2 * width)
        self.features = Features(sizes, 2 * width)
        self.output = torch.nn.Sequential(
            torch.nn.GELU(),
            torch.nn.Linear(width, width // 2),
            torch.nn.GELU(),
            torch.nn.Linear(width // 2, outputs),
        )
        # Nearly every pair has no relation.
        torch.nn.init.constant_(self.output[-1].bias, -3.0)  # type: ignore[arg-type]

    def forward(self, items: torch.Tensor, pairs: torch.Tensor) -> torch.Tensor:
        first, second, logits = self.first(items), self.second(items), []
        for batch in pairs.split(_PAIRS_PER_BATCH):
            own_a, shared_a = first.index_select(0, batch[:, 0]).chunk(2, dim=1)
            own_b, shared_b = second.index_select(0, batch[:, 1]).chunk(2, dim=1)
            # How much each item's own words count depends on how the two stand to each other.
            added, gate = self.features(batch[:, 2:]).chunk(2, dim=1)
            hidden = (own_a + own_b) * (1 + gate) + shared_a * shared_b + added
            logits.append(self.output(hidden))
        return torch.cat(logits)


class ItemReader(torch.nn.Module):
    def __init__(self, *, input_width: int, hidden_width: int, classes: int) -> None:
        super().__init__()
        width = hidden_width
        self.dropout = torch.nn.Dropout()
        self.own = torch.nn.Linear(input_width, width)
        self.narrow = torch.nn.Linear(input_width, width // 4)
        self.around = torch.nn.Linear((_VIEWS - 1) * (width // 4), width, bias=False)
        self.features = Features(ITEM_SIZES, width)
        # The items alone, so that a date is a few steps from what it governs.
        self.story = torch.nn.LSTM(width, width // 2, bidirectional=True)
        self.whole = torch.nn.Linear((1 + len(ANCHORS)) * width, width)
        self.namesakes = torch.nn.Linear(width, width, bias=False)
        self.norm = torch.nn.LayerNorm(width)
        self.answers = torch.nn.Sequential(
            torch.nn.Linear(width, width), torch.nn.GELU(), torch.nn.Linear(width, ANSWERS)
        )
        self.links = PairScorer(width, width // 2, LINK_SIZES, BASE + 1)
        self.pairs = PairScorer(width, 3 * width // 8, PAIR_SIZES, 1)

    def forward(
        self,
        vectors: torch.Tensor,
        ranges: torch.Tensor,
        marks: torch.Tensor,
        order: torch.Tensor,
        links: torch.Tensor,
        pairs: torch.Tensor,
        namesakes: torch.Tensor,
    ) -> torch.Tensor:
        own, *beside = (
            layer(self.dropout(pool(vectors, view)))
            for layer, view in zip(
                [self.own, *[self.narrow] * (_VIEWS - 1)], ranges.chunk(_VIEWS), strict=True
            )
        )
        around = self.around(gelu(torch.cat(beside, dim=1)))
        placed, anchors = self.features(marks).tensor_split([len(order)])
        items = gelu(own + around + placed)
        told, _ = self.story(self.dropout(items[order]))
        items = items + told[order.argsort()]
        # The sort of note says what an undated mention means: a visit, or a stay that is over.
        whole = self.whole(torch.cat([items.mean(dim=0), anchors.flatten()]))
        mentions, times = (torch.cat([items, anchors]) + gelu(whole)).tensor_split([len(namesakes)])
        # A drug in the hospital course goes on if the discharge list names it again.
        totals = mentions.new_zeros(len(mentions) + 1, mentions.shape[1])
        others = totals.index_add(0, namesakes, mentions)[namesakes] - mentions
        others = others / (namesakes.bincount()[namesakes, None] - 1).clamp(min=1)
        items = self.norm(torch.cat([mentions + gelu(self.namesakes(others)), times]))
        answers = self.answers(items[: len(mentions)])
        if torch.is_grad_enabled():
            same = self.pairs(items, pairs)
        else:
            is_possible = _may_be_one(answers, pairs)
            same = items.new_full((len(pairs), 1), _NEVER)
            same[is_possible] = self.pairs(items, pairs[is_possible])
        return torch.cat(
            [part.reshape(-1, 1) for part in (answers, self.links(items, links), same)]
        )


def _may_be_one(answers: torch.Tensor, pairs: torch.Tensor) -> torch.Tensor:
    """Most pairs are of different kinds, or not the patient's, and need no score."""
    kinds, statuses = (answers[:, COLUMNS[each]].softmax(dim=1) for each in ("kind", "status"))
    kinds[:, KINDS.index(TEST)] += kinds[:, KINDS.index(PROCEDURE)]
    kinds[:, [KINDS.index(PROCEDURE), KINDS.index(OBSERVATION)]] = 0
    kinds *= statuses[:, [STATUSES.index(OCCURRED), STATUSES.index(PLANNED)]].sum(1, keepdim=True)
    shared = [
        (kinds[part[:, 0]] * kinds[part[:, 1]]).sum(dim=1) for part in pairs.split(_PAIRS_PER_BATCH)
    ]
    return torch.cat(shared) > _LEAST_CHANCE


@registry.architectures("spacy-temporal.HistoryReader.v1")
def build_history_reader(
    encoder: Model, *, hidden_width: int = 256
) -> Model[list[NoteItems], list[Floats2d]]:
    return encoder_with_note_head(encoder, torch_layer(ItemReader, hidden_width=hidden_width))
