"""The `temporal` component: a whole trained pipeline as one step of another."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import load_config_from_str, load_model_from_config

from ..times import check_date_order
from .host_mentions import AUTO, ENTS, host_mentions
from .mentions import EVENTS, is_callers, mark_ours
from .times import TimeFinder

_HOSTS_OWN = {"doc.ents", "doc.sents", "token.is_sent_start"}


@Language.factory(
    "temporal",
    assigns=["doc.spans", "doc._.tlinks", "span._.timex"],
    default_config={"model": "en_temporal_clinical", "events": AUTO, "date_order": None},
)
def make_temporal(
    nlp: Language, name: str, model: str, events: Any, date_order: str | None
) -> "Temporal":
    return Temporal(model, events=events, date_order=date_order)


class Temporal:
    """Run a trained pipeline on the host's tokens, leaving its sentences and entities alone."""

    def __init__(
        self, model: str, *, events: str | list[str] = AUTO, date_order: str | None = None
    ) -> None:
        if isinstance(events, str):
            self._source, self._labels = events, None
        elif isinstance(events, list | tuple) and all(isinstance(label, str) for label in events):
            self._source, self._labels = ENTS, frozenset(events)
        else:
            raise ValueError(
                'The "events" setting of the "temporal" component must be "auto", "ents", "model", '
                "the name of a span group, or a list of entity labels."
            )
        if date_order is not None:
            check_date_order(date_order)
        self._model = model
        self.date_order = date_order
        self._loaded: Language | None = None

    @property
    def _nlp(self) -> Language:
        # Not at construction: a saved host brings its own copy, and `model` may be gone by then.
        if self._loaded is None:
            try:
                self._loaded = spacy.load(self._model)
            except OSError as error:
                raise ValueError(
                    f'The "temporal" component cannot load the model "{self._model}". Give the '
                    "name of an installed pipeline, or the folder of a trained one."
                ) from error
        return self._loaded

    def __call__(self, doc: Doc) -> Doc:
        events, times = host_mentions(doc, self._source, self._labels)
        if is_callers(doc, EVENTS):
            events = None
        if events is not None:
            # For this run they count as the caller's, so that the tagger leaves them.
            doc.spans[EVENTS] = events
        for name, component in self._nlp.pipeline:
            meta = self._nlp.get_pipe_meta(name)
            if isinstance(component, TimeFinder):
                finder = TimeFinder(date_order=self.date_order or component.date_order)
                doc = finder(doc, also=times)
            elif not meta.retokenizes and _HOSTS_OWN.isdisjoint(meta.assigns):
                doc = component(doc)
        if events is not None:
            mark_ours(doc, EVENTS)
        return doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self._nlp.to_disk(path)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Temporal":
        self._loaded = spacy.load(Path(path))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        message = {"config": self._nlp.config.to_str(), "pipeline": self._nlp.to_bytes()}
        return bytes(srsly.msgpack_dumps(message))

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "Temporal":
        message = srsly.msgpack_loads(bytes_data)
        nlp = load_model_from_config(load_config_from_str(message["config"]))
        self._loaded = nlp.from_bytes(message["pipeline"])
        return self
