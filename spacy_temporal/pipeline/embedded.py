"""Trained pipelines that a component holds or borrows from."""

from collections.abc import Iterable
from errno import ENOSPC
from functools import cache
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.language import Language
from spacy.util import is_package, load_config_from_str, load_model_from_config

from .site import read_site

_SITE = "temporal_site"
_NO_ROOM = "The temporary folder is full or unwritable. Make room, or name another in TMPDIR"


def load_model(source: str, site: Path | None = None) -> Language:
    """With `site`, that site file takes the place of any that the model has."""
    nlp = _load(source)
    if site:
        if _SITE in nlp.pipe_names:
            nlp.remove_pipe(_SITE)
        reader: Any = nlp.add_pipe(_SITE, first=True, config={"file": str(site)})
        reader.site = read_site(site)
    return nlp


@cache
def shipped_pipeline() -> Language:
    """For components that borrow a head which their own pipeline lacks."""
    return _load("en_temporal_clinical")


def _load(source: str) -> Language:
    try:
        return spacy.load(source)
    # AttributeError comes from an installed package that is not a pipeline.
    except (OSError, AttributeError) as error:
        # A library that the model imports may have failed to write a temporary file.
        if getattr(error, "errno", None) == ENOSPC or "temporary directory" in str(error):
            raise OSError(_NO_ROOM) from error
        raise ValueError(
            f'Cannot load the model "{source}". Give the name of an installed pipeline, '
            "or the folder of a trained one."
        ) from error


class EmbeddedPipeline:
    """A trained pipeline that a component holds, and saves with itself."""

    def __init__(self, source: str, site: str | None = None) -> None:
        self._site = Path(site).absolute() if site else None
        # The working directory may change before the first use: EDS-NLP saves from within a folder.
        is_folder = Path(source).is_dir() and not is_package(source)
        self._source = str(Path(source).resolve()) if is_folder else source
        self._loaded: Language | None = None

    @property
    def nlp(self) -> Language:
        # Not at construction: a saved component brings its own copy, and the source may be gone.
        if self._loaded is None:
            self._loaded = load_model(self._source, self._site)
        return self._loaded

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> dict[str, object]:
        self.nlp.to_disk(path)
        # EDS-NLP lays what this returns over the component's config, and None would erase it.
        return {}

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "EmbeddedPipeline":
        self._loaded = spacy.load(Path(path))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        message = {"config": self.nlp.config.to_str(), "pipeline": self.nlp.to_bytes()}
        return bytes(srsly.msgpack_dumps(message))

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "EmbeddedPipeline":
        message = srsly.msgpack_loads(bytes_data)
        nlp = load_model_from_config(load_config_from_str(message["config"]))
        self._loaded = nlp.from_bytes(message["pipeline"])
        return self
