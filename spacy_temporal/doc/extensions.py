"""The Doc and Span extensions. Importing this registers them."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from spacy.tokens import Doc, Span


@dataclass(frozen=True)
class _Deferred:
    """A getter or setter that is imported on first use: most programs that load us never use it."""

    module: str
    function: str

    def __call__(self, *arguments: Any) -> Any:
        return _load(self)(*arguments)


@cache
def _load(deferred: _Deferred) -> Any:
    return getattr(import_module(f".{deferred.module}", __package__), deferred.function)


def register_extensions() -> None:
    _register(Doc, "document_time", "document_time")
    _register(Doc, "tlinks", "tlinks")
    _register(Doc, "tlink_scheme", "tlinks")
    _register(Doc, "timegraph", "timegraph", _refuse_derived)
    _register(Doc, "timeline", "timeline", _refuse_derived)
    _register(Doc, "history", "history", _refuse_history)
    _register(Span, "timex", "timex", _refuse_timex)
    _register(Span, "when", "when")


def _register(owner: Any, name: str, module: str, setter: Callable | None = None) -> None:
    """`module` has get_NAME and, unless a setter is given, set_NAME."""
    getter, setter = _Deferred(module, f"get_{name}"), setter or _Deferred(module, f"set_{name}")
    if owner.has_extension(name) and getter not in owner.get_extension(name):
        warnings.warn(
            f'spacy-temporal replaces an existing {owner.__name__} extension named "{name}". '
            "Rename yours to keep both.",
            stacklevel=2,
        )
    owner.set_extension(name, getter=getter, setter=setter, force=True)


# Without a setter, spaCy would store the value and then never return it.
def _refuse_derived(doc: Doc, value: object) -> None:
    raise AttributeError("The time graph and the timeline follow the links. Assign doc._.tlinks.")


def _refuse_history(doc: Doc, value: object) -> None:
    raise AttributeError(
        'doc._.history is read-only. Set doc.spans["events"] and run the pipeline.'
    )


def _refuse_timex(span: Span, value: object) -> None:
    raise AttributeError(
        'span._.timex is read-only. Put the Span in doc.spans["times"] and run temporal_times.'
    )


register_extensions()
