"""A chart as the heads learn it, and as a history is scored against it."""

import re
from collections.abc import Iterator
from datetime import timedelta

from charts import KINDS, ROLES, STATUSES, Chart, EventLine, Link, Mark, Place, days_of

from spacy_temporal.episodes.phrases import Form, NotePhrases, Phrase, find_phrases
from spacy_temporal.evaluation.histories import Demand, ExpectedDate, ExpectedEvent, ExpectedHistory
from spacy_temporal.history.calendar import Calendar
from spacy_temporal.history.dating import Course, claims_of
from spacy_temporal.history.event import END, OBSERVATION, OCCURRED, PLANNED, START
from spacy_temporal.history.labels import (
    LabelledLink,
    LabelledMention,
    LabelledTime,
    as_reading,
    targets_of,
)
from spacy_temporal.history.reading import AFTER, BEFORE, LENGTH, NONE, TimeLink
from spacy_temporal.text.lines import with_own_lines
from spacy_temporal.times.period import OPEN, Period
from spacy_temporal.times.timex import ADMISSION, DISCHARGE, NOTE, OPERATION

_RELATIONS = {"s": START, "e": END, "for": LENGTH, "before": BEFORE, "after": AFTER}
_ANCHORS = {"NOW": NOTE, "ADM": ADMISSION, "DC": DISCHARGE, "OP": OPERATION}
_ANCHOR_WORDS = re.compile(
    rf"(?:(?:on|at|since|upon) )?(?:(?P<{ADMISSION}>admi(?:t|ssion)|arrival|presentation)"
    rf"|(?P<{DISCHARGE}>discharge|d/c)|(?P<{OPERATION}>dos|surgery|intra-?op\w*)"
    rf"|(?P<{NOTE}>now|stat|this visit))",
    re.IGNORECASE,
)
_ANCHOR_EVENTS = {"stay": ADMISSION, "op": OPERATION}


def expected_history(chart: Chart) -> ExpectedHistory:
    def places(what: str) -> list[Place]:
        return [(mark.start, mark.end) for mark in chart.marks if mark.what == what]

    events = [
        ExpectedEvent(
            name, kind, status, _expected(chart, start), _expected(chart, end), places(id_)
        )
        for id_, (kind, name, status, start, end) in chart.events.items()
    ]
    optional = [
        (mark.start, mark.end)
        for mark in chart.marks
        if mark.what not in (*chart.events, "O") and {"no", "if", "fam"}.isdisjoint(mark.tags)
    ]
    return ExpectedHistory(chart.text, chart.day, events, optional)


def _stay(chart: Chart) -> Period:
    stay = chart.events.get("stay")
    if stay is None:
        return Period(None, chart.day)
    return Period(days_of(stay.start)[0], days_of(stay.end)[1] or chart.day)


def _expected(chart: Chart, written: str) -> ExpectedDate:
    if written in ("ongoing", "over"):
        return ExpectedDate(Demand(written))
    if written == "H":
        return ExpectedDate(
            Demand.AGREE, Period(None, (_stay(chart).earliest or chart.day) - timedelta(1))
        )
    if written == "S":
        return ExpectedDate(Demand.AGREE, _stay(chart) if _stay(chart).is_closed else OPEN)
    is_rough = "±" in written or ".." in written
    demand = Demand.AGREE if written[0] == "?" else Demand.INSIDE if is_rough else Demand.EXACT
    return ExpectedDate(demand, Period(*days_of(written)))


def phrases_of(chart: Chart) -> NotePhrases:
    return find_phrases(with_own_lines(chart.text), chart.day, "month")


def labelled_mentions(chart: Chart, *, is_linked_throughout: bool = False) -> list[LabelledMention]:
    mentions = [
        LabelledMention(
            mark.start,
            mark.end,
            mark.what if mark.what in chart.events else None,
            _answers(chart, mark),
            [_link(link, chart.text) for link in mark.links]
            if mark.links or is_linked_throughout or not _needs_no_link(mark)
            else None,
        )
        for mark in chart.marks
    ]
    return list(_with_readings(chart, mentions))


def _needs_no_link(mark: Mark) -> bool:
    return mark.what == "O" or not {"no", "fam"}.isdisjoint(mark.tags)


def _answers(chart: Chart, mark: Mark) -> dict[str, str]:
    event = chart.events.get(mark.what)
    tagged = next((STATUSES[tag] for tag in mark.tags if tag in STATUSES), OCCURRED)
    answers = {
        "kind": event.kind if event else KINDS[mark.what],
        "status": PLANNED if event and event.status == PLANNED else tagged,
        "role": next((tag for tag in mark.tags if tag in ROLES), NONE),
        "suspected": "yes" if "maybe" in mark.tags else "no",
        "anchor": _ANCHOR_EVENTS.get(mark.what, NONE),
    }
    if event:
        return answers | {"weight": "major", "outcome": event.status} | _of_event(chart, event)
    if tagged in (OCCURRED, PLANNED):
        return answers | {"weight": "minor", "outcome": tagged}
    return answers | ({"weight": "minor"} if answers["kind"] == OBSERVATION else {})


def _of_event(chart: Chart, event: EventLine) -> dict[str, str]:
    start, end = _expected(chart, event.start).period, _expected(chart, event.end)
    course = str(end.demand) if end.demand in (Demand.ONGOING, Demand.OVER) else NONE
    if end.period.latest:
        course = "ongoing" if end.period.latest > chart.day else "over"
    stay, era = _stay(chart), NONE
    if start.precedes(stay if stay.is_closed else Period(chart.day, chart.day)):
        era = "earlier"
    elif event.start == "S" or (stay.is_closed and start.is_closed and start.within(stay) == start):
        era = "stay"
    return {"course": course, "era": era}


def _link(link: Link, text: str) -> LabelledLink:
    def time(place: str | Place) -> LabelledTime | str:
        if isinstance(place, str):
            return _ANCHORS[place]
        named = _ANCHOR_WORDS.fullmatch(text, *place)
        return str(named.lastgroup) if named else LabelledTime(*place)

    return LabelledLink(_RELATIONS[link.relation], time(link.time), link.base and time(link.base))


def _with_readings(chart: Chart, mentions: list[LabelledMention]) -> Iterator[LabelledMention]:
    """The markup names a link's words. The event's date shows which reading of them is meant."""
    times = phrases_of(chart)
    reading = as_reading(chart.text, times, mentions)
    bases, calendar = reading.bases, Calendar(reading)
    assert isinstance(bases, dict)

    def gives_date(index: int, link: LabelledLink, event: EventLine) -> bool:
        [target, *_] = targets_of(link.time, times)
        assert isinstance(target, int)
        found = targets_of(link.base, times) if link.base else []
        kept = bases.pop(target, None)
        bases.update({target: found[0]} if found else {})
        mention = reading.mentions[index]
        others = [each for each in mention.links if each.relation != link.relation]
        mention.links = [TimeLink(link.relation, target), *others]
        claims = claims_of(mention, Course.of([mention], event.status == PLANNED), calendar)
        bases.update({} if kept is None else {target: kept})
        wanted = _expected(chart, event.end if link.relation == END else event.start)
        return any(
            wanted.is_stated and claim.side == link.relation and wanted.accepts(claim.period)
            for claim in claims
        )

    linked = {mention.event for mention in mentions if mention.links}
    for index, mention in enumerate(mentions):
        event, links = chart.events.get(mention.event or ""), []
        for link in mention.links or ():
            options = list(_options(link, times))
            fitting = (each for each in options if event and gives_date(index, each, event))
            links.append(next(fitting, options[0] if options else link))
        # Where an event has a date and no link, some mention lacks its link.
        is_unlinked = (
            event and _expected(chart, event.start).is_stated and mention.event not in linked
        )
        yield mention._replace(links=None if mention.links is None or is_unlinked else links)


def _options(link: LabelledLink, times: NotePhrases) -> Iterator[LabelledLink]:
    if isinstance(link.time, str):
        return
    phrases = [times.phrases[i] for i in targets_of(link.time, times) if isinstance(i, int)]
    if link.relation == LENGTH:
        phrases.sort(key=lambda phrase: phrase.form is not Form.LENGTH)
    elif link.relation == END:
        # Of a range, the last date.
        phrases.sort(key=lambda phrase: (phrase.is_guess, -phrase.end))
    else:
        phrases.sort(key=lambda phrase: (phrase.is_guess, phrase.start))
    for phrase in phrases:
        time = LabelledTime(phrase.start, phrase.end, int(phrase.form))
        bases: list[LabelledTime | str | None] = [link.base] if link.base else []
        if phrase.form in (Form.DATE, Form.AGE) or link.relation == LENGTH:
            bases = [None]
        elif phrase.form is Form.YEARLESS:
            bases = [NOTE, *bases, *_dates_around(phrase, times)]
        elif not bases:
            bases = [None] * (phrase.form is Form.STEP) + [NOTE, ADMISSION, DISCHARGE]
        yield from (LabelledLink(link.relation, time, base) for base in bases)


def _dates_around(phrase: Phrase, times: NotePhrases) -> list[LabelledTime]:
    """Where a date without a year may take one from."""
    dates = [p for p in times.phrases if p.form is Form.DATE and not p.is_guess]
    near = [p for p in dates if p.end <= phrase.start][-1:] + [
        p for p in dates if p.start >= phrase.end
    ][:1]
    return [LabelledTime(p.start, p.end, int(p.form)) for p in near]
