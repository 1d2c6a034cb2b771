"""Passages with their events in braces, run through the rule-based components."""

import calendar
import re
from datetime import date
from functools import cache
from pathlib import Path

import spacy

from spacy_temporal import TLink

NOTE_DATE = date(2024, 3, 15)  # A Friday.
COMPONENTS = ("temporal_times", "temporal_rules", "timegraph_resolver", "temporal_dates")


@cache
def rule_pipeline():
    nlp = spacy.blank("en")
    for name in COMPONENTS:
        nlp.add_pipe(name)
    return nlp


def marked_doc(marked, note_date=NOTE_DATE, links=(), origin="model"):
    """Each link is (number of the source event, label, number of the target, score)."""
    text, offsets = "", []
    for index, part in enumerate(re.split("[{}]", marked)):
        if index % 2:
            offsets.append((len(text), len(text) + len(part)))
        text += part
    doc = rule_pipeline().make_doc(text)
    doc._.document_time = note_date
    events = [doc.char_span(*at, label="EVENT", alignment_mode="expand") for at in offsets]
    doc.spans["events"] = events
    doc._.tlinks = [
        TLink(events[a], events[b], label, score, origin=origin) for a, label, b, score in links
    ]
    return doc


def read(marked, note_date=NOTE_DATE, links=(), origin="model"):
    return rule_pipeline()(marked_doc(marked, note_date, links, origin))


def whens(doc):
    return [event._.when for event in doc.spans["events"]]


def bounds(when):
    return when.earliest, when.latest


def days(period):
    """The first and last day of "2024-03" or of "2015..2017". An empty end is open."""
    first, dots, last = period.partition("..")
    return _edge(first, is_last=False), _edge(last if dots else first, is_last=True)


def _edge(value, is_last):
    if not value:
        return None
    year, month, day = (*map(int, value.split("-")), None, None)[:3]
    month = month or (12 if is_last else 1)
    return date(year, month, day or (calendar.monthrange(year, month)[1] if is_last else 1))


def passages(name):
    """The (answer, passage) rows of a file in tests/data."""
    lines = (Path(__file__).parent / "data" / name).read_text("utf-8").splitlines()
    return [line.replace("\\n", "\n").split("\t") for line in lines if not line.startswith("#")]
