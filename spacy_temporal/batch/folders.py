"""The files below a folder."""

import os
from collections.abc import Iterator
from pathlib import Path

_CLUTTER = {"_success", "_metadata", "_common_metadata", "thumbs.db", "desktop.ini", "__macosx"}
# Hidden files, and the locks of open Office documents.
_CLUTTER_PREFIXES = (".", "~$")


def walk(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """In order of name, which a resumed run relies on. A folder that is closed to us is yielded."""
    if (real := folder.resolve()) in above:
        return
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208 (a million Paths would be large)
    except OSError:
        yield folder
        return
    for name in names:
        if not name.startswith(_CLUTTER_PREFIXES) and name.lower() not in _CLUTTER:
            path = folder / name
            yield from walk(path, above | {real}) if path.is_dir() else [path]
