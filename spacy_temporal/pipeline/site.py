"""The `temporal_site` component."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from spacy.tokens import Doc

from ..doc.site import write_site_terms
from ..history.site import Site
from ..models.doc_text import set_stand_ins, text_of, written_text
from ..text.decoding import decode

SITE_FILE = "site.toml"


class SiteReader:
    """Apply a site file. It goes before the other components, and is saved with them."""

    def __init__(self, file: str) -> None:
        self._file = Path(file).absolute()

    @cached_property
    def site(self) -> Site:
        # Not at construction: a saved component brings its own copy, and the file may be gone.
        return read_site(self._file)

    def __call__(self, doc: Doc) -> Doc:
        set_stand_ins(doc, self.site.stand_ins(written_text(doc)))
        write_site_terms(doc, self.site.terms(text_of(doc)), self.site.ignored(text_of(doc)))
        return doc

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.site.source.encode()

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "SiteReader":
        self.site = Site(bytes_data.decode(), SITE_FILE)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, SITE_FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "SiteReader":
        self.site = read_site(Path(path, SITE_FILE))
        return self


def read_site(path: Path) -> Site:
    try:
        return Site(str(decode(path.read_bytes(), str(path))), str(path))
    except OSError as error:
        raise ValueError(f"Cannot read the site file {path}: {error.strerror}.") from None
