import warnings
from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc, Span

from .document_time import get_document_time, set_document_time
from .timegraph import get_timegraph
from .timeline import get_timeline
from .timex import get_timex
from .tlinks import get_tlink_scheme, get_tlinks, set_tlink_scheme, set_tlinks
from .when import get_when


def register_extensions() -> None:
    _register(Doc, "document_time", get_document_time, set_document_time)
    _register(Doc, "tlinks", get_tlinks, set_tlinks)
    _register(Doc, "tlink_scheme", get_tlink_scheme, set_tlink_scheme)
    _register(Doc, "timegraph", get_timegraph, _refuse_derived)
    _register(Doc, "timeline", get_timeline, _refuse_derived)
    _register(Span, "timex", get_timex, _refuse_timex)
    _register(Span, "when", get_when, _refuse_when)


def _register(owner: Any, name: str, getter: Callable, setter: Callable) -> None:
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


def _refuse_timex(span: Span, value: object) -> None:
    raise AttributeError(
        'span._.timex is read-only. Put the Span in doc.spans["times"] and run temporal_times.'
    )


def _refuse_when(span: Span, value: object) -> None:
    raise AttributeError(
        'span._.when is read-only. Put the Span in doc.spans["events"] and run temporal_dates.'
    )
