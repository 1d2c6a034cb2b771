"""The metrics by name, and the label schemes that each suits."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..reasoning.scheme import Scheme
from ..reasoning.schemes import SCHEMES
from . import averages, closure_metrics, listed_metrics, pair_metrics
from .note import ScoredNote
from .verdicts import Verdict


class Metric(NamedTuple):
    name: str
    judge: Callable[[ScoredNote], Iterable[Verdict]]
    average: Callable[[averages.Floats], averages.Scores]
    suits: Callable[[Scheme], bool] = lambda scheme: True
    # The schemes on which the published figure counts event-event pairs only.
    event_pairs_only: tuple[str, ...] = ()
    is_percentage: bool = True


def _named(*names: str) -> Callable[[Scheme], bool]:
    return lambda scheme: scheme.name in names


def _named_or_users(name: str) -> Callable[[Scheme], bool]:
    return lambda scheme: scheme.name == name or scheme.name not in SCHEMES


def _annotates_vague(scheme: Scheme) -> bool:
    return _named_or_users("tbdense")(scheme) and any(map(scheme.is_vague, scheme.labels))


_has_points = _named("default", "i2b2")
NEAR = Metric("near_f1", pair_metrics.judge_near_closure, averages.mean_of_f1s, _has_points)
ALL = Metric("all_f1", pair_metrics.judge_closure, averages.mean_of_f1s, _has_points)
EVENTS = Metric("events_f1", listed_metrics.judge_events, averages.micro)
_METRICS = (
    Metric(
        "micro_f1", pair_metrics.judge_gold_pairs, averages.micro, event_pairs_only=("tbdense",)
    ),
    Metric(
        "micro_f1_without_vague",
        pair_metrics.judge_gold_pairs_without_vague,
        averages.micro,
        _annotates_vague,
        event_pairs_only=("tbdense",),
    ),
    Metric("tempeval_f1", closure_metrics.judge_tempeval, averages.micro, _has_points),
    Metric("contains_f1", closure_metrics.judge_contains, averages.micro, _named("thyme")),
    Metric(
        "macro_f1",
        listed_metrics.judge_labels,
        averages.harmonic_of_macros,
        _named_or_users("thyme"),
    ),
    Metric("e2e_f1", listed_metrics.judge_graphtrex, averages.micro, _named("e3c")),
    NEAR,
    ALL,
    EVENTS,
    Metric(
        "contradictions",
        listed_metrics.judge_contradictions,
        averages.number_predicted,
        is_percentage=False,
    ),
)
METRICS = {metric.name: metric for metric in _METRICS}


def metrics_for(scheme: Scheme) -> list[Metric]:
    return [metric for metric in METRICS.values() if metric.suits(scheme)]
