"""The `spacy-temporal` command. A subcommand imports spaCy when it runs, not for its help."""

from importlib.metadata import version
from typing import Annotated

import typer

from .convert import convert
from .ensemble import ensemble
from .evaluate import evaluate
from .history import history
from .teach import teach
from .timeline import timeline

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
app.command()(history)
app.command()(timeline)
app.command()(teach)
app.command()(convert)
app.command()(evaluate)
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(ensemble)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        typer.echo(f"spacy-temporal {version('en_temporal_clinical')}")
        raise typer.Exit


@app.callback()
def _main(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Read clinical notes and say what happened, in what order and when."""
