from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..training.choices import RecipeName
from .errors import short_errors


class Voting(StrEnum):
    majority = "majority"
    soft = "soft"


def ensemble(
    context: typer.Context,
    config: Annotated[Path, typer.Argument(help="A spacy train config.")],
    output: Annotated[Path, typer.Argument(help="Gets runs/, and a pipeline named by the recipe.")],
    recipe: Annotated[RecipeName, typer.Option(help="What the members differ in.")],
    epochs: Annotated[
        int, typer.Option(min=1, help="Epochs of the base run, and of a DynSnap cycle.")
    ] = 3,
    members: Annotated[int, typer.Option(min=1, help="How many members.")] = 5,
    seed: Annotated[int, typer.Option(help="The first seed. Each further one is 10 more.")] = 42,
    encoder: Annotated[
        list[str] | None, typer.Option(help="For the encoder recipe, once for each member.")
    ] = None,
    beta: Annotated[
        float | None,
        typer.Option(min=0, max=1, help="DynSnap's pruning factor. Default: the mean."),
    ] = None,
    keep_dev: Annotated[
        bool, typer.Option("--keep-dev", help="Re-draw splits from the train notes alone.")
    ] = False,
    voting: Annotated[Voting, typer.Option(help="How the members decide.")] = Voting.majority,
    gpu_id: Annotated[int, typer.Option(help="The GPU to use, or -1 for the CPU.")] = -1,
) -> None:
    """Train an ensemble, or resume one. Override the config as in --paths.train train.spacy."""
    from spacy.cli._util import parse_config_overrides, setup_gpu

    from ..training.ensemble import Recipe, combine, save_anew, train_members
    from ..training.runs import Trainer

    with short_errors():
        if encoder and recipe is not RecipeName.encoder:
            raise ValueError("--encoder is for the encoder recipe. Pass --paths.encoder instead.")
        pipeline = output / recipe.value
        if pipeline.exists() and not (output / "runs").is_dir():
            raise ValueError(f"{pipeline} exists, and is not an ensemble. Choose another OUTPUT.")
        setup_gpu(gpu_id, silent=True)
        overrides = parse_config_overrides(context.args)
        trainer = Trainer(config, overrides, output / "runs", keep_dev, gpu_id)
        chosen = train_members(
            trainer, Recipe(recipe.value, epochs, members, seed, encoder or (), beta)
        )
        save_anew(combine(chosen, voting.value), pipeline)
        typer.echo(pipeline)
