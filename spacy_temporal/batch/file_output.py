"""Output files that hold each note exactly once, however often the run is stopped.

Results are added to `NAME.partial`, and a journal says how much of that is safely on disk. Only a
whole file is given its name.
"""

import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import BinaryIO

from ..render.csv_text import to_csv
from . import formats
from .job import Format, HistoryJob, Job, Result
from .journal import Journal, draft_of, sync
from .notes import REPORTED, Failure
from .patients import failed_part

_SECONDS_BETWEEN_SAVES = 1.0


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(f"{path.name}.{suffix}")


def _quietly(tidy: Callable[[], object]) -> None:
    with suppress(OSError):
        tidy()


class FileOutput:
    """One of `targets` for each of the job's tables. The error report goes beside the first."""

    def __init__(self, job: Job, targets: Sequence[Path], *, overwrite: bool, resume: bool) -> None:
        self._job, self._overwrite, self._resume = job, overwrite, resume
        # A link is written through, not replaced.
        targets = [path.resolve() if path.is_symlink() else path for path in targets]
        is_folder = job.format is Format.omop
        self.report = (
            targets[0].with_name("errors.csv") if is_folder else _beside(targets[0], "errors.csv")
        )
        self._targets = [*targets, self.report]
        self._partials = [_beside(path, "partial") for path in self._targets]
        self._wholes = list(self._partials)
        if job.is_assembled:
            self._wholes[:-1] = map(draft_of, self._partials[:-1])
        self._journal_path = _beside(targets[0], "journal")
        self._locks = {path: _beside(path, "lock") for path in targets}
        self._scratch = [*self._partials, *self._wholes, draft_of(self._journal_path)]
        # The table's look is no reason to refuse a resumption.
        settings = {
            name: str(v)
            for name, v in asdict(job).items()
            if name not in ("width", "unfold") and (name, v) != ("site", None)
        }
        settings |= {"command": "history"} if isinstance(job, HistoryJob) else {}
        settings["files"] = " ".join(path.name for path in targets)
        self.journal = Journal(settings, may_overwrite=overwrite)
        self._files: list[BinaryIO] = []
        self._saved_at = time.monotonic()

    @property
    def paths(self) -> list[Path]:
        return [*self._targets, *self._scratch, self._journal_path, *self._locks.values()]

    @property
    def can_resume(self) -> bool:
        return self._journal_path.exists()

    def is_finished(self, sources: Iterable[Path]) -> bool:
        """Whether a run to resume has ended, and no input has changed since."""
        outputs = self._targets[:-1]
        if (
            not self._resume
            or self._overwrite
            or self.can_resume
            or not all(map(Path.exists, outputs))
        ):
            return False
        written = min(path.stat().st_mtime for path in outputs)
        return all(path.exists() and path.stat().st_mtime <= written for path in sources)

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keep other runs away, and see that this one may write. Nothing is changed yet."""
        from filelock import FileLock, Timeout

        with ExitStack() as stack:
            for target, lock in self._locks.items():
                try:
                    stack.enter_context(FileLock(lock, timeout=0))
                except Timeout:
                    raise ValueError(f"Another run is writing {target}.") from None
                except OSError as error:
                    raise OSError(
                        f"Cannot write in the folder {lock.parent} ({error.strerror}). "
                        "Choose another, or change its permissions"
                    ) from None
                stack.callback(_quietly, lock.unlink)
            stack.callback(self._close)
            self._take_over()
            yield

    def _close(self) -> None:
        for file in self._files:
            _quietly(file.close)

    def _take_over(self) -> None:
        if self.can_resume and self._resume:
            earlier = Journal.load(self._journal_path)
            for name in earlier.settings | self.journal.settings:
                if earlier.settings.get(name) != self.journal.settings.get(name):
                    raise ValueError(
                        f"The run to resume had another {name} setting. Give the options that it "
                        "had, or pass --overwrite in place of --resume."
                    )
            earlier.may_overwrite |= self._overwrite
            self.journal = earlier
        elif self.can_resume and not self._overwrite:
            raise ValueError(
                f"A run into {self._targets[0]} is unfinished. Pass --resume to go on with it, "
                "or --overwrite to start again."
            )
        else:
            self._refuse_existing([*self._partials, *self._wholes])
        if not self.journal.is_complete:
            self._refuse_existing(self._targets)

    def _refuse_existing(self, paths: list[Path]) -> None:
        for path in paths:
            if path.exists() and not self.journal.may_overwrite:
                done = (
                    ", and an input has changed since"
                    if self._resume and not self.can_resume
                    else ""
                )
                raise ValueError(f"{path} exists{done}. Choose another name, or pass --overwrite.")

    def add(self, result: Result, digest: str) -> None:
        if not self._files:
            self._open()
        if isinstance(result, Failure):
            self._files[-1].write(to_csv([result[: len(REPORTED)]]).encode())
            self._files[0].write(failed_part(result))
            self.journal.failed += 1
        else:
            for file, part in zip(self._files, result, strict=False):
                file.write(part)
        self.journal.done += 1
        self.journal.digest = digest
        if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self._save()

    def _open(self) -> None:
        journal = self.journal
        if not journal.done:
            journal.sizes = [0] * len(self._partials)
            journal.save(self._journal_path)
        heads = [formats.head(self._job, table) for table in self._job.tables]
        heads.append(to_csv([REPORTED]).encode())
        for number, (path, size) in enumerate(zip(self._partials, journal.sizes, strict=True)):
            if size and (not path.exists() or path.stat().st_size < size):
                raise ValueError(f"{path} is gone or cut short. Pass --overwrite to start again.")
            self._files.append(file := self._create(path, self._targets[number]).open("r+b"))
            file.truncate(file.seek(size))
            file.write(b"" if size else heads[number])

    @staticmethod
    def _create(path: Path, target: Path) -> Path:
        path.touch()
        # A file that was private stays so when it is replaced.
        if target.exists():
            shutil.copymode(target, path)
            path.chmod(path.stat().st_mode | 0o600)
        return path

    def _save(self) -> None:
        for file, path in zip(self._files, self._partials, strict=True):
            file.flush()
            sync(path)
        self.journal.sizes = [file.tell() for file in self._files]
        self.journal.save(self._journal_path)
        self._saved_at = time.monotonic()

    def finish(self) -> None:
        if not self.journal.is_complete:
            self._complete()
        for whole, target in zip(self._wholes, self._targets, strict=True):
            if target == self.report and not self.journal.failed:
                target.unlink(missing_ok=True)
            elif whole.exists():
                whole.replace(target)
        for path in (*self._scratch, self._journal_path):
            path.unlink(missing_ok=True)

    def _complete(self) -> None:
        if not self._files:
            self._open()
        self._save()
        for file in self._files:
            file.close()
        if self._job.is_assembled:
            wholes = list(map(self._create, self._wholes[:-1], self._targets))
            formats.finish(self._job, self._partials[:-1], wholes)
            for whole in wholes:
                sync(whole)
        # One may have appeared while the run went on.
        self._refuse_existing(self._targets)
        self.journal.is_complete = True
        self.journal.save(self._journal_path)
