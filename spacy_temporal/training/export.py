"""Saving a pipeline that is fit to hand out."""

from pathlib import Path

from spacy.language import Language
from spacy.strings import StringStore

from ..models.weights import round_to_half
from ..pipeline.trainable import TemporalPipe
from ..pipeline.voter import TLinkVoter


def round_weights(nlp: Language) -> None:
    for _, component in nlp.pipeline:
        if isinstance(component, TemporalPipe):
            round_to_half(component.model)
        elif isinstance(component, TLinkVoter):
            for member in component.members:
                round_weights(member.nlp)


def save_without_words(nlp: Language, path: Path) -> None:
    """spaCy's vocabulary holds every word that the pipeline has seen."""
    nlp.to_disk(path)
    for strings in path.rglob("strings.json"):
        StringStore().to_disk(strings)
