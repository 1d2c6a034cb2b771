"""Output to stdout or a pipe, which can't be resumed."""

from io import BytesIO
from typing import TextIO

from . import formats, patients
from .job import Format, HistoryJob, Job, Result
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


class HistoryStream(StreamOutput):
    """A patient's notes may lie anywhere in the input, so they wait in memory for its end."""

    def __init__(self, job: HistoryJob, stream: TextIO) -> None:
        super().__init__(job, stream)
        self._history_job, self._waiting = job, BytesIO()
        self._head = patients.head(job).encode()

    def add(self, result: Result, digest: str) -> None:
        self.journal.done += 1
        self.journal.failed += isinstance(result, Failure)
        part = patients.failed_part(result) if isinstance(result, Failure) else result[0]
        if patients.is_alone(part) and not self._waiting.tell():
            self._write_histories(BytesIO(part))
        else:
            self._waiting.write(part)

    def finish(self) -> None:
        self._write_histories(self._waiting)

    def _write_histories(self, parts: BytesIO) -> None:
        for history in patients.histories(parts):
            self._write(self._head.decode() + patients.as_text(self._history_job, history))
            self._head = b""


def stream_output(job: Job, stream: TextIO) -> StreamOutput:
    return HistoryStream(job, stream) if isinstance(job, HistoryJob) else StreamOutput(job, stream)
