"""Libraries that only some users install."""

from importlib.util import find_spec


def require(library: str, extra: str, purpose: str, package: str = "") -> None:
    if find_spec(library) is None:
        package = package or library
        raise ValueError(
            f'{purpose} needs {package}. Install the "{extra}" extra, or run: pip install {package}'
        )
