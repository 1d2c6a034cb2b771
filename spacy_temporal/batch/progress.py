"""What a run says on stderr."""

import sys
import time
from collections import Counter

from tqdm import tqdm

from ..render.wording import printable

_SECONDS_BEFORE_A_BAR = 2
_SECONDS_BETWEEN_LOG_LINES = 30
_MOST_OF_A_KIND = 20


def say(message: str) -> None:
    # A message may hold a file's name, and that may hold control characters.
    tqdm.write(printable(message), file=sys.stderr)


class Progress:
    """A bar on a terminal, and now and then a line in a log."""

    def __init__(self, total: int, done: int, *, may_draw: bool) -> None:
        self._total, self._first, self._done = total, done + 1, done
        self._started = self._logged = time.monotonic()
        self._said: Counter[str] = Counter()
        self._bar = tqdm(
            total=total,
            initial=done,
            unit=" notes",
            leave=False,
            delay=_SECONDS_BEFORE_A_BAR,
            disable=not (may_draw and total > 1 and sys.stderr.isatty()),
        )

    def advance(self) -> None:
        self._done += 1
        self._bar.update()
        now = time.monotonic()
        # The wait for the first note is mostly the model's loading.
        if self._done == self._first:
            self._started = self._logged = now
        elif not sys.stderr.isatty() and now - self._logged > _SECONDS_BETWEEN_LOG_LINES:
            self._logged = now
            rate = (self._done - self._first) / (now - self._started)
            left = tqdm.format_interval(max(self._total - self._done, 0) / rate)
            say(f"{self._done:,} of {self._total:,} notes, {rate:.1f} a second, {left} left.")

    def say_sparingly(self, kind: str, message: str) -> None:
        self._said[kind] += 1
        if self._said[kind] <= _MOST_OF_A_KIND:
            say(message)

    def close(self) -> None:
        self._bar.close()
        for kind, count in self._said.items():
            if count > _MOST_OF_A_KIND:
                say(f"{count - _MOST_OF_A_KIND:,} more {kind} are not shown.")
