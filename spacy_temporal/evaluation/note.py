"""A note's gold and predicted annotations, as the metrics read them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..reasoning.graph import TimeGraph
from ..reasoning.link import Link, Mention
from ..reasoning.resolver import rank_links
from ..reasoning.scheme import Scheme
from ..text.sentences import sentence_numbers
from .matching import match_mentions

# In order of how many of a link's ends are times.
KINDS = EVENT_EVENT, EVENT_TIME, TIME_TIME = "E-E", "E-T", "T-T"


class Triple(NamedTuple):
    """What a link says, whoever said it and however surely."""

    source: Mention
    target: Mention
    label: str


@dataclass(frozen=True)
class Annotation:
    """One side's view of a note. `set_aside` holds the links that a resolver took out."""

    scheme: Scheme
    events: Mapping[Mention, str]
    times: Collection[Mention]
    links: Sequence[Link]
    set_aside: Sequence[Link] = ()

    def kind(self, a: Mention, b: Mention) -> str:
        return KINDS[(a in self.times) + (b in self.times)]

    def in_text_order(self, links: Iterable[Link | Triple]) -> list[Triple]:
        """The links, each read from its earlier mention, without repeats."""
        turned = (
            Triple(link.source, link.target, link.label)
            if link.source < link.target
            else Triple(link.target, link.source, self.scheme.inverse[link.label])
            for link in links
        )
        return list(dict.fromkeys(turned))

    @cached_property
    def graph(self) -> TimeGraph:
        return TimeGraph(self.scheme, rank_links(self.links))

    def answer(self, a: Mention, b: Mention) -> str | None:
        """The stated label, even if other links contradict it; else the entailed one."""
        return self._stated.get((a, b)) or self.graph.relation(a, b)

    @cached_property
    def _stated(self) -> dict[tuple[Mention, Mention], str]:
        stated: dict[tuple[Mention, Mention], str] = {}
        for link in rank_links(self.links):
            stated.setdefault((link.source, link.target), link.label)
            stated.setdefault((link.target, link.source), self.scheme.inverse[link.label])
        return stated


@dataclass(frozen=True)
class ScoredNote:
    text: str
    gold: Annotation
    predicted: Annotation

    @cached_property
    def found_events(self) -> dict[Mention, Mention]:
        return match_mentions(self.gold.events, self.predicted.events)

    @cached_property
    def found(self) -> dict[Mention, Mention]:
        """The predicted mention that stands for each gold one that was found."""
        return self.found_events | match_mentions(self.gold.times, self.predicted.times)

    def on_gold_mentions(self, link: Link | Triple) -> Triple | None:
        """A predicted link moved onto the gold mentions, or None if an end matches none."""
        source, target = self._gold_of.get(link.source), self._gold_of.get(link.target)
        return Triple(source, target, link.label) if source and target else None

    @cached_property
    def _gold_of(self) -> dict[Mention, Mention]:
        return {predicted: gold for gold, predicted in self.found.items()}

    def are_near(self, a: Mention, b: Mention) -> bool:
        """Whether two linked gold mentions lie in the same or neighbouring sentences."""
        return abs(self._sentence[b] - self._sentence[a]) <= 1

    @cached_property
    def _sentence(self) -> dict[Mention, int]:
        mentions = list(self.gold.graph.starts)
        numbers = sentence_numbers(self.text, (start for start, _ in mentions))
        return dict(zip(mentions, numbers, strict=True))
