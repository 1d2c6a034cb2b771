"""Clinical timelines for spaCy. Importing this registers the components and extensions."""

import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .doc.tlinks import TLink
    from .history import History
    from .render.notebook import history_page, timeline_page

# ONNX Runtime starts its telemetry as it loads, and only this stops it. Child processes inherit it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = ["History", "TLink", "history_page", "timeline_page"]
_MODULES = {
    "History": ".history",
    "TLink": ".doc.tlinks",
    "history_page": ".render.notebook",
    "timeline_page": ".render.notebook",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def _register(spacy: object = None) -> None:
    import_module("._registered", __name__)


if "spacy" in sys.modules:
    _register()
else:
    # spaCy takes seconds to import, which the command's help must not wait for. Until something
    # does import it there is no Doc to extend.
    import wrapt

    wrapt.register_post_import_hook(_register, "spacy")
