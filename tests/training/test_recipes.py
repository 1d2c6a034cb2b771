from collections import Counter
from itertools import islice
from pathlib import Path

import pytest

from spacy_temporal.training.ensemble import Recipe, prune
from spacy_temporal.training.resplit import draw_validation
from spacy_temporal.training.runs import Snapshot
from spacy_temporal.training.schedules import decay


@pytest.mark.parametrize(
    ("name", "setting", "values"),
    [
        ("seed", "seed", [42, 52, 62, 72, 82]),
        ("schedule", "shape", ["linear", "cosine", "polynomial"]),
        ("epochs", "epochs", [3, 6, 9, 12, 15]),
        ("encoder", "encoder", ["x", "y"]),
        ("split", "resplit", [True] * 5),
    ],
)
def test_the_papers_bagging_recipes(name, setting, values):
    runs = Recipe(name, 3, encoders=["x", "y"]).bagging_runs()
    assert [getattr(run, setting) for run in runs] == values
    assert len(set(runs)) == len(runs)


@pytest.mark.parametrize(
    ("beta", "kept"),
    [(None, [0.8, 0.7, 0.69]), (0, [0.8]), (0.26, [0.8, 0.7]), (1, [0.8, 0.7, 0.69, 0.4])],
)
def test_pruning_looks_at_the_top_four(beta, kept):
    snapshots = [Snapshot(Path(), score) for score in (0.0, 0.7, 0.4, 0.8, 0.69)]
    assert [snapshot.score for snapshot in prune(snapshots, beta)] == kept


def test_cosine_restarts_after_each_cycle():
    _, *rates = islice(decay(1.0, 30, shape="cosine", restart_every=10), 31)
    assert rates[:10] == rates[10:20] == rates[20:] == sorted(rates[:10], reverse=True)
    assert rates[0] > 0.95 > 0.05 > rates[9] > 0


def test_a_redrawn_split_keeps_size_and_balance():
    notes = [Counter(A=5)] * 20 + [Counter(B=5)] * 20
    splits = [draw_validation(notes, 4, seed) for seed in range(5)]
    assert all(
        sorted(note < 20 for note in split) == [False, False, True, True] for split in splits
    )
    assert len(set(map(frozenset, splits))) == 5
