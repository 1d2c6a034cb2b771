"""One event from what several notes say of it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from math import log1p
from typing import NamedTuple

from ..times.period import OPEN, Period
from ..times.timex import NOTE
from .accounts import Account
from .coding import site_name
from .event import (
    ALLERGY,
    END,
    GOLD,
    MEDICATION,
    OBSERVATION,
    OCCURRED,
    PLANNED,
    PROBLEM,
    START,
    Event,
    Reason,
)
from .names import name_event

# How much a date counts if it is written out, counted from another day, or only implied.
_OUTRIGHT, _COUNTED, _IMPLIED = 1.0, 0.6, 0.4
_COPIED = 0.1
# "Three weeks ago" may be off by this share of its length without anyone's being wrong.
_ROUNDING = 0.3
_MOST_RIVALS = 30


class _Claim(NamedTuple):
    """The days that one note gives for a start or an end."""

    period: Period
    weight: float
    slack: float
    account: Account
    reasons: list[Reason]


def reconcile(accounts: Sequence[Account]) -> Event:
    """The accounts are in the order of their notes."""
    if len(accounts) == 1:
        return accounts[0].event
    if gold := [each.event for each in accounts if each.event.origin == GOLD]:
        mentions = tuple(mention for each in accounts for mention in each.event.mentions)
        return replace(gold[-1], id=accounts[0].event.id, mentions=mentions)
    major = [each for each in accounts if each.event.kind != OBSERVATION] or accounts
    kind = Counter(each.event.kind for each in major).most_common(1)[0][0]
    # What happened outranks what was planned of it.
    status = OCCURRED if any(a.event.status == OCCURRED for a in major) else major[0].event.status
    telling = [each for each in accounts if each.event.status == status]
    fresh = [a for a in telling if not a.is_copied and a.event.kind != OBSERVATION] or telling[:1]
    starts, ends = (_claims(telling, side) for side in (START, END))
    plans = [each for each in major if each.event.status == PLANNED]
    if status == PLANNED:
        start, for_start = _last_plan(starts, telling)
    else:
        start, for_start = _as_planned(*_start(starts, telling, kind), _claims(plans, START))
        ends = ends or _claims(plans, END)
    end, for_end = _end(ends, start, fresh, kind)
    agreed = [*for_start, *for_end]
    if kind == PROBLEM:
        # A date from within its course is that of a new finding, and no other onset.
        starts = [claim for claim in starts if not _known_by(telling).precedes(claim.period)]
    disputed = [
        *(claim for claim in starts if status != PLANNED and _disputes(claim, for_start, start)),
        *(claim for claim in ends if _disputes(claim, for_end, end)),
    ]
    undated = (r for a in telling for r in a.event.reasons if r.period == OPEN)
    periods = {START: start, END: end}
    return replace(
        fresh[-1].event,
        id=accounts[0].event.id,
        name=next(filter(None, (site_name(each.event) for each in major)), None)
        or name_event([m.text for each in major for m in each.event.mentions], kind),
        kind=kind,
        suspected=all(each.event.suspected for each in fresh),
        start=start,
        end=end,
        ongoing=_ongoing(fresh),
        score=max(each.event.score for each in [claim.account for claim in for_start] or fresh),
        codes=tuple(dict.fromkeys(code for each in accounts for code in each.event.codes)),
        mentions=tuple(mention for each in accounts for mention in each.event.mentions),
        reasons=(
            *(reason for claim in agreed for reason in claim.reasons),
            *(reason for reason in undated if not periods[reason.side].is_closed),
        ),
        conflicts=(
            *(r for a in telling for r in a.event.conflicts if r not in a.copied_reasons),
            *(reason for claim in disputed for reason in claim.reasons),
        ),
    )


def _claims(accounts: Sequence[Account], side: str) -> list[_Claim]:
    claims = []
    first = min(filter(None, (each.stated(side).latest for each in accounts)), default=date.max)
    for account in accounts:
        period, reasons = account.stated(side), account.reasons(side)
        worded = [reason for reason in reasons if reason.text]
        is_copied = account.copied_reasons.issuperset(worded) if worded else account.is_copied
        if period == OPEN or (is_copied and not worded and account is not accounts[0]):
            continue
        is_outright = any(reason.anchor is None for reason in worded)
        days_since = max((account.day - first).days, 0) if account.day else 365
        weight = _OUTRIGHT if is_outright else _COUNTED if worded else _IMPLIED
        # A note that is close to the event knows better than a late one.
        weight *= (0.3 + account.event.score) / (1 + log1p(days_since) / 4)
        is_rounded = not is_outright and any(reason.anchor == NOTE for reason in worded)
        slack = (
            _ROUNDING * abs((account.day - period.ends[0]).days)
            if is_rounded and account.day
            else 0
        )
        claims.append(
            _Claim(period, weight * (_COPIED if is_copied else 1), slack, account, reasons)
        )
    return claims


def _start(
    claims: Sequence[_Claim], accounts: Sequence[Account], kind: str
) -> tuple[Period, list[_Claim]]:
    """Nothing starts after a note that already tells of it."""
    possible = [claim for claim in claims if not _known_by(accounts).precedes(claim.period)]
    if kind in (PROBLEM, MEDICATION, ALLERGY):
        # "Found today" does not say that it began today.
        onsets = [c for c in possible if _is_worded(c)]
        first = min((c.period for c in onsets), default=OPEN)
        possible = [c for c in possible if _is_worded(c) or not first.precedes(c.period)]
    if possible:
        return _best_supported(possible)
    limits = OPEN
    for account in accounts:
        period = account.event.start
        if account.stated(START) == OPEN and not period.excludes(limits):
            # A later note's stay says nothing of when an earlier event began.
            limits = limits.within(period if limits == OPEN else Period(None, period.latest))
    bounds = [
        _Claim(limits, 0, 0, a, a.reasons(START)) for a in accounts if a.stated(START) == OPEN
    ]
    return limits, bounds


def _known_by(accounts: Sequence[Account]) -> Period:
    return Period(None, next((each.day for each in accounts if each.day), None))


def _as_planned(
    start: Period, agreed: list[_Claim], plans: Sequence[_Claim]
) -> tuple[Period, list[_Claim]]:
    """What was booked for a day, and is later told as done on no other, took place on that day."""
    if (
        plans
        and not start.day
        and (last := plans[-1]).period.day
        and not last.period.excludes(start)
    ):
        return last.period, [last, *agreed]
    return start, agreed


def _last_plan(
    claims: Sequence[_Claim], accounts: Sequence[Account]
) -> tuple[Period, list[_Claim]]:
    """A plan that is moved has its new date."""
    if not claims:
        return accounts[-1].event.start, []
    last = claims[-1]
    return _best_supported([claim for claim in claims if not _are_apart(claim, last)])


def _end(
    claims: Sequence[_Claim], start: Period, accounts: Sequence[Account], kind: str
) -> tuple[Period, list[_Claim]]:
    going = [a for a in accounts if a.day and a.event.ongoing and a.stated(END) == OPEN]
    said, listed = (
        Period(each[-1].day if each else None, None)
        for each in (going, [a for a in going if kind == PROBLEM or _is_taken(a.event)])
    )
    possible = [
        claim
        for claim in claims
        if not (
            claim.period.precedes(start)
            or claim.period.precedes(said if _is_expected(claim) else listed)
        )
    ]
    # An end that a note reports outranks one that an earlier note expected.
    reported = [claim for claim in possible if not _is_expected(claim)]
    if possible:
        return _best_supported(reported or possible[-1:])
    last = accounts[-1].event.end
    return OPEN if last.is_closed or last.precedes(start) else last, []


def _is_taken(event: Event) -> bool:
    """Only a plain sign that a drug is taken outweighs a note that has reported its end."""
    return any(m.section == "medications" or m.role in ("resume", "change") for m in event.mentions)


def _best_supported(claims: Sequence[_Claim]) -> tuple[Period, list[_Claim]]:
    """The period that most weight agrees with, made as fine as the claims that agree allow."""
    weights: dict[Period, float] = defaultdict(float)
    for claim in claims:
        # Later notes repeat each other, so many of them count little more than one.
        weights[claim.period] = max(weights[claim.period], claim.weight) + claim.weight / 10
    rivals = sorted(weights, key=lambda period: -weights[period])[:_MOST_RIVALS]

    def support(period: Period) -> float:
        agreeing = (weights[other] for other in rivals if not other.excludes(period))
        return weights[period] + sum(agreeing) / 2

    best = max(rivals, key=support)
    for period in rivals:
        best = best if period.excludes(best) else best.within(period)
    return best, [claim for claim in claims if not claim.period.excludes(best)]


def _is_worded(claim: _Claim) -> bool:
    return any(reason.text for reason in claim.reasons)


def _is_expected(claim: _Claim) -> bool:
    return Period(None, claim.account.day).precedes(claim.period)


def _are_apart(a: _Claim, b: _Claim) -> bool:
    gap = max(
        (a.period.ends[0] - b.period.ends[1]).days, (b.period.ends[0] - a.period.ends[1]).days
    )
    return gap > a.slack + b.slack


def _disputes(claim: _Claim, agreed: Sequence[_Claim], period: Period) -> bool:
    """Whether a note's own words give another date, by more than rounding explains."""
    is_own = _is_worded(claim) and not claim.account.copied_reasons.issuperset(claim.reasons)
    if not (is_own and claim.period.excludes(period)) or _is_expected(claim):
        return False
    return all(
        _are_apart(claim, other) for other in agreed[:_MOST_RIVALS] if other.period.is_closed
    )


def _ongoing(accounts: Sequence[Account]) -> bool | None:
    said = (each.event.ongoing for each in reversed(accounts))
    return next((ongoing for ongoing in said if ongoing is not None), None)
