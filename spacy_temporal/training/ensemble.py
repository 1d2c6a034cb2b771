"""The recipes of Wang et al. (2022): five kinds of bagging, and dynamic snapshots."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from pathlib import Path

import spacy
from spacy.language import Language

from ..pipeline.classifier import classifier_of
from ..pipeline.encoder import TemporalEncoder
from .export import save_without_words
from .runs import Run, Snapshot, Trainer

_SEED_STEP = 10
_CYCLES = 5
_TOP_SNAPSHOTS = 4


@dataclass(frozen=True)
class Recipe:
    """`epochs` is the base setting's: 3 in the paper, and also the length of DynSnap's cycles."""

    name: str
    epochs: int
    members: int = 5
    seed: int = 42
    encoders: Sequence[str] = ()
    beta: float | None = None

    def bagging_runs(self) -> list[Run]:
        """Section 3.2: vary one setting of the base run."""
        if self.name == "encoder" and len(self.encoders) < 2:
            raise ValueError("The encoder recipe needs at least two encoders. Repeat --encoder.")
        base = Run(self.seed, self.epochs)
        seeds = list(islice(count(self.seed, _SEED_STEP), self.members))
        return {
            "single": [base],
            "seed": [replace(base, seed=seed) for seed in seeds],
            "schedule": [base, replace(base, shape="cosine"), replace(base, shape="polynomial")],
            "epochs": [replace(base, epochs=self.epochs * n) for n in range(1, self.members + 1)],
            "encoder": [replace(base, encoder=encoder) for encoder in self.encoders],
            "split": [replace(base, seed=seed, resplit=True) for seed in seeds],
        }[self.name]


def prune(snapshots: Sequence[Snapshot], beta: float | None) -> list[Snapshot]:
    """Of the top snapshots, those that reach (1 − β) · best + β · worst, or else their mean."""
    top = sorted(snapshots, key=lambda snapshot: -snapshot.score)[:_TOP_SNAPSHOTS]
    scores = [snapshot.score for snapshot in top]
    floor = (
        sum(scores) / len(scores) if beta is None else (1 - beta) * scores[0] + beta * scores[-1]
    )
    # Rounding can put the mean of equal scores just above them.
    return [snapshot for snapshot in top if snapshot.score >= floor - 1e-12]


def dynamic_snapshots(trainer: Trainer, recipe: Recipe) -> list[Snapshot]:
    """Section 3.4: a new seed and split for each run, until pruning has left enough members."""
    members: list[Snapshot] = []
    seeds, cycle = count(recipe.seed, _SEED_STEP), recipe.epochs
    while len(members) < recipe.members:
        run = Run(next(seeds), _CYCLES * cycle, "cosine", cycle, resplit=True)
        members += prune(trainer.train(run), recipe.beta)
    return members[: recipe.members]


def train_members(trainer: Trainer, recipe: Recipe) -> list[Snapshot]:
    if recipe.name == "dynsnap":
        return dynamic_snapshots(trainer, recipe)
    return [snapshot for run in recipe.bagging_runs() for snapshot in trainer.train(run)]


def combine(members: Sequence[Snapshot], voting: str = "majority") -> Language:
    """The best member's pipeline, with a voter in its classifier's place."""
    nlp = spacy.load(max(members, key=lambda member: member.score).path)
    if len(members) > 1:
        name = classifier_of(nlp).name
        settings = nlp.get_pipe_config(name)
        config = {key: settings[key] for key in ("candidates", "scorer")}
        config |= {"members": [str(member.path) for member in members], "voting": voting}
        nlp.add_pipe("tlink_voter", before=name, config=config)
        nlp.remove_pipe(name)
        for name, component in nlp.pipeline:
            if isinstance(component, TemporalEncoder) and not component.listeners:
                nlp.remove_pipe(name)
    return nlp


def save_anew(nlp: Language, output: Path) -> None:
    """An earlier, larger ensemble must leave no members behind."""
    shutil.rmtree(output, ignore_errors=True)
    save_without_words(nlp, output)
