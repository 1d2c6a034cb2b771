"""The factories. spaCy imports these in every program, so each imports its component when called.

Architectures and other functions are entry points in pyproject.toml, which spaCy loads by name.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from .doc import extensions  # noqa: F401

# No class by name, which would have to be imported: EDS-NLP refuses a return type in quotes.
Component = Callable[[Doc], Doc]
_ENCODER = {
    "@architectures": "spacy-temporal.Encoder.v1",
    "name": "sentence-transformers/all-MiniLM-L6-v2",
}


@Language.factory(
    "temporal",
    assigns=["doc.spans", "doc._.tlinks", "doc._.history", "span._.timex", "span._.when"],
    default_config={
        "model": "en_temporal_clinical",
        "events": "auto",
        "date_order": None,
        "site": None,
    },
)
def make_temporal(
    nlp: Language, name: str, model: str, events: Any, date_order: str | None, site: str | None
) -> Component:
    from .pipeline.temporal import Temporal

    return Temporal(nlp, model, events=events, date_order=date_order, site=site)


@Language.factory("temporal_site")
def make_site(nlp: Language, name: str, file: str) -> Component:
    from .pipeline.site import SiteReader

    return SiteReader(file)


@Language.factory("temporal_sentences", assigns=["token.is_sent_start", "doc.sents"])
def make_sentences(nlp: Language, name: str) -> Component:
    from .pipeline.sentences import set_sentences

    return set_sentences


@Language.factory(
    "temporal_times",
    assigns=["doc.spans", "span._.timex"],
    default_config={"date_order": "month"},
)
def make_times(nlp: Language, name: str, date_order: str) -> Component:
    from .pipeline.times import TimeFinder

    return TimeFinder(date_order=date_order)


@Language.factory("temporal_encoder", default_config={"model": _ENCODER, "int8": False})
def make_encoder(nlp: Language, name: str, model: Model, int8: bool) -> Component:
    from .pipeline.encoder import TemporalEncoder

    return TemporalEncoder(nlp.vocab, model, name, int8=int8)


@Language.factory(
    "temporal_events",
    assigns=["doc.spans"],
    default_config={
        "model": {"@architectures": "spacy-temporal.EventTagger.v1", "encoder": _ENCODER},
        "scorer": {"@scorers": "spacy-temporal.EventScorer.v1"},
    },
    default_score_weights={"events_f": 1.0, "events_p": 0.0, "events_r": 0.0},
)
def make_events(nlp: Language, name: str, model: Model, scorer: Callable | None) -> Component:
    from .pipeline.events import EventTagger

    return EventTagger(nlp.vocab, model, name, scorer=scorer)


@Language.factory(
    "history_mentions",
    default_config={
        "model": {"@architectures": "spacy-temporal.MentionFinder.v1", "encoder": _ENCODER}
    },
)
def make_mention_finder(nlp: Language, name: str, model: Model) -> Component:
    from .pipeline.history_mentions import MentionFinder

    return MentionFinder(nlp.vocab, model, name)


@Language.factory(
    "history_reader",
    assigns=["doc._.history"],
    default_config={
        "model": {"@architectures": "spacy-temporal.HistoryReader.v1", "encoder": _ENCODER},
        "loss": {"@losses": "spacy-temporal.HistoryLoss.v1"},
        "scorer": {"@scorers": "spacy-temporal.HistoryScorer.v1"},
    },
    default_score_weights={"history_right": 1.0},
)
def make_history_reader(
    nlp: Language, name: str, model: Model, loss: Callable, scorer: Callable | None
) -> Component:
    from .pipeline.history_reader import HistoryReader

    return HistoryReader(nlp.vocab, model, name, loss=loss, scorer=scorer)


@Language.factory(
    "tlink_classifier",
    requires=["doc.spans"],
    assigns=["doc._.tlinks"],
    default_config={
        "model": {
            "@architectures": "spacy-temporal.OnePassClassifier.v1",
            "encoder": _ENCODER,
        },
        "candidates": {"@misc": "spacy-temporal.NearbyPairs.v1"},
        "loss": {"@losses": "spacy-temporal.PSLLoss.v1"},
        "closure": True,
        "unannotated": None,
        "min_score": 0.0,
        "scorer": {"@scorers": "spacy-temporal.LinkScorer.v1"},
    },
    default_score_weights={"tlinks_near_f": 0.5, "tlinks_all_f": 0.5, "tlinks_per_label": None},
)
def make_classifier(
    nlp: Language,
    name: str,
    model: Model,
    candidates: Callable,
    loss: Callable,
    closure: bool,
    unannotated: str | None,
    min_score: float,
    scorer: Callable | None,
) -> Component:
    from .pipeline.classifier import TLinkClassifier

    return TLinkClassifier(
        nlp.vocab,
        model,
        name,
        candidates=candidates,
        loss=loss,
        closure=closure,
        unannotated=unannotated,
        min_score=min_score,
        scorer=scorer,
    )


@Language.factory(
    "tlink_voter",
    requires=["doc.spans"],
    assigns=["doc._.tlinks"],
    default_config={
        "members": [],
        "voting": "majority",
        "candidates": {"@misc": "spacy-temporal.NearbyPairs.v1"},
        "scorer": {"@scorers": "spacy-temporal.LinkScorer.v1"},
    },
)
def make_voter(
    nlp: Language,
    name: str,
    members: list[str],
    voting: str,
    candidates: Callable,
    scorer: Callable | None,
) -> Component:
    from .pipeline.voter import TLinkVoter

    return TLinkVoter(members, name, voting=voting, candidates=candidates, scorer=scorer)


@Language.factory("temporal_rules", requires=["doc.spans"], assigns=["doc._.tlinks"])
def make_rules(nlp: Language, name: str) -> Component:
    from .pipeline.rules import add_rule_links

    return add_rule_links


@Language.factory(
    "timegraph_resolver",
    assigns=["doc._.tlinks"],
    default_config={"order": "time_anchors", "keep_entailed": True, "arithmetic": True, "seed": 0},
)
def make_resolver(
    nlp: Language, name: str, order: str, keep_entailed: bool, arithmetic: bool, seed: int
) -> Component:
    from .pipeline.resolver import TimeGraphResolver

    return TimeGraphResolver(
        order=order, keep_entailed=keep_entailed, arithmetic=arithmetic, seed=seed
    )


@Language.factory(
    "temporal_dates",
    requires=["doc.spans"],
    assigns=["span._.when"],
    default_config={"min_score": 0.9, "sentences": 1},
)
def make_dates(nlp: Language, name: str, min_score: float, sentences: int) -> Component:
    from .pipeline.dates import EventDater

    return EventDater(min_score=min_score, sentences=sentences)
