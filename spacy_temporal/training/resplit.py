"""Re-drawing the train and validation notes: section 3.2 of Wang et al. (2022)."""

import random
from collections import Counter
from collections.abc import Sequence

_DRAWS = 500


def draw_validation(label_counts: Sequence[Counter[str]], size: int, seed: int) -> set[int]:
    """Choose `size` notes whose links, label by label, are nearest to their fair share.

    Whole notes are drawn, since pairs from one note share their text.
    """
    if not 0 < size < len(label_counts):
        raise ValueError(f"Cannot set {size} of {len(label_counts)} notes aside. Give more notes.")
    totals = sum(label_counts, Counter())
    share = size / len(label_counts)

    def imbalance(notes: list[int]) -> float:
        counts = sum((label_counts[note] for note in notes), Counter())
        return sum(abs(counts[label] - share * total) for label, total in totals.items())

    generator = random.Random(seed)
    # Few enough draws that a small corpus doesn't give every seed the same best split.
    draws = min(_DRAWS, len(label_counts))
    return set(
        min((generator.sample(range(len(label_counts)), size) for _ in range(draws)), key=imbalance)
    )
