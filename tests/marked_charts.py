"""Notes in the charts' markup, for tests that need exact labels and no model."""

from chart_labels import labelled_mentions
from charts import parse_chart
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_temporal.doc.corpus_rows import set_note_id
from spacy_temporal.doc.document_time import set_document_time
from spacy_temporal.doc.history import get_history
from spacy_temporal.doc.history_rows import write_events
from spacy_temporal.episodes.phrases import find_phrases
from spacy_temporal.history.assembly import assemble
from spacy_temporal.history.calendar import Calendar
from spacy_temporal.history.labels import as_reading


def chart(marked, day="2023-05-17", **events):
    """Each event is "kind", or "kind | status | start | end". The 17th is a Wednesday."""
    lines = (
        f"{id_} | {line.split(' | ')[0]} | {id_} | {line.partition(' | ')[2] or 'occurred | ? | ?'}"
        for id_, line in events.items()
    )
    table = "\n".join(lines)
    return parse_chart("note", f"=== note n1 | {day} | note\n{marked}\n=== events\n{table}")


def history_by_labels(labelled, note_id="note", *, is_dated=True):
    """The history that faultless heads would give."""
    day = labelled.day if is_dated else None
    times = find_phrases(labelled.text, day, "month")
    reading = as_reading(labelled.text, times, labelled_mentions(labelled))
    calendar = Calendar(reading)
    assembled, birth = assemble(reading, calendar), calendar.anchored("birth")
    doc = Doc(Vocab(), words=[labelled.text], spaces=[False])
    write_events(doc, (each.event for each in assembled), birth)
    set_document_time(doc, day)
    set_note_id(doc, note_id)
    return get_history(doc)
