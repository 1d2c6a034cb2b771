"""From a corrected note to the labels that the heads learn. What nobody checked is masked."""

from collections.abc import Iterator, Sequence
from datetime import date

from spacy.language import Language
from spacy.tokens import Doc

from ..doc.history_labels import set_history_labels
from ..episodes.anchors import ANCHORS
from ..episodes.phrases import Form
from ..history import Event
from ..history.accounts import note_day
from ..history.calendar import Calendar
from ..history.event import END, OBSERVATION, OCCURRED, PLANNED, START, EventMention
from ..history.labels import UNKNOWN_TIME, LabelledLink, LabelledMention, LabelledTime
from ..history.reading import LENGTH, NONE, NoteReading, Target
from ..pipeline.history_reader import HistoryReader
from ..times.period import Period
from ..times.timex import ADMISSION, DISCHARGE, NOTE
from .checked import CorrectedNote, CorrectedPatient, as_doc


def reader_of(nlp: Language) -> HistoryReader:
    reader = next((pipe for _, pipe in nlp.pipeline if isinstance(pipe, HistoryReader)), None)
    if reader is None:
        raise ValueError("This model has no history_reader to teach. Leave out --model.")
    return reader


def lessons(nlp: Language, patient: CorrectedPatient) -> Iterator[Doc]:
    for note in patient.notes:
        read = nlp(as_doc(nlp, note))
        reading = reader_of(nlp).predict([read])[0].reading
        day, is_checked = note_day(read._.history.notes[0]), note in patient.checked
        labels = list(_labels(patient, note, reading, day))
        rejected = [m for event in patient.corrections.rejected for m in _in_note(event, note)]
        if not (is_checked or labels or rejected):
            continue
        taken = {place for m in labels for place in range(m.start, m.end)}
        taken |= {place for m in rejected for place in range(m.start, m.end)}
        # The rest stay in view, because they show what a date belongs to.
        labels += [
            LabelledMention(each.start, each.end, None, {}, None)
            for each in reading.mentions
            if taken.isdisjoint(range(each.start, each.end))
        ]
        if not is_checked:
            labels += [
                LabelledMention(m.start, m.end, None, {"weight": "minor"}, None) for m in rejected
            ]
        doc = as_doc(nlp, note)
        set_history_labels(doc, labels, is_whole=is_checked)
        yield doc


def _in_note(event: Event, note: CorrectedNote) -> list[EventMention]:
    return [mention for mention in event.mentions if mention.note_id == note.id]


def _labels(
    patient: CorrectedPatient, note: CorrectedNote, reading: NoteReading, day: date | None
) -> Iterator[LabelledMention]:
    for event in patient.corrections.events:
        if not (mentions := _in_note(event, note)):
            continue
        answers = _answers(event, day, is_last=event.mentions[-1].note_id == note.id)
        links = {side: _link(event, side, note, mentions, reading) for side in (START, END)}
        for mention in mentions:
            own = [
                link if mention is owner else LabelledLink(side, UNKNOWN_TIME)
                for side, (link, owner) in links.items()
                if getattr(event, side).is_closed
            ]
            own += [LabelledLink(LENGTH, UNKNOWN_TIME)] * event.end.is_closed
            key = event.id if event.is_major else None
            yield LabelledMention(mention.start, mention.end, key, answers, own if key else None)


def _answers(event: Event, day: date | None, *, is_last: bool) -> dict[str, str]:
    """As of this note, where the correction is as of the patient's last."""
    today = Period(day, day)
    if event.kind == OBSERVATION:
        return {"weight": "minor"}
    if not event.is_major:
        return {"kind": event.kind, "status": event.status}
    answers = {"kind": event.kind, "weight": "major"}
    if event.status == PLANNED or today.precedes(event.start):
        return answers | dict.fromkeys(("status", "outcome"), PLANNED)
    if is_last or (event.start.is_closed and event.start.precedes(today)):
        answers |= dict.fromkeys(("status", "outcome"), OCCURRED)
    if is_last:
        answers["suspected"] = "yes" if event.suspected else "no"
        answers["course"] = {True: "ongoing", False: "over", None: NONE}[event.ongoing]
    elif event.ongoing or today.precedes(event.end):
        answers["course"] = "ongoing"
    return answers


def _link(
    event: Event,
    side: str,
    note: CorrectedNote,
    mentions: Sequence[EventMention],
    reading: NoteReading,
) -> tuple[LabelledLink, EventMention | None]:
    """The link that gives this side its date, and the mention that it belongs to."""
    period, phrases = getattr(event, side), reading.times.phrases
    is_ahead = event.status == PLANNED if side == START else bool(event.ongoing)
    reasons = [r for r in event.reasons if (r.side, r.note_id) == (side, note.id)]
    reasons = [r for r in reasons if r.anchor not in (START, END)]
    chosen = [
        index
        for index, phrase in enumerate(phrases)
        if any(
            r.start is not None and r.end and r.start < phrase.end and phrase.start < r.end
            for r in reasons
        )
    ]
    anchors = Calendar(reading).anchors
    options: list[Target] = [*chosen] or [r.anchor for r in reasons if r.anchor in anchors]
    if not options:
        # An anchor stands for its own words.
        own = {anchor.phrase.start for anchor in anchors.values() if anchor.phrase}
        options = [*anchors, *(i for i, p in enumerate(phrases) if p.start not in own)]
    fitting = {
        phrases[target].start if isinstance(target, int) else None: link
        for target in reversed(options)
        if (link := _giving(period, target, side, is_ahead, reading))
    }
    if not fitting or (len(fitting) > 1 and not reasons):
        return LabelledLink(side, UNKNOWN_TIME), None
    distances = (
        (abs(mention.start - (place or 0)), number, place)
        for place in fitting
        for number, mention in enumerate(mentions)
    )
    _, number, place = min(distances, key=lambda row: row[:2])
    return fitting[place], mentions[number]


def _giving(
    period: Period, target: Target, side: str, is_ahead: bool, reading: NoteReading
) -> LabelledLink | None:
    """The link to `target`, if there is a day to count it from by which it gives the period."""
    if isinstance(target, str):
        is_right = target in ANCHORS and Calendar(reading).anchored(target) == period
        return LabelledLink(side, target) if is_right else None
    phrase = reading.times.phrases[target]
    is_outright = phrase.form in (Form.DATE, Form.AGE)
    for base in [None] if is_outright else [reading.bases.get(target), NOTE, ADMISSION, DISCHARGE]:
        bases = {**reading.bases, **({} if base is None else {target: base})}
        calendar = Calendar(NoteReading(reading.text, reading.times, reading.mentions, bases, {}))
        if calendar.date(target, side=side, is_ahead=is_ahead).period == period:
            origin = reading.times.phrases[base] if isinstance(base, int) else None
            counted = LabelledTime(origin.start, origin.end, origin.form) if origin else base
            time = LabelledTime(phrase.start, phrase.end, int(phrase.form))
            return LabelledLink(side, time, None if isinstance(counted, int) else counted)
    return None
