"""The `temporal_rules` component."""

import re
from collections.abc import Iterator
from itertools import pairwise

from spacy.tokens import Doc

from ..cues.connectives import connective_links
from ..cues.dating.milestones import NAMES
from ..cues.dating.starts import Start, is_within
from ..cues.dating.story import Story
from ..reasoning.arithmetic import arithmetic_links, same_days, successions
from ..reasoning.graph import TimeGraph
from ..reasoning.link import ARITHMETIC, WORDING, Link, Mention
from ..reasoning.resolver import Resolution, rank_links
from ..reasoning.schemes import DEFAULT_SCHEME
from ..times import positions
from ..times.timex import ADMISSION
from .link_rows import read_links, write_links
from .mentions import EVENTS, TIMES, read_group
from .story import read_and_hand_on

# The resolver takes them in this order, so a connective yields to two dates.
_DATES, _CONNECTIVE, _TIE = 1.0, 0.98, 0.95
# The model's order within one day or year stands if it is this sure: a tie says less.
_SURE = 0.6
_SAME_DAY_STEP = re.compile(r"(?:(?P<on>later)|earlier)\s", re.I)
_WITHIN_A_DAY = re.compile(r"\b(?:later|earlier|that|same|after|before)\b", re.I)


def add_rule_links(doc: Doc) -> Doc:
    """Add the links that dates and connectives settle, in place of those of an earlier run."""
    stored = read_links(doc)
    # Other schemes tell containing from coinciding, which these rules do not.
    if stored.scheme != DEFAULT_SCHEME:
        return doc
    others = [link for link in stored.all_links() if link.origin not in (WORDING, ARITHMETIC)]
    times = read_group(doc, TIMES)
    links = others + _rule_links(read_and_hand_on(doc, times), others)
    spans = stored.spans | read_group(doc, EVENTS) | times
    write_links(doc, stored.scheme, Resolution(links, [], []), spans)
    return doc


def _rule_links(story: Story, others: list[Link]) -> list[Link]:
    placed = {event: start.axes.values() for event, start in story.starts.items()}
    orders = [Link(a, b, "BEFORE", _DATES, WORDING) for a, b in successions(placed)]
    orders += _orders_within_a_day(story)
    orders += _one_admission(story)
    ties: list[Link] = []
    for link in connective_links(story.text, list(story.statuses), list(story.times)):
        link = link._replace(score=min(link.score, _CONNECTIVE), origin=WORDING)
        (ties if link.label == "OVERLAP" else orders).append(link)
    # A tie says least, so one that goes against anything else is not offered at all.
    ties = [*_ties(story), *ties]
    times = {time: positions(timex, story.note_date) for time, timex in story.times.items()}
    firmer = [
        *rank_links(link for link in others if link.origin != "model"),
        *arithmetic_links(times, DEFAULT_SCHEME),
        *orders,
        *(link for link in others if _orders_within_a_time(link, story)),
    ]
    rejected = set(TimeGraph(DEFAULT_SCHEME, firmer + ties).rejected)
    # Two rules may give the same link.
    distinct: dict[tuple[Mention, Mention, str], Link] = {}
    for link in orders + [link for link in ties if link not in rejected]:
        distinct.setdefault(link[:3], link)
    return list(distinct.values())


def _orders_within_a_day(story: Story) -> Iterator[Link]:
    """What happens "later that day" follows the last event that was told of that day."""
    dated = [(event, start) for event, start in story.starts.items() if start.time]
    last: tuple[Mention, Start] | None = None
    for (event, start), (following, next_start) in pairwise(dated):
        if start.time != next_start.time:
            last = event, start
        step = next_start.time and _SAME_DAY_STEP.match(story.text, *next_start.time)
        if last and step and any(is_within(p, last[1].axes) for p in next_start.axes.values()):
            yield Link(
                last[0], following, "BEFORE" if step["on"] else "AFTER", _CONNECTIVE, WORDING
            )


def _one_admission(story: Story) -> Iterator[Link]:
    """The "admission" of "on admission" is the "admitted" whose date it took."""
    first: dict[Mention, Mention] = {}
    for event, start in story.starts.items():
        is_admission = NAMES[ADMISSION].fullmatch(story.text, *event)
        if start.time and is_admission and first.setdefault(start.time, event) != event:
            yield Link(first[start.time], event, "OVERLAP", _TIE, WORDING)


def _ties(story: Story) -> Iterator[Link]:
    """Each event with its own time, the nearest first, and then the events of one day."""
    owners = {e: s.time for e, s in story.starts.items() if s.is_at and s.time and s.time != e}
    for event in sorted(owners, key=lambda event: abs(event[0] - owners[event][0])):
        yield Link(event, owners[event], "OVERLAP", _TIE, WORDING)
    days = [event for event, time in owners.items() if story.times[time].type != "TIME"]
    for a, b in same_days({event: story.starts[event].axes.values() for event in days}):
        if owners[a] != owners[b]:
            yield Link(a, b, "OVERLAP", _TIE, WORDING)


def _orders_within_a_time(link: Link, story: Story) -> bool:
    """Whether the model is sure of the order of two events that one time covers."""
    if link.origin != "model" or link.label == "OVERLAP" or link.score < _SURE:
        return False
    first, second = story.starts.get(link.source), story.starts.get(link.target)
    if not (first and second and first.time and second.time):
        return False
    goes_on = _WITHIN_A_DAY.search(story.text, *max(first.time, second.time))
    return first.time == second.time or (first.axes == second.axes and goes_on is not None)
