"""Output to stdout or a pipe, which can't be resumed."""

from typing import TextIO

from . import formats
from .job import Format, Job, Result
from .journal import Journal
from .notes import Failure


class StreamOutput:
    report = None

    def __init__(self, job: Job, stream: TextIO) -> None:
        self._job, self._stream = job, stream
        self._head = formats.head(job, job.tables[0])
        self._articles: list[bytes] = []
        self.journal = Journal({}, may_overwrite=True)

    def add(self, result: Result, digest: str) -> None:
        self.journal.done += 1
        if isinstance(result, Failure):
            self.journal.failed += 1
        elif self._job.format is Format.html:
            self._articles += result
        else:
            self._write((self._head + result[0]).decode())
            self._head = b""

    def finish(self) -> None:
        if self._articles:
            self._write(formats.whole_page(self._articles))

    def _write(self, text: str) -> None:
        self._stream.write(text)
        self._stream.flush()
