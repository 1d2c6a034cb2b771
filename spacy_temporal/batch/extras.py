"""Libraries that only some users install."""

from importlib.util import find_spec


def require(library: str, extra: str, purpose: str) -> None:
    if find_spec(library) is None:
        raise ValueError(
            f'{purpose} needs {library}. Install the "{extra}" extra, or run: pip install {library}'
        )
