"""How far a run has come, kept on disk so that another can go on from there."""

import json
import os
from dataclasses import asdict, dataclass, field
from hashlib import blake2b
from pathlib import Path
from typing import Any

from .notes import Earlier, Item, Note

_VERSION = 1


@dataclass
class Journal:
    # What must be the same for a run to be resumed.
    settings: dict[str, Any]
    may_overwrite: bool
    # The first `done` notes, whose chained digest is `digest`, fill the files up to `sizes`.
    done: int = 0
    failed: int = 0
    digest: str = ""
    sizes: list[int] = field(default_factory=list)
    # Every file is whole, and only has to be given its name.
    is_complete: bool = False
    version: int = _VERSION

    @classmethod
    def load(cls, path: Path) -> "Journal":
        try:
            journal = cls(**json.loads(path.read_bytes()))
        except (ValueError, TypeError):
            journal = None
        if journal is None or journal.version != _VERSION:
            raise ValueError(f"{path} is damaged, or of another release. Pass --overwrite.")
        return journal

    def save(self, path: Path) -> None:
        """All or nothing."""
        draft = draft_of(path)
        draft.write_text(json.dumps(asdict(self)), "utf-8")
        sync(draft)
        draft.replace(path)


def draft_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.new")


def sync(path: Path) -> None:
    with path.open("ab") as file:
        os.fsync(file.fileno())


def chain_digest(digest: str, note: Item) -> str:
    """Without the place, so that the input may have moved."""
    content: list[object] = [note[0]]
    if isinstance(note, Earlier):
        content.append(note.part)
    elif isinstance(note, Note):
        content += [
            note.text,
            note.document_time,
            note.kept,
            "",
            *filter(None, (note.patient, note.type)),
        ]
    return blake2b(json.dumps([digest, *content], default=str).encode(), digest_size=16).hexdigest()
