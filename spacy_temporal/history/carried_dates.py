"""The dates that links carry to a mention that has none of its own."""

import re
from bisect import bisect_left
from collections.abc import Mapping

from ..reasoning.arithmetic import together_label
from ..reasoning.bounds import Bound, spread
from ..reasoning.link import WORDING, Link, Mention
from ..reasoning.scheme import Scheme
from ..text.layout import layout_of
from ..text.sentences import sentence_numbers
from ..text.tense import PRESENT, tense_near
from ..times import Timex
from ..times.axes import calendar_position
from ..times.period import days_of
from .event import HYPOTHETICAL, OCCURRED, PLANNED
from .mention_dates import MentionDate

HISTORIES = ("past_history", "family", "social", "medications", "allergies")
_UNREAD = MentionDate(OCCURRED)
_BLANK_LINE = re.compile(r"\n\s*?\n")


class DateCarrier:
    """The model's links carry a date only with `min_score` or more, over at most `sentences`."""

    def __init__(
        self,
        text: str,
        dates: Mapping[Mention, MentionDate],
        times: Mapping[Mention, Timex],
        scheme: Scheme,
        min_score: float,
        sentences: int,
    ) -> None:
        self._layout, self._dates, self._times = layout_of(text), dates, times
        self._scheme, self._min_score, self._sentences = scheme, min_score, sentences
        self._tie = together_label(scheme)
        self._sentence = dict(
            zip(dates, sentence_numbers(text, (e[0] for e in dates)), strict=True)
        )
        self._breaks = [gap.start() for gap in _BLANK_LINE.finditer(self._layout.text)]

    def bounds(self, links: list[Link]) -> tuple[dict[Mention, Bound], dict[Mention, Bound]]:
        """Each mention's earliest day and its latest, where it has one."""
        sentence, firm = self._sentence, [link for link in links if link.origin != "model"]
        # Which time an event has is for the reader to say, so the model links only events here.
        guessed = [
            link
            for link in links
            if link.score >= self._min_score and link.origin == "model"
            if link.source in sentence and link.target in sentence
            # Both ends of a link that a date crosses are near the event that holds it.
            if abs(sentence[link.source] - sentence[link.target]) <= 2 * self._sentences
        ]
        return self._carried(firm, guessed, True), self._carried(firm, guessed, False)

    def _carried(
        self, firm: list[Link], guessed: list[Link], forward: bool
    ) -> dict[Mention, Bound]:
        own = self._own_bounds(forward)
        unsure = {e for e, d in self._dates.items() if d.start and not d.start.is_sure}
        sure = {mention: bound for mention, bound in own.items() if mention not in unsure}
        if not sure:
            return own
        by_rules, by_model = (
            spread(
                sure,
                links,
                self._scheme,
                forward=forward,
                may_cross=lambda holder, link, to: self._may_cross(holder, link, to, forward),
                holds_for_end=self._times.__contains__,
            )
            for links in (firm, guessed)
        )
        tighter = {
            event: bound
            for event, bound in by_model.items()
            if event not in by_rules or (bound.day > by_rules[event].day) == forward
        }
        return by_rules | tighter | own

    def _own_bounds(self, forward: bool) -> dict[Mention, Bound]:
        periods = {
            time: (days_of(calendar_position(timex.value, timex.end_value)), time)
            for time, timex in self._times.items()
        } | {e: (d.start.period, d.start.time) for e, d in self._dates.items() if d.start}
        return {
            mention: Bound(day, time)
            for mention, (period, time) in periods.items()
            if (day := period[not forward])
        }

    def _may_cross(self, holder: Mention, link: Link, to: Mention, forward: bool) -> bool:
        if (start := self._dates.get(to, _UNREAD).start) and not start.is_sure:
            return False
        if to not in self._dates or link.origin not in ("model", WORDING):
            return True
        target, source = self._dates[to], self._dates.get(link.source)
        # A rough time such as "years ago" gives an order, which must not pass for a date.
        if any(each and each.start and each.start.is_vague for each in (target, source)):
            return False
        if target.status in (PLANNED, HYPOTHETICAL) and link.label == self._tie:
            return False
        if link.origin == WORDING:
            return not (link.label == self._tie and forward and self._may_be_older(to))
        if target.start or not self._is_near(holder, to):
            return False
        return not (self._may_be_older(to) if forward else self._is_present(to))

    def _may_be_older(self, event: Mention) -> bool:
        is_listed = self._layout.section_at(event[0]) in HISTORIES
        return is_listed or self._dates[event].is_lasting or self._is_present(event)

    def _is_present(self, event: Mention) -> bool:
        return tense_near(self._layout.text, event[1]) == PRESENT

    def _is_near(self, a: Mention, b: Mention) -> bool:
        if a not in self._sentence or abs(self._sentence[a] - self._sentence[b]) > self._sentences:
            return False
        same_paragraph = bisect_left(self._breaks, a[0]) == bisect_left(self._breaks, b[0])
        return same_paragraph and self._layout.section_at(a[0]) == self._layout.section_at(b[0])
