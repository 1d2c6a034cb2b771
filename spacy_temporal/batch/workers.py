"""Worker processes that each load the model once.

The standard library's pools can't say which note a worker died on, and lose the others with it.
"""

import math
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import NamedTuple

from .job import Process, Result
from .notes import Earlier, Failure, Item, Note

_ONE_THREAD = {
    **dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1"),
    "TOKENIZERS_PARALLELISM": "false",
}
# How many results a worker may be ahead of the slowest note, which bounds the memory.
_AHEAD = 64
_TRIES = 2
_DIED = "The process died twice on this note, perhaps for lack of memory. Split it, or add memory."
StartProcess = Callable[[], Process]
Numbered = tuple[int, Item]


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    # A container sees all its host's cores, however small its share of them.
    with suppress(OSError, ValueError):
        share, whole = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(cores or 1, math.ceil(share / whole))
    return cores or 1


def run_here(start: StartProcess, notes: Iterable[Numbered]) -> Generator[Result, None, None]:
    process = None
    for number, note in notes:
        if isinstance(note, Note):
            process = process or start()
            yield process(note, number)
        else:
            yield _as_it_is(note)


def _as_it_is(item: Failure | Earlier) -> Result:
    return [item.part] if isinstance(item, Earlier) else item


def run_in_workers(
    start: StartProcess, notes: Iterable[Numbered], count: int
) -> Generator[Result, None, None]:
    """The results, in the order of the notes."""
    pool, remaining = _Pool(start, count), iter(notes)
    waiting: deque[int] = deque()
    try:
        while True:
            while len(pool.queue) < count and len(waiting) < _AHEAD * count:
                if (numbered := next(remaining, None)) is None:
                    break
                pool.submit(*numbered)
                waiting.append(numbered[0])
            if not waiting:
                return
            if waiting[0] in pool.results:
                yield pool.results.pop(waiting.popleft())
            else:
                pool.advance()
    finally:
        pool.close()


class _Task(NamedTuple):
    note: Note
    number: int
    tries: int = 1


class _Worker:
    def __init__(self, start: StartProcess) -> None:
        # Not forked: the libraries read their thread counts as they load.
        context = multiprocessing.get_context("spawn")
        self.connection, other_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(start, other_end))
        with _environment(_ONE_THREAD):
            self.process.start()
        other_end.close()
        self.is_ready = False
        self.task: _Task | None = None

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.connection.close()


class _Pool:
    def __init__(self, start: StartProcess, size: int) -> None:
        self._start, self._size = start, size
        self._workers: list[_Worker] = []
        self._failed_starts = 0
        self.queue: deque[_Task] = deque()
        self.results: dict[int, Result] = {}

    def submit(self, number: int, note: Item) -> None:
        if isinstance(note, Note):
            self.queue.append(_Task(note, number))
        else:
            self.results[number] = _as_it_is(note)

    def advance(self) -> None:
        """Hand out the queued notes, and wait until a worker has something to say."""
        busy = sum(worker.task is not None for worker in self._workers)
        while len(self._workers) < min(self._size, busy + len(self.queue)):
            self._workers.append(_Worker(self._start))
        for worker in self._workers:
            if self.queue and worker.is_ready and worker.task is None:
                worker.task = self.queue.popleft()
                # If it has died, listening to it will show that.
                with suppress(OSError):
                    worker.connection.send((worker.task.note, worker.task.number))
        speaking = wait([worker.connection for worker in self._workers])
        for worker in [worker for worker in self._workers if worker.connection in speaking]:
            self._listen(worker)

    def _listen(self, worker: _Worker) -> None:
        try:
            message = worker.connection.recv()
        except (EOFError, OSError):
            self._bury(worker)
            return
        if isinstance(message, ValueError | OSError):
            raise message
        if worker.task is None:
            worker.is_ready, self._failed_starts = True, 0
        else:
            self.results[worker.task.number], worker.task = message, None

    def _bury(self, worker: _Worker) -> None:
        worker.stop()
        self._workers.remove(worker)
        if task := worker.task:
            if task.tries < _TRIES:
                self.queue.appendleft(task._replace(tries=task.tries + 1))
            else:
                note = task.note
                self.results[task.number] = Failure(note.id, note.place, _DIED, note.patient)
        elif not worker.is_ready:
            self._failed_starts += 1
            if self._failed_starts > self._size:
                raise ValueError(
                    "The workers died while loading the model, perhaps for lack of memory. "
                    "Pass a lower --workers."
                )

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()


def _serve(start: StartProcess, connection: Connection) -> None:
    # Ctrl-C reaches every process of the terminal, and is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The connection ends when the parent does, even one that is killed.
    with suppress(EOFError, ConnectionError):
        try:
            process = start()
        except (ValueError, OSError) as error:
            connection.send((OSError if isinstance(error, OSError) else ValueError)(str(error)))
            return
        connection.send(None)
        while True:
            connection.send(process(*connection.recv()))


@contextmanager
def _environment(variables: dict[str, str]) -> Iterator[None]:
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)
