"""A Doc's story, read once for the two components that need it."""

from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from ..cues.dating.story import Story
from .document_time import get_document_time
from .mentions import EVENTS, TIMES, read_group
from .status import statuses_of
from .timex import get_timex

_handed_on: WeakKeyDictionary[Doc, Story] = WeakKeyDictionary()


def read_story(doc: Doc, *, hand_on: bool = False) -> Story:
    """With `hand_on`, the next call may use this reading, if the mentions are still the same."""
    spans, note_date = read_group(doc, TIMES), get_document_time(doc)
    times = {mention: timex for mention, span in spans.items() if (timex := get_timex(span))}
    story = _handed_on.pop(doc, None)
    if (
        hand_on
        or story is None
        or (story.times, story.note_date) != (times, note_date)
        or story.statuses.keys() != read_group(doc, EVENTS).keys()
    ):
        story = Story(doc.text, statuses_of(doc), times, note_date)
    if hand_on:
        _handed_on[doc] = story
    return story
