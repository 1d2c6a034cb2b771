"""A whole run: read, process, write."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing

from .file_output import FileOutput
from .inputs import Inputs
from .job import Job
from .journal import Journal, chain_digest
from .notes import Failure, Item, Note
from .progress import Progress, say
from .seen_ids import SeenIds
from .stream_output import StreamOutput
from .workers import Numbered, run_here, run_in_workers, usable_cores

# Reading this much takes about as long as loading the model.
_CHARACTERS_FOR_A_WORKER = 100_000


def run(
    job: Job, inputs: Inputs, output: FileOutput | StreamOutput, workers: int | None, *, bar: bool
) -> int:
    """Returns how many notes failed, those before a resumption included."""
    journal = output.journal
    if not journal.is_complete:
        if journal.done:
            say(f"Resuming after {journal.done:,} of {inputs.count:,} notes.")
        with closing(Progress(inputs.count, journal.done, may_draw=bar)) as progress:
            _process(job, inputs, output, workers or _worker_count(inputs), progress)
        if journal.done != inputs.count:
            raise OSError(
                f"The input had {inputs.count:,} notes when the run began, and then "
                f"{journal.done:,}. It must not change during a run"
            )
    output.finish()
    if output.report and (journal.done > 1 or journal.failed):
        failed = f" {journal.failed:,} failed: see {output.report}." if journal.failed else ""
        say(f"{journal.done - journal.failed:,} of {journal.done:,} notes are done.{failed}")
    return journal.failed


def _worker_count(inputs: Inputs) -> int:
    """0 where this process had better do it all."""
    worthwhile = min(inputs.count, inputs.characters // _CHARACTERS_FOR_A_WORKER)
    return min(usable_cores(), worthwhile) if worthwhile > 1 else 0


def _process(
    job: Job, inputs: Inputs, output: FileOutput | StreamOutput, workers: int, progress: Progress
) -> None:
    digests: deque[str] = deque()
    notes = _still_to_do(_watched(inputs, progress), output.journal, digests)
    results = run_in_workers(job.start, notes, workers) if workers else run_here(job.start, notes)
    with closing(results):
        for result in results:
            output.add(result, digests.popleft())
            if isinstance(result, Failure) and output.report:
                progress.say_sparingly("errors", _describe(result))
            elif isinstance(result, Failure):
                say(_describe(result))
            progress.advance()


def _still_to_do(
    notes: Iterator[Item], journal: Journal, digests: deque[str]
) -> Iterator[Numbered]:
    """Adds to `digests` that of the input up to each note that it yields."""
    done, expected, digest = journal.done, journal.digest, ""
    for _, note in zip(range(done), notes, strict=False):
        digest = chain_digest(digest, note)
    if digest != expected:
        raise ValueError(
            f"The first {done:,} notes are not those that the run to resume has done. Give the "
            "inputs and options that it had, or pass --overwrite in place of --resume."
        )
    for number, note in enumerate(notes, start=done + 1):
        digests.append(digest := chain_digest(digest, note))
        yield number, note


def _watched(inputs: Inputs, progress: Progress) -> Iterator[Item]:
    with closing(SeenIds()) as seen:
        for note in inputs:
            if isinstance(note, Note) and not seen.is_new(note.id):
                progress.say_sparingly(
                    "repeated ids",
                    f'Warning: {note.place} has the id "{note.id}", as an earlier note has. '
                    "Their results can't be told apart.",
                )
            yield note


def _describe(failure: Failure) -> str:
    if failure.place in failure.cause:
        return f"Error: {failure.cause}"
    note_id = f' (id "{failure.note_id}")' if failure.note_id else ""
    return f"Error: {failure.place}{note_id}: {failure.cause}"
