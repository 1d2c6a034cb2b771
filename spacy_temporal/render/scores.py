"""Evaluation results as JSON and as tables. docs/evaluation.md describes both."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..evaluation.results import SAMPLES, SEED, Evaluation

FORMAT_VERSION = 1
_Row = list[str]


class ModelResults(NamedTuple):
    model: str
    by_setting: Mapping[str, Evaluation]


def scores_record(data: str, results: ModelResults, other: ModelResults | None) -> dict[str, Any]:
    evaluation = next(iter(results.by_setting.values()))
    record = {
        "format_version": FORMAT_VERSION,
        "data": data,
        "scheme": evaluation.scheme.name,
        "documents": len(evaluation.checksums),
        "bootstrap": {"samples": SAMPLES, "seed": SEED},
        **_model_record(results),
        "compared": None,
    }
    if other is not None:
        differences = {s: e.compare(other.by_setting[s]) for s, e in results.by_setting.items()}
        record["compared"] = _model_record(other) | {"differences": differences}
    return record


def _model_record(results: ModelResults) -> dict[str, Any]:
    settings = {setting: e.to_dict() for setting, e in results.by_setting.items()}
    return {"model": results.model, "settings": settings}


def render_scores(record: Mapping[str, Any]) -> str:
    lines = [
        f"{record['model']} on {record['data']} "
        f"(documents: {record['documents']}, scheme: {record['scheme']})",
        "F1, precision (P) and recall (R) are in percent, contradictions per document.",
    ]
    if record["documents"] == 1:
        lines.append("One document is too few for intervals: they resample documents.")
    for setting, results in record["settings"].items():
        header = [setting, "score", "95% interval", "P", "R", "gold", "predicted"]
        lines += ["", *_align([header, *_score_rows(results["details"])])]
    if compared := record["compared"]:
        lines += ["", f"Compared with {compared['model']}, by paired bootstrap"]
        for setting, differences in compared["differences"].items():
            header = [setting, "model", "other", "difference", "95% interval", "p"]
            scores = record["settings"][setting], compared["settings"][setting]
            lines += ["", *_align([header, *_difference_rows(differences, *scores)])]
    return "\n".join(lines)


def _score_rows(details: Mapping[str, Any]) -> Iterator[_Row]:
    for metric, figures in details.items():
        only = figures["only_kind"]
        yield _score_row(f"{metric} ({only})" if only else metric, figures)
        for name, part in [*figures["per_label"].items(), *figures["per_kind"].items()]:
            yield _score_row(f"  {name}", part)


def _score_row(name: str, figures: Mapping[str, Any]) -> _Row:
    return [
        name,
        _number(figures["value"]),
        _interval(figures["interval"]),
        *(_number(figures[key]) for key in ("precision", "recall")),
        *(_number(figures[key], "d") for key in ("gold", "predicted")),
    ]


def _difference_rows(
    differences: Mapping[str, Any], first: Mapping[str, Any], second: Mapping[str, Any]
) -> Iterator[_Row]:
    for metric, figures in differences.items():
        yield [
            metric,
            _number(first[metric]),
            _number(second[metric]),
            _number(figures["difference"], "+.1f"),
            _interval(figures["interval"]),
            _number(figures["p"], ".3f"),
        ]


def _number(value: float | None, form: str = ".1f") -> str:
    return "-" if value is None else format(value, form)


def _interval(ends: list[float]) -> str:
    return " to ".join(map(_number, ends))


def _align(rows: list[_Row]) -> Iterator[str]:
    """Names to the left, and figures to the right."""
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join([name.ljust(name_width), *map(str.rjust, cells, widths)])
