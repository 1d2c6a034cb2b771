"""Run a pipeline on a gold corpus and score it."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from ..doc.link_rows import read_links, read_scheme
from ..doc.mentions import EVENTS
from ..evaluation import catalogue
from ..evaluation.note import ScoredNote
from ..evaluation.results import Evaluation
from ..evaluation.scorers import scored_note
from ..pipeline.events import EventTagger
from ..pipeline.temporal import Temporal
from ..reasoning.scheme import Scheme
from .choices import Setting
from .corpus import make_example, read_docs


def read_references(path: Path) -> list[Doc]:
    """The Docs of a .spacy file or a folder of them, checked to be a gold corpus."""
    references = list(read_docs(path, Vocab()))
    corpus_scheme(references)
    return references


def supported_settings(nlp: Language) -> list[Setting]:
    finds_events = any(
        # spaCy's span ruler and span categorizer call the group that they fill their key.
        isinstance(component, EventTagger | Temporal) or getattr(component, "key", None) == EVENTS
        for _, component in nlp.pipeline
    )
    return [setting for setting in Setting if finds_events or setting is not Setting.raw_text]


def evaluate_pipeline(
    nlp: Language,
    references: Sequence[Doc],
    setting: str,
    *,
    on_prediction: Callable[[Doc], object] | None = None,
) -> Evaluation:
    """Every metric that suits the references' scheme. `on_prediction` gets each predicted Doc."""
    check_setting(nlp, setting)
    scheme = corpus_scheme(references)
    has_events = setting == Setting.raw_text and any(EVENTS in doc.spans for doc in references)
    metrics = [m for m in catalogue.metrics_for(scheme) if has_events or m is not catalogue.EVENTS]

    def notes() -> Iterator[ScoredNote]:
        for doc, reference in zip(_predict(nlp, references, setting), references, strict=True):
            _check_fit(read_scheme(doc), scheme)
            if on_prediction is not None:
                on_prediction(doc)
            yield scored_note(Example(doc, reference))

    return Evaluation(scheme, metrics, notes())


def _predict(nlp: Language, references: Sequence[Doc], setting: str) -> Iterator[Doc]:
    given = {} if setting == Setting.raw_text else {str(setting): True}
    return nlp.pipe(make_example(nlp, reference, **given).predicted for reference in references)


def check_setting(nlp: Language, setting: str) -> None:
    if setting not in list(Setting):
        raise ValueError(f'"{setting}" is not a setting. Use one of: {", ".join(Setting)}.')
    if setting not in supported_settings(nlp):
        raise ValueError(
            "The pipeline has no component that finds events, so it cannot start from raw text. "
            "Use the setting gold_mentions or gold_pairs."
        )


def corpus_scheme(references: Sequence[Doc]) -> Scheme:
    """The scheme of the gold links. A Doc without links fits any."""
    if not references:
        raise ValueError("The corpus has no documents. Give one that has gold links.")
    schemes = {stored.scheme for stored in map(read_links, references) if stored.links.kept}
    if not schemes:
        raise ValueError(
            "The corpus has no gold links to score against. Assign doc._.tlinks, and save with "
            "DocBin(store_user_data=True)."
        )
    if len(schemes) > 1:
        raise ValueError(
            f"The corpus mixes the label schemes {', '.join(sorted(s.name for s in schemes))}. "
            "Evaluate on each scheme's documents separately."
        )
    return schemes.pop()


def _check_fit(model: Scheme, corpus: Scheme) -> None:
    if model != corpus:
        raise ValueError(
            f'The pipeline gives labels of the scheme "{model.name}", and the corpus has those of '
            f'"{corpus.name}". Use a pipeline that was trained on the scheme of the corpus.'
        )
