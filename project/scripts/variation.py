"""Seeded changes to a chart that leave its labels exact: dates, names, headings and layout."""

import random
import re
import textwrap
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from charts import Chart, Mark

from spacy_temporal.episodes.phrases import Form, find_phrases
from spacy_temporal.history.labels import LabelledLink, LabelledMention, LabelledTime
from spacy_temporal.history.names import read_name
from spacy_temporal.lexicons import Concept, read_lexicon, spelling_key
from spacy_temporal.text.lines import with_own_lines
from spacy_temporal.text.sections import find_sections
from spacy_temporal.times.period import period_of


class Variant(NamedTuple):
    text: str
    day: date
    labels: list[LabelledMention]


class Edit(NamedTuple):
    start: int
    end: int
    text: str


Change = Callable[[Variant, random.Random], Variant]

_SWAPPED_SHARE = 0.5
_LEXICONS = {
    "medication": "drugs",
    "allergy": "drugs",
    "problem": "problems",
    "procedure": "procedures",
    "test": "tests",
}
_DATE_STYLES = [
    ("{m}/{d}/{Y}", "{m}/{d}"),
    ("{m}/{d}/{y}", "{m}/{d}"),
    ("{mm}/{dd}/{Y}", "{mm}/{dd}"),
    ("{Y}-{mm}-{dd}", "{b} {d}"),
    ("{B} {d}, {Y}", "{B} {d}"),
    ("{d} {b} {Y}", "{d} {b}"),
    ("{dd}-{b}-{Y}", "{d} {B}"),
]
_HEADINGS = {
    "present_illness": "HPI|History of Present Illness|Subjective|Interval History|History",
    "family": "FH|FHx|Family History|Fam Hx",
    "social": "SH|Social History|Social|Soc Hx",
    "allergies": "Allergies|ALL|Drug allergies|Adverse reactions|Allergies/Intolerances",
    "review_of_systems": "ROS|Review of Systems|Systems review",
    "examination": "Exam|Physical Exam|O/E|Objective|Examination",
    "results": "Data|Results|Studies|Investigations|Pertinent Results",
    "assessment_and_plan": "A/P|Assessment and Plan|Impression/Plan|A&P",
}
_BULLET = re.compile(r"(?m)^(?:[-•*]|\d\d?[.)]) +")


def vary(original: Variant, rng: random.Random) -> Variant:
    changes: list[tuple[Change, float]] = [
        (_other_dates, 0.5),
        (_other_names, 0.85),
        (_other_headings, 0.4),
        (_other_bullets, 0.25),
        (rng.choice([_wrapped, _wrapped, _flattened, _flattened, _in_one_line]), 0.3),
        (_in_capitals, 0.12),
    ]
    for change, chance in changes:
        if rng.random() < chance:
            original = change(original, rng)
    return original


def _edited(note: Variant, edits: Sequence[Edit]) -> Variant:
    """An edit lies wholly inside or outside each labelled stretch."""
    edits = sorted(edits)
    ends = [edit.end for edit in edits]
    shifts = [0, *accumulate(len(edit.text) - (edit.end - edit.start) for edit in edits)]

    def moved(position: int) -> int:
        return position + shifts[bisect_right(ends, position)]

    def time(words: LabelledTime | str) -> LabelledTime | str:
        return (
            words
            if isinstance(words, str)
            else LabelledTime(moved(words.start), moved(words.end), words.form)
        )

    def link(each: LabelledLink) -> LabelledLink:
        return LabelledLink(each.relation, time(each.time), each.base and time(each.base))

    kept = zip([0, *ends], [*(edit.start for edit in edits), len(note.text)], strict=True)
    pieces = (
        note.text[a:b] + new
        for (a, b), new in zip(kept, [*(e.text for e in edits), ""], strict=True)
    )
    labels = [
        each._replace(
            start=moved(each.start),
            end=moved(each.end),
            links=each.links and list(map(link, each.links)),
        )
        for each in note.labels
    ]
    return Variant("".join(pieces), note.day, labels)


def _is_unlabelled(note: Variant, start: int, end: int) -> bool:
    return not any(each.start < end and start < each.end for each in note.labels)


def _other_dates(note: Variant, rng: random.Random) -> Variant:
    """Moved by whole weeks, so that weekdays still hold, and spelled in one other style."""
    shift, (full, short) = timedelta(weeks=rng.choice([-1, 0, 1])), rng.choice(_DATE_STYLES)
    phrases = find_phrases(with_own_lines(note.text), note.day, "month").phrases
    linked = {link.time for each in note.labels for link in each.links or ()}
    edits: dict[int, Edit] = {}
    for phrase in phrases:
        day = period_of(phrase.timex).day
        rivals = {
            t
            for t in linked
            if isinstance(t, LabelledTime) and t.start < phrase.end and phrase.start < t.end
        }
        is_meant = rivals == {(phrase.start, phrase.end, phrase.form)} or not (
            rivals or phrase.is_guess
        )
        is_spelled = re.fullmatch(
            r"\d+\W\d+(?:\W\d+)?|\d+\w*\W[a-z]{3,9}(?:\W\d+)?|[a-z]{3,9} \d+\w*(?:, \d+)?",
            phrase.words,
        )
        if day and is_meant and is_spelled and phrase.form in (Form.DATE, Form.YEARLESS):
            day += shift
            parts = {
                key: f"{day:%{code}}"
                for key, code in zip(("Y", "y", "B", "b", "mm", "dd"), "YyBbmd", strict=True)
            }
            written = (full if phrase.form is Form.DATE else short).format(
                m=day.month, d=day.day, **parts
            )
            if _is_unlabelled(note, phrase.start, phrase.end):
                edits.setdefault(phrase.start, Edit(phrase.start, phrase.end, written))
    return _edited(note, list(edits.values()))._replace(day=note.day + shift)


@cache
def _group(lexicon: str, group: str) -> list[Concept]:
    return [concept for concept in read_lexicon(lexicon) if concept.group == group]


def _other_names(note: Variant, rng: random.Random) -> Variant:
    """Where the lexicon knows every name of an event, another of its group takes its place."""
    concepts = [
        read_name(note.text[each.start : each.end], each.answers["kind"]) for each in note.labels
    ]
    uses: dict[Concept | None, list[LabelledMention]] = {}
    for each, name in zip(note.labels, concepts, strict=True):
        is_plain = name.side is None and each.answers["kind"] in _LEXICONS
        uses.setdefault(name.concept if is_plain else None, []).append(each)
    edits: list[Edit] = []
    for concept, mentions in uses.items():
        events = {each.event for each in mentions} - {None}
        is_whole = all(each in mentions for each in note.labels if each.event in events)
        has_verb = any(note.text.endswith("ed", 0, each.end) for each in mentions)
        if concept and is_whole and not has_verb and rng.random() < _SWAPPED_SHARE:
            others = [
                c
                for c in _group(_LEXICONS[mentions[0].answers["kind"]], concept.group)
                if c not in uses
            ]
            edits += (
                _renamed(note.text, mentions, concept, rng.choice(others), rng) if others else []
            )
    return _edited(note, edits)


def _renamed(
    text: str, mentions: list[LabelledMention], old: Concept, new: Concept, rng: random.Random
) -> Iterator[Edit]:
    names = {spelling_key(old.name): new.name}
    for start, end, *_ in mentions:
        written = text[start:end]
        key = spelling_key(written)
        nouns = [each for each in new.synonyms if not each.endswith("ed")]
        name = names.setdefault(
            key, rng.choice((new.shorthand if old.is_shorthand(key) else nouns) or [new.name])
        )
        if written.isupper() and not old.is_shorthand(key):
            name = name.upper()
        yield Edit(start, end, name[0].upper() + name[1:] if written.istitle() else name)


def _other_headings(note: Variant, rng: random.Random) -> Variant:
    edits = []
    for start, _, end, kind in find_sections(note.text):
        if kind in _HEADINGS and _is_unlabelled(note, start, end):
            heading = rng.choice(_HEADINGS[kind].split("|"))
            edits.append(
                Edit(
                    start,
                    end,
                    (heading.upper() if note.text[start:end].isupper() else heading) + ":",
                )
            )
    return _edited(note, edits)


def _other_bullets(note: Variant, rng: random.Random) -> Variant:
    bullet = rng.choice(["- ", "-", "• ", "* ", "", "  ", "· "])
    found = (m for m in _BULLET.finditer(note.text) if _is_unlabelled(note, *m.span()))
    return _edited(note, [Edit(*match.span(), bullet) for match in found])


def _wrapped(note: Variant, rng: random.Random) -> Variant:
    width, edits = rng.randrange(60, 101), []
    for line in re.finditer(r"[^\n]+", note.text):
        position = line.start()
        pieces = textwrap.wrap(
            line[0],
            width,
            expand_tabs=False,
            replace_whitespace=False,
            drop_whitespace=False,
            break_on_hyphens=False,
            break_long_words=False,
        )
        for piece in pieces[:-1]:
            position += len(piece)
            gap = position - 1 if piece.endswith(" ") else position
            edits.append(Edit(gap, gap + 1, "\n"))
    return _edited(note, list(set(edits)))


def _flattened(note: Variant, rng: random.Random) -> Variant:
    return _edited(note, [Edit(*match.span(), "  ") for match in re.finditer("\n", note.text)])


def _in_one_line(note: Variant, rng: random.Random) -> Variant:
    return _edited(note, [Edit(*match.span(), " ") for match in re.finditer(r"\s+", note.text)])


def _in_capitals(note: Variant, rng: random.Random) -> Variant:
    return note._replace(text="".join(c.upper() if len(c.upper()) == 1 else c for c in note.text))


LAYOUTS: dict[str, Change] = {
    "wrapped": _wrapped,
    "flattened": _flattened,
    "capitals": _in_capitals,
}


def in_layout(chart: Chart, layout: str) -> Chart:
    """The chart for scoring, so without its links."""
    labels = [LabelledMention(mark.start, mark.end, None, {}, None) for mark in chart.marks]
    text, _, moved = LAYOUTS[layout](
        Variant(chart.text, chart.day, labels), random.Random(chart.name)
    )
    marks = [
        Mark(new.start, new.end, old.what, old.tags)
        for old, new in zip(chart.marks, moved, strict=True)
    ]
    return replace(chart, text=text, marks=marks)
