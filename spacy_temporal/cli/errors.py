"""Short messages in place of tracebacks, which could also show note text."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer


def report(error: Exception) -> None:
    typer.echo(f"Error: {error}", err=True)


@contextmanager
def short_errors() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # the reader has seen enough, and Typer ends quietly
    except (ValueError, OSError) as error:
        report(error)
        raise typer.Exit(1) from None


def run_script(main: Callable[..., None]) -> None:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(short_errors()(main))
    app()
