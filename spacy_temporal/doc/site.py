"""The terms that `temporal_site` has found or is to ignore, as they are stored on a Doc."""

from collections.abc import Iterable

from spacy.tokens import Doc

from ..history.site import Term
from ..reasoning.link import Mention
from . import storage

_TERM, _IGNORED = "temporal_site_term", "temporal_site_ignored"


def write_site_terms(
    doc: Doc, terms: Iterable[tuple[Mention, Term]], ignored: Iterable[Mention]
) -> None:
    storage.write_rows(doc, _TERM, {mention: tuple(term) for mention, term in terms})
    storage.write_rows(doc, _IGNORED, dict.fromkeys(ignored, ()))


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
