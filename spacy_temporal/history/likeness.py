"""The chance that what a note tells of is an event that earlier notes have told of."""

from datetime import date
from math import log1p

from ..times.period import OPEN, Period
from .accounts import Account
from .event import (
    ALLERGY,
    ENCOUNTER,
    MEDICATION,
    OBSERVATION,
    OCCURRED,
    PLANNED,
    PROBLEM,
    PROCEDURE,
    START,
    TEST,
)
from .fitted import Signs
from .threads import Thread, Wording

# Each has its own weights. Notes and models disagree on what is a test and what a procedure.
SORTS = {
    PROBLEM: PROBLEM,
    MEDICATION: MEDICATION,
    ALLERGY: MEDICATION,
    PROCEDURE: TEST,
    TEST: TEST,
    ENCOUNTER: ENCOUNTER,
}
_NEAR_DAYS, _LONGEST_HOLD, _LONGEST_EPISODE, _DAYS_IN_A_YEAR = 2, 30, 90, 365


def sort_of(earlier: Thread, later: Thread) -> str:
    return SORTS[later.kind if earlier.kind == OBSERVATION else earlier.kind]


def may_be_one(earlier: Thread, later: Thread) -> bool:
    """The limits that no likeness overrules."""
    kinds = {earlier.kind, later.kind} - {OBSERVATION}
    is_namesake = not earlier.wording.exact.isdisjoint(later.wording.exact)
    # The model may mistake a name's kind, but a drug is never the allergy to it.
    if len(kinds) > 1 and kinds != {TEST, PROCEDURE} and (ALLERGY in kinds or not is_namesake):
        return False
    ours, theirs = earlier.wording.sides, later.wording.sides
    if ours and theirs and ours.isdisjoint(theirs):
        return False
    if _is_mere_copy(later.last) or not (earlier.start.is_closed and later.start.is_closed):
        return True
    gap = _gap(earlier.start, later.start)
    if kinds <= {TEST, PROCEDURE, ENCOUNTER}:
        # Another date is a slip of memory only in a later note, and for what had been told before.
        is_same_note = earlier.last.note == later.last.note
        if gap and (is_same_note or _is_after(later, earlier.known_by)):
            return gap <= _NEAR_DAYS and not is_same_note
    is_finished_course = earlier.kind == MEDICATION and earlier.ongoing is False
    is_episode = is_finished_course or "acute" in earlier.wording.groups & later.wording.groups
    if is_episode and gap > _LONGEST_EPISODE and _is_after(later, earlier.last.day):
        return False
    has_ended = earlier.end.is_closed and earlier.end.precedes(later.start)
    return not (has_ended and _gap(earlier.end, later.start) > _LONGEST_HOLD)


def must_be_one(earlier: Thread, later: Thread, *, is_original: bool) -> bool:
    """Copied text counts once, and nobody has one lasting disease twice."""
    if is_original and _is_mere_copy(later.last):
        return True
    is_shared = not earlier.wording.concepts.isdisjoint(later.wording.concepts)
    return is_shared and earlier.is_lasting and later.is_lasting


def _is_mere_copy(account: Account) -> bool:
    worded = (reason for reason in account.reasons(START) if reason.text)
    return account.is_copied and account.copied_reasons.issuperset(worded)


def signs_of(earlier: Thread, later: Thread, *, is_original: bool) -> Signs:
    """`later` has one account. `is_original`: One of its sentences was copied from `earlier`."""
    account = later.last
    return {
        "bias": 1,
        "original": is_original,
        "original and copied": is_original and account.is_copied,
        "one is minor": OBSERVATION in (earlier.kind, later.kind),
        "other kind": earlier.kind != later.kind,
        "same note": earlier.last.note == account.note,
        "often told": min(log1p(len(earlier.accounts) - 1), 2),
        "years since told": _years(earlier.last.day, account.day),
        **_by_name(earlier.wording, later.wording),
        **_by_date(earlier, later, account),
    }


def _by_name(ours: Wording, theirs: Wording) -> Signs:
    is_namesake = not ours.exact.isdisjoint(theirs.exact)
    inward, outward = _covered(theirs, ours), _covered(ours, theirs)
    signs: Signs = {
        "same name": is_namesake and not theirs.is_vague,
        "same concept": not ours.concepts.isdisjoint(theirs.concepts),
        "other concept": bool(ours.concepts and theirs.concepts and not is_namesake),
        "name is within earlier": inward,
        "name is all within earlier": inward == 1,
        "earlier is within name": outward,
        "earlier is all within name": outward == 1,
        "no word shared": ours.stems.isdisjoint(theirs.stems),
        "letters shared": len(ours.trigrams & theirs.trigrams)
        / max(min(len(ours.trigrams), len(theirs.trigrams)), 1),
        "initials": bool(ours.initials & theirs.exact or theirs.initials & ours.exact),
        "shortened": _is_shortened(ours, theirs) or _is_shortened(theirs, ours),
        "vague": theirs.is_vague,
        "earlier is vague": ours.is_vague,
    }
    for group in ("method", "setting", "disease", "site", "class"):
        a, b = ({name for of, name in each.families if of == group} for each in (ours, theirs))
        signs[f"same {group}"] = not a.isdisjoint(b)
        signs[f"other {group}"] = bool(a and b) and a.isdisjoint(b)
    signs["vague, of its family"] = theirs.is_vague and bool(ours.families & theirs.families)
    signs["both cancer"] = ("disease", "cancer") in ours.families & theirs.families
    signs["one is a relapse"] = any(
        ("disease", name) in ours.families ^ theirs.families for name in ("relapse", "metastasis")
    )
    return signs


def _is_shortened(ours: Wording, theirs: Wording) -> bool:
    """As "pred" is from "prednisone"."""
    short = tuple(word for word in ours.words if len(word) > 2 and word not in theirs.words)
    return any(word.startswith(short) for word in theirs.words)


def _covered(ours: Wording, theirs: Wording) -> float:
    """The largest share of one name's words that the others have."""
    return max((len(stems & theirs.stems) / len(stems) for stems in ours.each_stems), default=0)


def _by_date(earlier: Thread, later: Thread, account: Account) -> Signs:
    was_planned, is_planned = earlier.status == PLANNED, later.status == PLANNED
    ours = earlier.planned_for if was_planned else earlier.start
    theirs = later.planned_for if is_planned else later.start
    are_dated = ours.is_closed and theirs.is_closed
    gap = _gap(ours, theirs) if are_dated else 0
    is_new = not was_planned and _is_after(later, earlier.known_by)
    is_worded = any(reason.text for reason in account.reasons(START))
    has_ended = earlier.ongoing is False or earlier.end.precedes(Period(account.day, None))
    is_started = any(mention.role == "start" for mention in account.event.mentions)
    is_done = was_planned and later.status == OCCURRED
    return {
        "same day": are_dated and ours.day is not None and ours == theirs,
        "dates agree": are_dated and not gap,
        "dates are near": 0 < gap <= _NEAR_DAYS,
        "dates differ": gap > _NEAR_DAYS and not was_planned,
        "years apart": 0 if was_planned else min(log1p(gap) / log1p(_DAYS_IN_A_YEAR), 2),
        "undated": not theirs.is_closed and not is_planned,
        "earlier is undated": not ours.is_closed and not was_planned,
        "new since told": is_new,
        "new since told, in words": is_new and is_worded,
        "new since ended": is_new and has_ended,
        "begins after end": earlier.end.precedes(theirs) and earlier.end != OPEN,
        "taken up again": has_ended and later.ongoing is True,
        "new, and was in courses": is_new
        and not earlier.wording.groups.isdisjoint(("antimicrobial", "acute", "symptom")),
        "goes on": earlier.ongoing is True,
        "started again": is_started and is_new,
        "both planned, later": was_planned
        and is_planned
        and ours.precedes(Period(account.day, None)),
        "both planned": was_planned and is_planned,
        "planned again": is_planned and not was_planned,
        "done as planned": is_done,
        "done after plan": is_done and _is_after(later, earlier.accounts[0].day, same_day=True),
        "done before plan": is_done and theirs.precedes(Period(earlier.accounts[0].day, None)),
        "plan is far off": min(log1p(gap) / log1p(_DAYS_IN_A_YEAR), 2) if was_planned else 0,
    }


def _is_after(thread: Thread, day: date | None, *, same_day: bool = False) -> bool:
    first = thread.start.earliest
    return bool(day and first and (first > day or (same_day and first == day)))


def _gap(a: Period, b: Period) -> int:
    """The days between two closed periods."""
    return max((b.ends[0] - a.ends[1]).days, (a.ends[0] - b.ends[1]).days, 0)


def _years(first: date | None, last: date | None) -> float:
    """On a logarithmic scale, on which a year is 1."""
    days = max((last - first).days, 0) if first and last else 0
    return min(log1p(days) / log1p(_DAYS_IN_A_YEAR), 1.5)
