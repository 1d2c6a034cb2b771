"""Saving a pipeline that is fit to hand out."""

from pathlib import Path

from spacy.language import Language
from spacy.strings import StringStore

from ..models.int8 import is_supported
from ..models.weights import round_to_half
from ..pipeline.encoder import TemporalEncoder
from ..pipeline.trainable import TemporalPipe
from ..pipeline.voter import TLinkVoter


def round_weights(nlp: Language) -> None:
    for _, component in nlp.pipeline:
        if isinstance(component, TemporalPipe):
            round_to_half(component.model)
        elif isinstance(component, TLinkVoter):
            for member in component.members:
                round_weights(member.nlp)


def turn_on_int8(nlp: Language) -> None:
    """Set it in the config, for the next load, where the encoder's design allows it."""
    for name, component in nlp.pipeline:
        if isinstance(component, TemporalEncoder):
            found = [
                node.transformer.config.to_dict()
                for node in component.model.walk()
                if hasattr(node, "transformer")
            ]
            nlp.get_pipe_config(name)["int8"] = bool(found) and all(map(is_supported, found))


def save_without_words(nlp: Language, path: Path) -> None:
    """spaCy's vocabulary holds every word that the pipeline has seen."""
    nlp.to_disk(path)
    for strings in path.rglob("strings.json"):
        StringStore().to_disk(strings)
