"""Read the charts of project/charts, whose README gives the markup. As a script, check files."""

import calendar
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

KINDS = {
    "P": "problem",
    "M": "medication",
    "R": "procedure",
    "T": "test",
    "E": "encounter",
    "A": "allergy",
    "O": "observation",
}
UNSPECIFIED = "~"  # A minor mention of any kind, in a chart without links.
STATUSES = {"plan": "planned", "no": "negated", "if": "hypothetical", "fam": "family"}
ROLES = ("start", "stop", "hold", "resume", "change")
RELATIONS = ("s", "e", "for", "before", "after")
ANCHORS = ("NOW", "ADM", "DC", "OP")
_UNDATED = ("?", "H", "S", "ongoing", "over")
_MARK = re.compile(r"\{([^{}|]+)\|([^{}]+)\}")
_DATE = re.compile(r"(\d{4})(?:-(\d\d))?(?:-(\d\d))?(?:±(\d+))?")

Place = tuple[int, int]


class Link(NamedTuple):
    """`time` and `base` are each an anchor's name, or the place of a phrase."""

    relation: str
    time: str | Place
    base: str | Place | None = None


@dataclass
class Mark:
    start: int
    end: int
    what: str
    tags: list[str] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)


class EventLine(NamedTuple):
    kind: str
    name: str
    status: str
    start: str
    end: str


@dataclass
class Chart:
    name: str
    day: date
    note_type: str
    text: str
    marks: list[Mark]
    events: dict[str, EventLine]


def days_of(written: str) -> tuple[date | None, date | None]:
    """The first and last day that a date of an event's line allows."""
    if written in _UNDATED:
        return None, None
    first, dots, last = written.removeprefix("?").partition("..")
    last = last if dots else first
    return _days(first)[0] if first else None, _days(last)[1] if last else None


def _days(written: str) -> tuple[date, date]:
    match = _DATE.fullmatch(written)
    if match is None:
        raise ValueError(f'"{written}" is not a date')
    year, month, day, margin = (int(part or 0) for part in match.groups())
    if day:
        return date(year, month, day) - timedelta(margin), date(year, month, day) + timedelta(
            margin
        )
    months = (
        (12 * year + month - 1 - margin, 12 * year + month - 1 + margin)
        if month
        else (12 * (year - margin), 12 * (year + margin) + 11)
    )
    (year, month), (last_year, last_month) = ((n // 12, n % 12 + 1) for n in months)
    last_day = calendar.monthrange(last_year, last_month)[1]
    return date(year, month, 1), date(last_year, last_month, last_day)


def split_charts(path: Path) -> Iterator[tuple[str, str]]:
    _, *parts = re.split(r"(?m)^=== chart (.+)\n", path.read_text(encoding="utf-8"))
    return zip(parts[::2], parts[1::2], strict=True)


def read_charts(paths: Iterable[Path]) -> list[Chart]:
    return [parse_chart(*named) for path in paths for named in split_charts(path)]


def parse_chart(name: str, written: str) -> Chart:
    body, _, table = written.partition("\n=== events")
    heading, _, marked = body.partition("\n")
    _, day, note_type = (cell.strip() for cell in heading.split("|"))
    text, marks = _unmark(marked.rstrip())
    events = dict(map(_event_line, filter(str.strip, table.splitlines())))
    faults = []
    for mark in marks:
        if mark.what not in (*events, *KINDS, UNSPECIFIED):
            faults.append(f'the event "{mark.what}" has no line')
        written_tags, mark.tags = mark.tags, []
        for tag in written_tags:
            if tag in (*STATUSES, *ROLES, "maybe"):
                mark.tags.append(tag)
                continue
            try:
                mark.links.append(_link(tag, text, mark))
            except ValueError as error:
                faults.append(f"{{{text[mark.start : mark.end]}|{mark.what}}}: {error}")
    marked_ids = {mark.what for mark in marks}
    faults += [f'the event "{id_}" has no mention' for id_ in events if id_ not in marked_ids]
    if faults:
        raise ValueError("; ".join(faults))
    return Chart(name.strip(), date.fromisoformat(day), note_type, text, marks, events)


def _unmark(marked: str) -> tuple[str, list[Mark]]:
    text, marks, position = "", [], 0
    for match in _MARK.finditer(marked):
        text += marked[position : match.start()]
        what, *tags = (part.strip() for part in match[2].split("|"))
        marks.append(Mark(len(text), len(text) + len(match[1]), what, tags))
        text, position = text + match[1], match.end()
    text += marked[position:]
    if stray := re.search(r".{0,25}[{}].{0,25}", text):
        raise ValueError(f'a stray brace in "{stray[0]}"')
    return text, marks


def _event_line(line: str) -> tuple[str, EventLine]:
    id_, *cells = (cell.strip() for cell in line.split("|"))
    if len(cells) != 5 or cells[0] not in KINDS.values() or cells[2] not in ("occurred", "planned"):
        raise ValueError(f'"{line}" is not id | kind | name | status | start | end')
    for written in cells[3:]:
        days_of(written)
    return id_, EventLine(*cells)


def _link(tag: str, text: str, mark: Mark) -> Link:
    relation, _, target = tag.partition("=")
    if relation not in RELATIONS or not target:
        raise ValueError(f'"{tag}" is not a tag or a link')
    phrase, _, base = target.partition("<")
    time = _place(phrase, text, (mark.start, mark.end))
    near = (mark.start, mark.end) if isinstance(time, str) else time
    return Link(relation, time, _place(base, text, near, apart=True) if base else None)


def _place(phrase: str, text: str, near: Place, *, apart: bool = False) -> str | Place:
    if phrase in ANCHORS:
        return phrase
    words = r"\s+".join(map(re.escape, phrase.split()))
    # "3/1" is not the start of "3/12", nor "2 days" the end of "12 days".
    pattern = rf"(?:(?<!\d)|(?!\d)){words}(?:(?!\d)|(?<!\d))"
    places = [m.span() for m in re.finditer(pattern, text, re.IGNORECASE)]
    if not (places := [place for place in places if not (apart and place == near)]):
        raise ValueError(f'"{phrase}" is not in the note')

    def distance(place: Place) -> tuple[int, int]:
        first, last = sorted((min(place[1], near[1]), max(place[0], near[0])))
        # A time on a later line or in a later sentence seldom dates what came before it.
        is_later = place[0] >= near[1] and bool(re.search(r"\n|\. ", text[first:last]))
        return is_later, last - first + 40 * text.count("\n", first, last)

    return min(places, key=lambda place: (1 + 3 * distance(place)[0]) * distance(place)[1])


def main(paths: list[str]) -> int:
    count = faulty = 0
    for path in paths:
        for name, written in split_charts(Path(path)):
            count += 1
            try:
                parse_chart(name, written)
            except ValueError as error:
                faulty += 1
                print(f"{path}, chart {name}: {error}")
    print(f"{count} charts, {faulty} with faults")
    return int(bool(faulty) or not count)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
