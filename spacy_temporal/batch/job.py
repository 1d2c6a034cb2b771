"""What is to be done with each note."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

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


@dataclass(frozen=True)
class Job:
    model: str
    date_order: str | None
    format: Format
    # What each output file holds, in the formats that have an event and a link table.
    tables: tuple[str, ...]
    keep: tuple[str, ...]
    width: int

    def start(self) -> Process:
        """Load the model, in the process that is to use it."""
        from .results import ResultMaker

        return ResultMaker(self)
