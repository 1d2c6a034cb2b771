"""Output to stdout or a pipe, which can't be resumed."""

from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import TextIO

from ..history import History
from . import formats, history_formats, patients
from .job import Format, HistoryJob, Job, Result
from .journal import Journal
from .notes import Failure

_MOST_BYTES_IN_MEMORY = 16_000_000


class StreamOutput:
    report = None

    def __init__(self, job: Job, stream: TextIO) -> None:
        self._job, self._stream = job, stream
        self._head = formats.head(job, job.tables[0])
        self._pages: list[bytes] = []
        self.journal = Journal({}, may_overwrite=True)

    def add(self, result: Result, digest: str) -> None:
        self.journal.done += 1
        if isinstance(result, Failure):
            self.journal.failed += 1
        elif self._job.format is Format.html:
            self._pages += result
        else:
            self._write([result[0].decode()])

    def finish(self) -> None:
        if self._pages:
            self._write(formats.whole_page(self._pages))

    def _write(self, pieces: Iterable[str]) -> None:
        for piece in pieces:
            self._stream.write(self._head.decode() + piece)
            self._stream.flush()
            self._head = b""


class HistoryStream(StreamOutput):
    """A patient's notes may lie anywhere in the input, so they wait for its end."""

    def __init__(self, job: HistoryJob, stream: TextIO) -> None:
        super().__init__(job, stream)
        self._history_job = job
        self._waiting = SpooledTemporaryFile(_MOST_BYTES_IN_MEMORY)  # noqa: SIM115
        self._head = history_formats.head(job).encode()

    def add(self, result: Result, digest: str) -> None:
        self.journal.done += 1
        self.journal.failed += isinstance(result, Failure)
        part = patients.failed_part(result) if isinstance(result, Failure) else result[0]
        # A page has one head and one foot, and the other two are read once.
        job = self._history_job
        is_whole = job.format is Format.html or job.vocabulary or job.corrections
        if patients.is_alone(part) and not is_whole:
            self._write_histories([patients.merge_parts([part])])
        else:
            self._waiting.write(part)

    def finish(self) -> None:
        with self._waiting:
            if self._waiting.tell():
                self._write_histories(patients.histories(self._waiting))

    def _write_histories(self, histories: Iterable[History]) -> None:
        self._write(history_formats.as_text(self._history_job, histories))


def stream_output(job: Job, stream: TextIO) -> StreamOutput:
    return HistoryStream(job, stream) if isinstance(job, HistoryJob) else StreamOutput(job, stream)
