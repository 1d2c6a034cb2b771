"""Which of the events in a patient's notes are one. The notes are taken in the order of time."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from .accounts import Account, Passage
from .event import OBSERVATION, OCCURRED, PLANNED
from .fitted import chance
from .likeness import SORTS, may_be_one, must_be_one, signs_of, sort_of
from .threads import Thread

LIKELY = 0.2
# How many events each word or date brings to mind. The bound keeps the work linear.
_RECALLED = 6
# From an earlier event, a later note's, and whether the later one's words were copied from it.
Judge = Callable[[Thread, Thread, bool], float]


def likeness(earlier: Thread, later: Thread, is_original: bool) -> float:
    return chance(sort_of(earlier, later), signs_of(earlier, later, is_original=is_original))


def follow(notes: Iterable[Sequence[Account]], judge: Judge = likeness) -> list[Thread]:
    """The events, in the order in which they were first told."""
    memory, threads = _Memory(), []
    for accounts in notes:
        own = [Thread(account) for account in accounts]
        joined = _join(own, memory, judge)
        threads += [thread for thread in own if thread not in joined]
        for thread in own:
            memory.remember(joined.get(thread, thread), thread)
    return threads


def _join(own: Sequence[Thread], memory: "_Memory", judge: Judge) -> dict[Thread, Thread]:
    """Add each of a note's events to the earlier one that it is, the surest first."""

    def score(earlier: Thread, later: Thread) -> float:
        is_original = earlier in memory.originals(later)
        if not (_is_major(earlier) or _is_major(later)):
            return is_original or not earlier.start.excludes(later.start)
        if not may_be_one(earlier, later):
            return 0
        return judge(earlier, later, is_original) + must_be_one(
            earlier, later, is_original=is_original
        )

    scored = [(score(a, b), a, b) for b in own for a in memory.recall(b)]
    joined: dict[Thread, Thread] = {}
    for first_score, earlier, later in sorted(scored, key=lambda row: -row[0]):
        if first_score <= LIKELY or later in joined:
            continue
        # The note itself took the two for different events, which lowers the score.
        if earlier.last.note != later.last.note or score(earlier, later) > LIKELY:
            earlier.add(later.last)
            joined[later] = earlier
    return joined


def _is_major(thread: Thread) -> bool:
    return thread.kind != OBSERVATION and thread.status in (OCCURRED, PLANNED)


class _Memory:
    """The earlier events, by all that may bring them to mind."""

    def __init__(self) -> None:
        self._by_cue: dict[Hashable, dict[Thread, None]] = defaultdict(dict)
        self._by_passage: dict[Passage, Thread] = {}

    def remember(self, thread: Thread, newest: Thread) -> None:
        for cue in dict.fromkeys([*_cues(thread), *_cues(newest)]):
            recent = self._by_cue[cue]
            recent.pop(thread, None)
            recent[thread] = None
            if len(recent) > _RECALLED:
                del recent[next(iter(recent))]
        self._by_passage |= dict.fromkeys(newest.last.passages, thread)

    def originals(self, thread: Thread) -> list[Thread]:
        passages = sorted(thread.last.passages & self._by_passage.keys())
        return [self._by_passage[passage] for passage in passages]

    def recall(self, thread: Thread) -> Iterable[Thread]:
        cued = (each for cue in _cues(thread) for each in reversed(self._by_cue.get(cue, {})))
        copied = (each for each in self.originals(thread) if _standing(each) == _standing(thread))
        return dict.fromkeys([*copied, *cued])


def _standing(thread: Thread) -> Hashable:
    """What is denied, hypothetical or a relative's is one only with its like."""
    return OCCURRED if thread.status in (OCCURRED, PLANNED) else (thread.status, thread.kind)


def _cues(thread: Thread) -> Iterator[Hashable]:
    """In an order that does not depend on how strings are hashed."""
    wording = thread.wording
    yield from ((_standing(thread), name) for name in sorted(wording.exact))
    if _is_major(thread):
        sort, began = SORTS[thread.kind], thread.start.earliest
        yield from ((sort, "word", stem) for stem in sorted(wording.stems))
        yield from ((sort, *family) for family in sorted(wording.families))
        yield from ((sort, "short", name) for name in sorted(wording.initials | wording.exact))
        if began:
            yield from ((sort, began), (sort, began.year, began.month))
        yield sort, thread.status
