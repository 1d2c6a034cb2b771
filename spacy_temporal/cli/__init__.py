"""The `spacy-temporal` command."""

import typer

from .timeline import timeline

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
app.command()(timeline)


@app.callback()
def _main() -> None:
    """Read clinical notes and say what happened, in what order and when."""
