"""The project's charts, by split. Those of public notes are joined with their texts."""

import json
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

from charts import Chart, EventLine, Link, Mark, read_charts
from labelled import public_texts

CHARTS = Path("project/charts")


def charts_of(split: str) -> list[Chart]:
    """The invented and the public charts of "train" or "dev"."""
    return [*invented_charts(split), *public_charts(split)]


def invented_charts(split: str) -> list[Chart]:
    return read_charts(sorted((CHARTS / split).glob("*.chart")))


def public_charts(split: str) -> Iterator[Chart]:
    for path in sorted((CHARTS / "public").glob("*.jsonl")):
        texts = public_texts(path.stem)
        for row in map(json.loads, path.read_text("utf-8").splitlines()):
            if row["split"] == split:
                marks = [
                    Mark(start, end, what, tags, [Link(*map(_place, link)) for link in links])
                    for start, end, what, tags, links in row["marks"]
                ]
                events = {id_: EventLine(*line) for id_, line in row["events"].items()}
                name, day = f"{path.stem}-{row['id']}", date.fromisoformat(row["date"])
                yield Chart(name, day, row["type"], texts[row["id"]], marks, events)


def _place(cell: Any) -> Any:
    return tuple(cell) if isinstance(cell, list) else cell
