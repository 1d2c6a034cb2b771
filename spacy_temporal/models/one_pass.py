"""The one-pass link classifier: every pair is scored from one encoding of the note.

Pairs are scored in text order only, so the symmetry rules hold by construction.
"""

from itertools import accumulate

import numpy as np
import torch
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from .encoding import Indices, pool
from .heads import encoder_with_head
from .note_pairs import NotePairs
from .torch_layer import torch_layer

_MAX_SENTENCE_DISTANCE = 8
_CLOCKS = 16
_PAIRS_PER_BATCH = {"cpu": 4096, "cuda": 65536}


class PairClassifier(torch.nn.Module):
    def __init__(self, *, input_width: int, hidden_width: int, classes: int) -> None:
        super().__init__()
        self.dropout = torch.nn.Dropout()
        self.kind = torch.nn.Embedding(2, hidden_width)
        self.mention = torch.nn.Linear(input_width, hidden_width)
        self.first = torch.nn.Linear(hidden_width, 2 * hidden_width)
        self.second = torch.nn.Linear(hidden_width, 2 * hidden_width)
        self.distance = torch.nn.Embedding(_MAX_SENTENCE_DISTANCE + 1, hidden_width)
        # Each wordpiece moves some clocks on; a pair sees how far they moved between its mentions.
        self.tick = torch.nn.Linear(input_width, _CLOCKS)
        self.elapsed = torch.nn.Linear(_CLOCKS, hidden_width)
        self.output = torch.nn.Sequential(
            torch.nn.GELU(),
            torch.nn.Linear(hidden_width, hidden_width // 2),
            torch.nn.GELU(),
            torch.nn.Linear(hidden_width // 2, classes),
        )
        torch.nn.init.constant_(self.tick.bias, -3.0)
        torch.nn.init.normal_(self.kind.weight, std=0.1)
        torch.nn.init.normal_(self.distance.weight, std=0.1)

    def forward(
        self,
        vectors: torch.Tensor,
        pieces: torch.Tensor,
        is_time: torch.Tensor,
        pairs: torch.Tensor,
        distances: torch.Tensor,
    ) -> torch.Tensor:
        vectors = self.dropout(vectors)
        mentions = self.mention(pool(vectors, pieces)) + self.kind(is_time)
        mentions = self.dropout(torch.nn.functional.gelu(mentions))
        first, second = self.first(mentions), self.second(mentions)
        # In double precision, or the end of a long note would lose the small differences.
        clocks = self.tick(vectors).sigmoid().double().cumsum(0)
        clocks = clocks[pieces[:, 0].clamp(max=len(clocks) - 1)]
        distances = distances.clamp(max=_MAX_SENTENCE_DISTANCE)
        logits, size = [], _PAIRS_PER_BATCH.get(vectors.device.type, _PAIRS_PER_BATCH["cpu"])
        for batch, distance in zip(pairs.split(size), distances.split(size), strict=True):
            a, b = batch[:, 0], batch[:, 1]
            own_a, shared_a = first.index_select(0, a).chunk(2, dim=1)
            own_b, shared_b = second.index_select(0, b).chunk(2, dim=1)
            elapsed = self.elapsed((clocks[b] - clocks[a]).float().log1p())
            hidden = own_a + own_b + shared_a * shared_b + elapsed + self.distance(distance)
            logits.append(self.output(hidden))
        return torch.cat(logits)


@registry.architectures("spacy-temporal.OnePassClassifier.v1")
def build_one_pass_classifier(
    encoder: Model, *, hidden_width: int = 192
) -> Model[list[NotePairs], list[Floats2d]]:
    head = torch_layer(PairClassifier, hidden_width=hidden_width)
    return encoder_with_head(encoder, head, _head_inputs)


def _head_inputs(notes: list[NotePairs], pieces: Indices) -> tuple[Indices, ...]:
    shifts = accumulate((len(note.offsets) for note in notes), initial=0)
    return (
        pieces,
        np.concatenate([note.is_time for note in notes]),
        np.concatenate([note.pairs + shift for note, shift in zip(notes, shifts, strict=False)]),
        np.concatenate([note.sentence_distances for note in notes]),
    )
