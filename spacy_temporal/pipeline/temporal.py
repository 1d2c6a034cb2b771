"""The `temporal` component: a whole trained pipeline as one step of another."""

from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..times import check_date_order
from .embedded import EmbeddedPipeline
from .host_mentions import AUTO, ENTS, host_mentions
from .mentions import EVENTS, is_callers, mark_ours
from .times import TimeFinder

_HOSTS_OWN = {"doc.ents", "doc.sents", "token.is_sent_start"}


@Language.factory(
    "temporal",
    assigns=["doc.spans", "doc._.tlinks", "span._.timex", "span._.when"],
    default_config={"model": "en_temporal_clinical", "events": AUTO, "date_order": None},
)
def make_temporal(
    nlp: Language, name: str, model: str, events: Any, date_order: str | None
) -> "Temporal":
    return Temporal(model, events=events, date_order=date_order)


class Temporal(EmbeddedPipeline):
    """Run a trained pipeline on the host's tokens, leaving its sentences and entities alone."""

    def __init__(
        self, model: str, *, events: str | list[str] = AUTO, date_order: str | None = None
    ) -> None:
        super().__init__(model)
        if isinstance(events, str):
            self._events, self._labels = events, None
        elif isinstance(events, list | tuple) and all(isinstance(label, str) for label in events):
            self._events, self._labels = ENTS, frozenset(events)
        else:
            raise ValueError(
                'The "events" setting of the "temporal" component must be "auto", "ents", "model", '
                "the name of a span group, or a list of entity labels."
            )
        if date_order is not None:
            check_date_order(date_order)
        self.date_order = date_order

    def __call__(self, doc: Doc) -> Doc:
        events, times = host_mentions(doc, self._events, self._labels)
        if is_callers(doc, EVENTS):
            events = None
        if events is not None:
            # For this run they count as the caller's, so that the tagger leaves them.
            doc.spans[EVENTS] = events
        for name, component in self.nlp.pipeline:
            meta = self.nlp.get_pipe_meta(name)
            if isinstance(component, TimeFinder):
                finder = TimeFinder(date_order=self.date_order or component.date_order)
                doc = finder(doc, also=times)
            elif not meta.retokenizes and _HOSTS_OWN.isdisjoint(meta.assigns):
                doc = component(doc)
        if events is not None:
            mark_ours(doc, EVENTS)
        return doc
