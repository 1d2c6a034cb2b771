"""The trained English pipeline. README.md in this folder is its model card."""

from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import load_model_from_path

import spacy_temporal  # noqa: F401


def load(**overrides: Any) -> Language:
    return load_model_from_path(Path(__file__).parent, **overrides)
