"""Teach each invented site on twenty corrected notes, and score twenty others.

The corrections are those of a careful user, worked out from the charts: each fault is put right,
the words of a wrong date are pointed out, and each note is then marked as checked.
"""

import csv
import json
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import spacy
from chart_labels import expected_history
from chart_splits import CHARTS
from charts import Chart, read_charts
from experiment import save
from score_charts import read_notes
from spacy.language import Language

from spacy_temporal.cli.errors import run_script
from spacy_temporal.evaluation.histories import (
    Demand,
    ExpectedDate,
    ExpectedEvent,
    HistoryScores,
    judge,
)
from spacy_temporal.history import Event
from spacy_temporal.history.event import END, START, as_plain
from spacy_temporal.history.notes import text_hash
from spacy_temporal.times.period import OPEN, Period

_WORK = Path("project/training/teach")


def _typed(wanted: ExpectedDate) -> Period:
    """The date that a user would type: of a margin, its middle."""
    if wanted.demand is not Demand.INSIDE:
        return wanted.period if wanted.is_stated else OPEN
    first, last = wanted.period.ends
    middle = first + (last - first) / 2
    return Period(middle, middle) if (last - first).days < 28 else wanted.period


def _row(chart: Chart, event: Event, places: Sequence[tuple[int, int]]) -> dict[str, Any]:
    row = {key: value for key, value in as_plain(event).items() if key not in ("id", "codes")}
    mentions = [
        {"note_id": chart.name, "start": a, "end": b, "text": chart.text[a:b]} for a, b in places
    ]
    reasons = [reason | {"note_id": chart.name} for reason in row["reasons"]]
    return row | {"rejected": False, "mentions": mentions, "reasons": reasons}


def _put_right(
    chart: Chart, wanted: ExpectedEvent, given: Event | None, faults: Sequence[str]
) -> dict[str, Any]:
    row = _row(chart, given or Event("", wanted.name, wanted.kind, wanted.status), wanted.mentions)
    row |= {"kind": wanted.kind, "status": wanted.status}
    links = [link for m in chart.marks if (m.start, m.end) in wanted.mentions for link in m.links]
    for side, relation in ((START, "s"), (END, "e")):
        if side in faults or given is None:
            row[side] = as_plain(_typed(getattr(wanted, side)))
            words = [
                link.time
                for link in links
                if link.relation == relation and isinstance(link.time, tuple)
            ]
            row["reasons"] = [reason for reason in row["reasons"] if reason["side"] != side] + [
                {
                    "side": side,
                    "note_id": chart.name,
                    "start": a,
                    "end": b,
                    "text": chart.text[a:b],
                    "anchor": None,
                }
                for a, b in words[:1]
            ]
    if END in faults or given is None:
        last = wanted.end.period.latest if wanted.end.is_stated else None
        courses = {Demand.ONGOING: True, Demand.OVER: False}
        row["ongoing"] = last > chart.day if last else courses.get(wanted.end.demand)
    # A date that was right on its own may not fit the one that was put right.
    if (row[END]["latest"] or "9") < (row[START]["earliest"] or ""):
        row[END] = as_plain(OPEN)
    return row


def _corrections(chart: Chart, events: Sequence[Event]) -> Iterator[dict[str, Any]]:
    expected = expected_history(chart)
    taken = {place for event in expected.events for m in event.mentions for place in range(*m)}
    verdicts = list(judge(expected, events))
    yield from (_put_right(chart, *verdict) for verdict in verdicts if verdict[0])  # type: ignore[arg-type]
    paired = [given for wanted, given, _ in verdicts if wanted]
    noise = [given for wanted, given, faults in verdicts if "noise" in faults]
    for event in (each for each in events if each.is_major and each not in paired):
        places = [
            (m.start, m.end) for m in event.mentions if taken.isdisjoint(range(m.start, m.end))
        ]
        if places:
            yield _row(chart, event, places) | {"rejected": event in noise}


def _right(nlp: Language, charts: Sequence[Chart]) -> float:
    scores = HistoryScores()
    for chart, doc in zip(charts, read_notes(nlp, charts), strict=True):
        scores.add(expected_history(chart), doc._.history)
    return round(100 * scores.shares()["right"], 1)


def _trial(site: str, model: str) -> dict[str, float]:
    nlp = spacy.load(model)
    taught, scored = (read_charts([CHARTS / f"sites/{site}-{p}.chart"]) for p in ("teach", "score"))
    patients = {
        chart.name: {
            "notes": {chart.name: {"hash": text_hash(chart.text), "checked": True}},
            "events": list(_corrections(chart, doc._.history)),
        }
        for chart, doc in zip(taught, read_notes(nlp, taught), strict=True)
    }
    notes, corrections = _WORK / f"{site}.csv", _WORK / f"{site}.json"
    corrections.write_text(json.dumps({"corrections_version": 1, "patients": patients}), "utf-8")
    with notes.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [("id", "date", "text"), *((c.name, c.day, c.text) for c in taught)]
        )
    command = [Path(sys.executable).with_name("spacy-temporal"), "teach", notes, "--model", model]
    began = time.monotonic()
    options = ["--corrections", corrections, "--output", _WORK / site, "--overwrite"]
    subprocess.run(list(map(str, [*command, *options])), check=True)
    minutes = round((time.monotonic() - began) / 60, 1)
    before, after = _right(nlp, scored), _right(spacy.load(_WORK / site), scored)
    removed = round(100 * (after - before) / (100 - before), 1)
    return {"before": before, "after": after, "errors_removed": removed, "minutes": minutes}


def main(model: str = "en_temporal_clinical") -> None:
    _WORK.mkdir(parents=True, exist_ok=True)
    names = sorted(path.name.partition("-")[0] for path in CHARTS.glob("sites/*-teach.chart"))
    sites = {site: _trial(site, model) for site in names}
    mean = round(sum(each["errors_removed"] for each in sites.values()) / len(sites), 1)
    save("teach", {"errors_removed": mean, "sites": sites})
    print(json.dumps({"errors_removed": mean, "sites": sites}))


if __name__ == "__main__":
    run_script(main)
