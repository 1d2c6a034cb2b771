"""What is to be done with each note."""

import gc
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from .notes import Failure, Note

# What a note adds to each output file, or why it adds nothing.
Result = list[bytes] | Failure
# From a note and its number in the run.
Process = Callable[[Note, int], Result]


class Format(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"
    parquet = "parquet"
    html = "html"
    fhir = "fhir"
    omop = "omop"


@dataclass(frozen=True)
class Job:
    model: str
    date_order: str | None
    format: Format
    # What each output file holds, in the formats that have an event and a link table.
    tables: tuple[str, ...]
    keep: tuple[str, ...]
    width: int
    # Whether the table shows what was denied, a relative's or only observed.
    unfold: bool = False
    site: Path | None = None

    def start(self) -> Process:
        """Load the model, in the process that is to use it."""
        # Loading makes a million objects that last, and the collector would go over them anew
        # many times: a fifth of the time that one note takes.
        gc.disable()
        try:
            return self._load()
        finally:
            gc.freeze()
            gc.enable()

    def _load(self) -> Process:
        from .results import ResultMaker

        return ResultMaker(self)

    @property
    def other_inputs(self) -> list[str]:
        """The files, besides the notes, that the output depends on."""
        return [str(value) for value in vars(self).values() if isinstance(value, Path)]

    @property
    def is_assembled(self) -> bool:
        """Whether the output is made from its notes' parts at the end, and not by joining them."""
        return self.format in (Format.parquet, Format.html)


@dataclass(frozen=True)
class HistoryJob(Job):
    """Each patient's history, where a plain job gives each note's timeline."""

    with_text: bool = False
    vocabulary: Path | None = None
    corrections: Path | None = None

    def _load(self) -> Process:
        from .results import HistoryMaker

        return HistoryMaker(self)

    @property
    def is_assembled(self) -> bool:
        return True
