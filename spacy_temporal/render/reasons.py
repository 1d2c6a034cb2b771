"""Why an event stands where it does, and why a link was dropped."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ..pipeline.link_rows import read_links
from ..pipeline.mentions import mention_of
from ..pipeline.timegraph import graph_of
from ..pipeline.when import OCCURRED, When, grounds_of
from ..reasoning.link import ARITHMETIC, Link, Mention
from .excerpts import Excerpts
from .outline import Outline
from .row import Row
from .wording import describe_bounds, describe_day

_LONGEST_CHAIN = 5
_MOST_NEIGHBOURS = 2
# Each is shown with the links that it contradicts, so thousands would swamp the page.
_MOST_DROPPED = 1000
_RELATIONS = {"OVERLAP": "with"}


class Hop(NamedTuple):
    source: Mention
    relation: str
    target: Mention
    score: float
    origin: str


# Links that lead from one mention to another. Those of one inner list are shown as one line.
Chain = list[list[Hop]]


class Reason(NamedTuple):
    topic: str
    claim: str
    # The mention that the claim ends with, as in: from "March 2".
    cited: Mention | None = None
    chain: Chain | None = None
    is_warning: bool = False


class Reasons:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._graph = graph_of(outline.doc)
        self.excerpts = Excerpts(outline.text)
        rejected = self._graph.rejected + read_links(outline.doc, {"dropped"}).links.dropped
        self._dropped = sorted(rejected, key=lambda link: -link.score)
        self.dropped_count = len(rejected)

    def dropped(self) -> Iterator[tuple[Hop, Chain | None]]:
        """The dropped links, the most confident first, each with what it contradicts."""
        for link in self._dropped[:_MOST_DROPPED]:
            against = self._graph.contradicted_by(link)
            yield self._hop(link, link.source), self._chain(link.source, against)

    def of_event(self, mention: Mention, row: Row) -> Iterator[Reason]:
        when, grounds = self._outline.whens[mention], grounds_of(self._outline.events[mention])
        if grounds.conflict:
            claim = "The story contradicts the date of"
            chain = self._against(mention, grounds.conflict)
            yield Reason("Check", claim, grounds.conflict, chain, is_warning=True)
        status = when.status.capitalize()
        if grounds.status_cue:
            yield Reason("Status", f"{status}, because of", grounds.status_cue)
        elif when.status == OCCURRED:
            yield Reason("Status", f"{status}: no cue says otherwise")
        else:
            yield Reason("Status", status)
        yield from self._dates(mention, when, grounds.earliest_from, grounds.latest_from)
        if row.place:
            if row.dates and (row.earliest, row.latest) != (when.earliest, when.latest):
                yield Reason("Step", f"Shown as {row.dates}, from the step's other events")
            yield from self._order(mention, "After", row.place.previous)
            yield from self._order(mention, "Before", row.place.following)
            yield from self._tie(mention, row)
        elif when.status == OCCURRED:
            yield Reason("Order", "No link orders it against another event")

    def _against(self, mention: Mention, time: Mention) -> Chain | None:
        """The links that rule out the event's link to its own time, if that one was dropped."""
        ties = (link for link in self._dropped if {link.source, link.target} == {mention, time})
        if tie := next(ties, None):
            return self._chain(tie.source, self._graph.contradicted_by(tie))
        return None

    def _dates(
        self, mention: Mention, when: When, opener: Mention | None, closer: Mention | None
    ) -> Iterator[Reason]:
        if when.earliest and when.latest and opener == closer:
            bounds = [("Date", describe_bounds(when.earliest, when.latest), opener)]
        else:
            sides = [("Earliest", when.earliest, opener), ("Latest", when.latest, closer)]
            bounds = [(topic, describe_day(day), time) for topic, day, time in sides if day]
        for topic, days, time in bounds:
            if time:
                yield Reason(topic, f"{days}, from", time, self._between(mention, time))
            else:
                yield Reason(topic, f"{days}, from the note's date")
        if not bounds:
            yield Reason("Date", "None found")

    def _order(self, mention: Mention, topic: str, steps: tuple[int, ...]) -> Iterator[Reason]:
        rows = [(row, row.place) for i in steps if (row := self._outline.steps[i]).place]
        rows.sort(key=lambda pair: not pair[1].on_main_line)
        for row, place in rows[:_MOST_NEIGHBOURS]:
            links, other = self._nearest(mention, row)
            # Without a link, nothing but their dates can have ordered the two steps.
            by_dates = "" if self._is_ordered(mention, other) else ", by their dates"
            claim = f"Step {place.label}{by_dates}:"
            yield Reason(topic, claim, other, self._chain(mention, links))

    def _tie(self, mention: Mention, row: Row) -> Iterator[Reason]:
        others = {mention_of(event) for event in row.events} - {mention}
        if others:
            links, other = self._nearest(mention, row)
            yield Reason("With", "", other, self._chain(mention, links))

    def _nearest(self, mention: Mention, row: Row) -> tuple[list[Link], Mention]:
        """The shortest chain to one of the row's events that stand nearest in the text."""
        others = {mention_of(event) for event in row.events} - {mention}
        near = sorted(others, key=lambda other: (abs(other[0] - mention[0]), other))[:3]
        chains = [(self._graph.explain(mention, other), other) for other in near]
        return min(chains, key=lambda pair: (not pair[0], len(pair[0])))

    def _is_ordered(self, a: Mention, b: Mention) -> bool:
        starts, reach = self._graph.starts, self._graph.order.reach
        if a not in starts or b not in starts:
            return False
        return bool(reach(starts[a]) >> starts[b] & 1 or reach(starts[b]) >> starts[a] & 1)

    def _between(self, mention: Mention, other: Mention) -> Chain | None:
        return (
            None if mention == other else self._chain(mention, self._graph.explain(mention, other))
        )

    def _chain(self, start: Mention, links: list[Link]) -> Chain | None:
        hops = []
        for link in links:
            hops.append(self._hop(link, start))
            start = hops[-1].target
        if len(hops) <= _LONGEST_CHAIN:
            return [[hop] for hop in hops] or None
        # Most links of a long chain are ties, and the few that order it are the reason.
        inverse = self._graph.scheme.inverse
        ordering = [i for i, link in enumerate(links) if inverse[link.label] != link.label]
        shown = {0, *ordering[: _LONGEST_CHAIN - 2], len(hops) - 1}
        runs = groupby(range(len(hops)), key=lambda i: i if i in shown else None)
        return [[hops[i] for i in run] for _, run in runs]

    def _hop(self, link: Link, start: Mention) -> Hop:
        """The link, turned round if it points at `start`, so that a chain reads one way."""
        source, target, label, score, origin = link
        if target == start:
            source, target, label = target, source, self._graph.scheme.inverse[label]
        relation = label.lower().replace("_", " ")
        if self._graph.scheme.name in ("default", "i2b2"):
            relation = _RELATIONS.get(label, relation)
        return Hop(source, relation, target, score, "dates" if origin == ARITHMETIC else origin)
