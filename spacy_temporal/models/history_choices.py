"""The reader's numbers as chances, which its loss and its answers both start from."""

from itertools import accumulate
from typing import NamedTuple

import torch

from ..history.event import END, START
from ..history.reading import AFTER, BEFORE, LENGTH, QUESTIONS, RELATIONS
from .note_items import ANSWERS, BASE, NoteItems

# Among the links of one of these groups, each mention or phrase chooses one or none.
CHOICES = (
    [RELATIONS.index(relation) for relation in (START, BEFORE, AFTER)],
    [RELATIONS.index(END)],
    [RELATIONS.index(LENGTH)],
    [BASE],
)
_ENDS = list(accumulate(map(len, QUESTIONS.values())))
COLUMNS = {
    question: slice(end - len(answers), end)
    for (question, answers), end in zip(QUESTIONS.items(), _ENDS, strict=True)
}
_LARGEST_LOGIT = 30.0


class Chances(NamedTuple):
    """answers: A mention's logits. links: Each link's chance. no_link: That of none, by choice."""

    answers: torch.Tensor
    links: torch.Tensor
    no_link: torch.Tensor
    pair_logits: torch.Tensor

    @classmethod
    def of(cls, numbers: torch.Tensor, note: NoteItems) -> "Chances":
        answers, links, pairs = numbers.reshape(-1).split(list(note.sizes))
        sources = torch.as_tensor(note.links[:, 0])
        # The logit of choosing no link is 0.
        odds = links.reshape(-1, BASE + 1).clamp(-_LARGEST_LOGIT, _LARGEST_LOGIT).exp()
        by_choice = torch.stack([odds[:, columns].sum(dim=1) for columns in CHOICES], dim=1)
        totals = odds.new_ones(len(note.marks), len(CHOICES)).index_add(0, sources, by_choice)
        choice_of = [choice_for(column) for column in range(BASE + 1)]
        chances = odds / totals[sources][:, choice_of]
        return cls(answers.reshape(-1, ANSWERS), chances, 1 / totals, pairs)


def choice_for(column: int) -> int:
    return next(number for number, columns in enumerate(CHOICES) if column in columns)
