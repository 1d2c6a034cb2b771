"""The `temporal` component: a whole trained pipeline as one step of another."""

from collections.abc import Iterable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..doc.mentions import EVENTS, TIMES, is_callers, mark_ours, read_group
from ..doc.timex import timexes_of, write_timexes
from ..episodes import check_date_order
from ..hosts.dates import has_host_dates, missed_dates
from ..hosts.mentions import AUTO, ENTS, host_mentions, is_matcher, matchers_source
from .embedded import EmbeddedPipeline
from .times import TimeFinder

_HOSTS_OWN = {"doc.ents", "doc.sents", "token.is_sent_start"}


class Temporal(EmbeddedPipeline):
    """Run a trained pipeline on the host's tokens, leaving its sentences and entities alone."""

    def __init__(
        self,
        host: Language,
        model: str,
        *,
        events: str | list[str] = AUTO,
        date_order: str | None = None,
        site: str | None = None,
    ) -> None:
        super().__init__(model, site)
        self._matchers = [pipe for _, pipe in host.pipeline if is_matcher(pipe)]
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
        source = matchers_source(doc, self._matchers) if self._events == AUTO else self._events
        events, times = host_mentions(doc, source, self._labels)
        if is_callers(doc, EVENTS):
            events = None
        if events is not None:
            # For this run they count as the caller's, so that the tagger leaves them.
            doc.spans[EVENTS] = events
        for name, component in self.nlp.pipeline:
            meta = self.nlp.get_pipe_meta(name)
            if isinstance(component, TimeFinder):
                self._find_times(doc, times, component.date_order)
            elif not meta.retokenizes and _HOSTS_OWN.isdisjoint(meta.assigns):
                doc = component(doc)
        if events is not None:
            mark_ours(doc, EVENTS)
        return doc

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        """What the pipeline's own components score, so that a host's `evaluate` has it too."""
        examples = list(examples)
        scores: dict[str, Any] = {}
        for _, component in self.nlp.pipeline:
            scores |= component.score(examples, **options) if hasattr(component, "score") else {}
        return scores

    def _find_times(self, doc: Doc, given: list[Span], models_order: str) -> None:
        has_dates = has_host_dates(doc)
        # EDS-NLP reads 02/05/2024 day first, and one Doc should not hold both readings.
        finder = TimeFinder(date_order=self.date_order or ("day" if has_dates else models_order))
        finder(doc, also=given)
        if has_dates and not is_callers(doc, TIMES) and (missed := missed_dates(doc)):
            finder(doc, also=[*given, *(span for span, _ in missed.values())])
            ours = timexes_of(read_group(doc, TIMES))
            write_timexes(doc, ours | {mention: timex for mention, (_, timex) in missed.items()})
