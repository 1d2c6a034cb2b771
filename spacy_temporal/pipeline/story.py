"""A Doc's story, read once for the two components that need it."""

from collections.abc import Mapping
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span

from ..cues.dating.starts import Start, on_axes
from ..cues.dating.story import Story
from ..cues.status import Status
from ..doc_text import text_of
from ..reasoning.link import Mention
from ..text.lines import with_own_lines
from ..times import Timex, positions
from ..times.period import Period, as_origin
from .as_read import read_as, starts_as_read
from .document_time import get_document_time
from .mentions import EVENTS, TIMES, read_group
from .status import statuses_of
from .timex import get_timex
from .when import set_whens

_HISTORY_FLAGS = ("is_historical", "history")  # medspaCy's and EDS-NLP's
_handed_on: WeakKeyDictionary[Doc, Story] = WeakKeyDictionary()


def read_and_hand_on(doc: Doc, time_spans: Mapping[Mention, Span]) -> Story:
    story = _handed_on[doc] = _read(doc, _timexes(time_spans))
    return story


def take_story(doc: Doc) -> Story:
    """The reading that was handed on, if the mentions are still the same, or else a new one."""
    story, times = _handed_on.pop(doc, None), _timexes(read_group(doc, TIMES))
    is_current = (
        story is not None
        and (story.times, story.note_date) == (times, get_document_time(doc))
        and story.statuses.keys() == read_group(doc, EVENTS).keys()
    )
    return story if story and is_current else _read(doc, times)


def _timexes(spans: Mapping[Mention, Span]) -> dict[Mention, Timex]:
    return {mention: timex for mention, span in spans.items() if (timex := get_timex(span))}


def _read(doc: Doc, times: Mapping[Mention, Timex]) -> Story:
    text = with_own_lines(text_of(doc))
    readings = read_as(doc, read_group(doc, EVENTS))
    given = {m: when for m, when in set_whens(doc).items() if m in read_group(doc, EVENTS)}
    statuses = statuses_of(doc, readings) | {m: Status(when.status) for m, when in given.items()}
    story = Story(text, statuses, times, get_document_time(doc), _historical(doc))
    for event, start in list(starts_as_read(doc, readings, times, story.starts)):
        story.conflicts.pop(event, None)
        if start is None:
            del story.starts[event]
        else:
            story.starts[event] = start
    for event, when in given.items():
        story.statuses[event] = Status(when.status)
        if (period := Period(when.earliest, when.latest)).is_closed:
            story.starts[event] = Start(on_axes(positions(as_origin(period), story.note_date)))
    return story


def _historical(doc: Doc) -> set[Mention]:
    flags = [flag for flag in _HISTORY_FLAGS if Span.has_extension(flag)]
    events = read_group(doc, EVENTS) if flags else {}
    return {event for event in events if any(events[event]._.get(flag) is True for flag in flags)}
