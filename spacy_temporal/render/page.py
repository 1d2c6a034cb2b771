"""The page: one HTML file with its style, its script, and the data of each patient."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Any

# Joined in this order. The last one starts the page.
_SCRIPTS = (
    "dom.js",
    "axis.js",
    "chart.js",
    "notes.js",
    "panel.js",
    "corrections.js",
    "editing.js",
    "page.js",
)
_OPENING_BYTES = 400


def page_pieces(patients: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    """`patients` come from `page_data`. The script builds all that is seen, as text nodes."""
    style, script = _asset("page.css"), "\n".join(map(_asset, _SCRIPTS))
    policy = (
        f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
        "base-uri 'none'; form-action 'none'"
    )
    yield _asset("page.html").format(policy=policy, style=style)
    for patient in patients:
        # Without "<", no note can end its element.
        data = json.dumps(patient, ensure_ascii=False, separators=(",", ":")).replace(
            "<", r"\u003c"
        )
        yield f'<script type="application/json">{data}</script>\n'
    yield f"<script>{script}</script>\n</body>\n</html>\n"


def is_own_page(path: Path) -> bool:
    """So that a page that lies among notes is not read as one. Release 1's had this policy too."""
    with suppress(OSError), path.open("rb") as file:
        return b"default-src 'none'; style-src 'sha256-" in file.read(_OPENING_BYTES)
    return False


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text("utf-8")


def _digest(source: str) -> str:
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"
