"""What all readers share: mentions by id, links between ids, and a count of what is left out."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from ..doc.document_time import parse_document_time
from ..reasoning.link import Link, Mention
from ..reasoning.scheme import Scheme
from .note import AnnotatedNote


class NoteBuilder:
    def __init__(self, note_id: str, text: str, scheme: Scheme) -> None:
        self.note = AnnotatedNote(note_id, text, {}, {}, [], scheme)
        self.mentions: dict[str, Mention] = {}

    def skip(self, reason: str) -> None:
        self.note.skipped[reason] += 1

    def add_event(self, key: str, mention: Mention, label: str, row: Mapping[str, str]) -> None:
        self._add(self.note.events, key, mention, label, row)

    def add_time(self, key: str, mention: Mention, label: str, row: Mapping[str, str]) -> None:
        self._add(self.note.times, key, mention, label, row)

    def _add(
        self,
        group: dict[Mention, str],
        key: str,
        mention: Mention,
        label: str,
        row: Mapping[str, str],
    ) -> None:
        start, end = mention
        if not 0 <= start < end <= len(self.note.text) or self.note.text[start:end].isspace():
            self.skip("mentions that cover no word")
            return
        if key:
            self.mentions[key] = mention
        if mention in self.note.events or mention in self.note.times:
            self.skip("mentions merged into another with the same offsets")
            return
        group[mention] = label
        if filled := {name: value for name, value in row.items() if value}:
            self.note.attributes[mention] = filled

    def add_link(self, source: str, target: str, label: str) -> None:
        if label not in self.note.scheme.labels:
            self.skip("links with an empty or unknown type")
        elif source not in self.mentions or target not in self.mentions:
            self.skip("links with an unknown or skipped end")
        elif self.mentions[source] == self.mentions[target]:
            self.skip("links from a mention to itself")
        else:
            ends = self.mentions[source], self.mentions[target]
            self.note.links.append(Link(*ends, label, origin="gold"))

    def finish(self, document_time: str | None = None) -> AnnotatedNote:
        """`document_time` is used if it is a whole ISO date; corpora also have partial ones."""
        with suppress(ValueError):
            return replace(self.note, document_time=parse_document_time(document_time or ""))
        return self.note
