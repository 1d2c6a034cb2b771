"""Which links may carry a date to an event that has none of its own."""

import re
from bisect import bisect_left

from ..cues.dating.story import Story
from ..cues.status import HYPOTHETICAL, PLANNED
from ..reasoning.arithmetic import together_label
from ..reasoning.bounds import Bound, spread
from ..reasoning.link import WORDING, Link, Mention
from ..reasoning.scheme import Scheme
from ..text.sentences import sentence_numbers
from ..times.axes import calendar_position
from ..times.period import days_of
from ..times.timex import CALENDAR

_BLANK_LINE = re.compile(r"\n\s*?\n")


class DateCarrier:
    def __init__(
        self, story: Story, links: list[Link], scheme: Scheme, min_score: float, sentences: int
    ) -> None:
        self._story, self._scheme, self._sentences = story, scheme, sentences
        self._tie, events = together_label(scheme), story.statuses
        self._firm = [link for link in links if link.origin != "model"]
        numbers = sentence_numbers(story.text, (event[0] for event in events))
        self._sentence = sentence = dict(zip(events, numbers, strict=True))
        # Which time an event has is for the rules to say, so the model links only events here.
        self._guessed = [
            link
            for link in links
            if link.origin == "model" and link.score >= min_score
            if link.source in events and link.target in events
            # Both ends of a link that a date crosses are near the event that holds it.
            if abs(sentence[link.source] - sentence[link.target]) <= 2 * sentences
        ]
        self._breaks = [gap.start() for gap in _BLANK_LINE.finditer(story.text)]

    def bounds(self, *, forward: bool) -> dict[Mention, Bound]:
        """Each mention's earliest day if `forward`, else its latest, where there is one."""
        own = self._own_bounds(forward)
        if not own:
            return {}
        by_rules, by_model = (
            spread(
                own,
                links,
                self._scheme,
                forward=forward,
                may_cross=lambda holder, link, to: self._may_cross(holder, link, to, forward),
                holds_for_end=self._story.times.__contains__,
            )
            for links in (self._firm, self._guessed)
        )
        tighter = {
            event: bound
            for event, bound in by_model.items()
            if event not in by_rules or (bound.day > by_rules[event].day) == forward
        }
        return by_rules | tighter | own

    def _own_bounds(self, forward: bool) -> dict[Mention, Bound]:
        times, starts = self._story.times, self._story.starts
        placed = {t: (calendar_position(x.value, x.end_value), t) for t, x in times.items()}
        placed_events = {
            e: (s.axes.get(CALENDAR), s.time) for e, s in starts.items() if not s.is_vague
        }
        return {
            mention: Bound(day, time)
            for mention, (position, time) in (*placed.items(), *placed_events.items())
            if (day := days_of(position)[not forward])
        }

    def _may_cross(self, holder: Mention, link: Link, to: Mention, forward: bool) -> bool:
        story = self._story
        if to not in story.statuses or link.origin not in ("model", WORDING):
            return True
        start = story.starts.get(to)
        # A rough time such as "years ago" gives an order, which must not pass for a date.
        if any(each and each.is_vague for each in (start, story.starts.get(link.source))):
            return False
        if story.statuses[to].name in (PLANNED, HYPOTHETICAL) and link.label == self._tie:
            return False
        if link.origin == WORDING:
            return not (link.label == self._tie and forward and story.may_be_older(to))
        if start or not self._is_near(holder, to):
            return False
        return not story.may_be_older(to) if forward else story.tense_of(to) != "present"

    def _is_near(self, a: Mention, b: Mention) -> bool:
        if a not in self._sentence or abs(self._sentence[a] - self._sentence[b]) > self._sentences:
            return False
        same_paragraph = bisect_left(self._breaks, a[0]) == bisect_left(self._breaks, b[0])
        return same_paragraph and self._story.section_of(a) == self._story.section_of(b)
