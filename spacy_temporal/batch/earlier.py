"""Histories that an earlier run wrote as JSON, given as input so that new notes can join them."""

import json
from collections.abc import Iterator
from pathlib import Path

from ..history import History
from .notes import Earlier
from .patients import as_part
from .text_files import open_text, redecode

FIELDS = {"format_version", "patient_id", "notes", "events"}


class EarlierHistories:
    """Making one reads the file once through, so that a damaged one stops the run at its start."""

    characters = 0

    def __init__(self, path: Path) -> None:
        self.name, self._path = str(path), path
        self.count = sum(len(history.notes) for history in self._histories())

    def describe(self) -> str:
        return "histories from an earlier run"

    def __iter__(self) -> Iterator[Earlier]:
        for history in self._histories():
            for note in history.notes:
                own = History(history.patient_id, (note,), ())
                yield Earlier(note.id, as_part(own, is_alone=False))

    def _histories(self) -> Iterator[History]:
        with open_text(self._path) as file:
            for number, line in enumerate(file, start=1):
                if not line.strip():
                    continue
                try:
                    yield History.from_dict(json.loads(redecode(line, self.name)))
                except (json.JSONDecodeError, KeyError, TypeError, AttributeError):
                    raise ValueError(
                        f"{self.name}, line {number}, is not a whole history. Give the JSON as "
                        "`history` wrote it, with one patient a line."
                    ) from None
