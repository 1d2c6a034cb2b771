"""The `temporal_site` component, and what it leaves on a Doc for the later ones."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from spacy.tokens import Doc

from ..doc_text import set_stand_ins, text_of, written_text
from ..history.site import Site, Term
from ..reasoning.link import Mention
from ..text.decoding import decode
from . import storage

_TERM, _IGNORED = "temporal_site_term", "temporal_site_ignored"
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
        found: dict[str, dict[Mention, tuple[str | None, ...]]] = {
            _TERM: {mention: tuple(term) for mention, term in self.site.terms(text_of(doc))},
            _IGNORED: dict.fromkeys(self.site.ignored(text_of(doc)), ()),
        }
        storage.mark_version(doc)
        for name, rows in found.items():
            storage.clear_rows(doc, name)
            doc.user_data.update({storage.row_key(name, *m): row for m, row in rows.items()})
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


def site_terms(doc: Doc) -> dict[Mention, Term]:
    return {(start, end): Term(*row) for start, end, row in storage.rows(doc, _TERM)}


def is_ignored(doc: Doc, mention: Mention) -> bool:
    return storage.row_key(_IGNORED, *mention) in doc.user_data


def with_site(doc: Doc, found: Iterable[Mention]) -> list[Mention]:
    """The model's mentions, less those that the site ignores and with those that it adds."""
    added = [mention for mention, term in site_terms(doc).items() if term.kind]
    taken = {position for mention in added for position in range(*mention)}
    kept = (m for m in found if taken.isdisjoint(range(*m)) and not is_ignored(doc, m))
    return sorted([*kept, *added])
