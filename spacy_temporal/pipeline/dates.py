"""The `temporal_dates` component."""

from collections.abc import Iterable
from datetime import date, datetime

from spacy.tokens import Doc

from ..cues.dating.story import Story
from ..cues.status import HYPOTHETICAL, PLANNED
from ..reasoning.arithmetic import together_label
from ..reasoning.bounds import Bound
from ..reasoning.link import ARITHMETIC, Link, Mention
from ..reasoning.scheme import Scheme
from ..times.period import days_of
from ..times.timex import CALENDAR, NOTE
from .carried_dates import DateCarrier
from .corpus_rows import annotated_to_note, attributes_of
from .link_rows import read_links
from .story import take_story
from .timegraph import graph_of
from .when import Grounds, When, write_whens


class EventDater:
    """Give each event a status, and bounds from its own time or from the links.

    The model's links carry a date only with `min_score` or more, and over at most `sentences`.
    """

    def __init__(self, *, min_score: float = 0.9, sentences: int = 1) -> None:
        if not 0 <= min_score <= 1 or sentences < 0:
            raise ValueError(
                f"temporal_dates has min_score {min_score} and sentences {sentences}. "
                "Give a score from 0 to 1, and 0 or more sentences."
            )
        self.min_score = min_score
        self.sentences = sentences

    def __call__(self, doc: Doc) -> Doc:
        story, (scheme, (kept, entailed, dropped), _) = take_story(doc), read_links(doc)
        # Only a resolver sets links aside. Without one, they may contradict each other.
        if not entailed and not dropped:
            graph = graph_of(doc)
            kept, dropped = graph.accepted, graph.rejected
        carrier = DateCarrier(story, kept + entailed, scheme, self.min_score, self.sentences)
        earliest, latest = carrier.bounds(forward=True), carrier.bounds(forward=False)
        conflicts = _conflicts(story, dropped, scheme) | story.conflicts
        whens = {}
        for event, (status, cue) in story.statuses.items():
            first, last = _closed_by_note(story, event, earliest.get(event), latest.get(event))
            days = first and first.day, last and last.day
            to_note = annotated_to_note(attributes_of(doc, event)) or _to_note(story, event, *days)
            grounds = Grounds(
                cue, first and first.source, last and last.source, conflicts.get(event)
            )
            whens[event] = When(status, *days, to_note), grounds
        write_whens(doc, whens)
        return doc


def _today(story: Story) -> date | None:
    return story.note_date.date() if isinstance(story.note_date, datetime) else story.note_date


def _closed_by_note(
    story: Story, event: Mention, first: Bound | None, last: Bound | None
) -> tuple[Bound | None, Bound | None]:
    """What has happened began by the note's date. Borrowed bounds that cross are given up."""
    today, start = _today(story), story.starts.get(event)
    own = days_of(start.axes.get(CALENDAR)) if start and not start.is_vague else (None, None)
    if start and start.is_vague and today and story.statuses[event].name == PLANNED:
        first = Bound(today, None)
    has_begun = story.statuses[event].name not in (PLANNED, HYPOTHETICAL)
    if has_begun and today and not own[1] and (last is None or last.day > today):
        last = Bound(today, None)
    if first and last and first.day > last.day:
        return first if own[0] else None, last if own[1] or not own[0] else None
    return first, last


def _to_note(story: Story, event: Mention, first: date | None, last: date | None) -> str | None:
    today, start = _today(story), story.starts.get(event)
    status, section = story.statuses[event].name, story.section_of(event)
    position = start.axes.get(NOTE) if start else None
    if (today and last and last < today) or (position and position.latest <= 0):
        return "BEFORE"
    if status == PLANNED or (position and position.earliest >= 1):
        return "AFTER"
    if status == HYPOTHETICAL:
        return None
    if (today and first == last == today) or (position and position[1:] == (0, 1)):
        return "OVERLAP"
    if story.is_history(event) and section not in ("medications", "allergies", "social"):
        return "BEFORE"
    if story.tense_of(event) == "past":
        return "BEFORE"
    is_now = section in ("assessment", "assessment_and_plan", "review_of_systems", "medications")
    return "OVERLAP" if is_now or story.tense_of(event) == "present" else None


def _conflicts(story: Story, dropped: Iterable[Link], scheme: Scheme) -> dict[Mention, Mention]:
    """The times of two events whose dates and whose stated order cannot both be right."""
    conflicts: dict[Mention, Mention] = {}
    for link in dropped:
        if link.origin not in ("model", ARITHMETIC) and link.label != together_label(scheme):
            starts = {end: story.starts.get(end) for end in (link.source, link.target)}
            times = {e: s.time for e, s in starts.items() if s and s.time and not s.is_vague}
            if len(times) == 2:
                conflicts |= times
    return conflicts
