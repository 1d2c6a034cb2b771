"""What PSL, the resolver and each ensemble add, with one pass of a small encoder."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from statistics import mean
from typing import Any

from experiment import RESOLVER, TBDENSE, Benchmark, System, save
from spacy.language import Language

from spacy_temporal.cli.errors import run_script
from spacy_temporal.evaluation.results import Evaluation
from spacy_temporal.reasoning.resolver import ORDERS
from spacy_temporal.training.choices import RecipeName
from spacy_temporal.training.ensemble import Recipe

_SEEDS = (42, 52, 62)
# What Zhou et al. (2021) chose for TimeBank-Dense and for i2b2.
_LAMBDAS = (0.5, 5.0)
_SMALL_ENCODERS = (
    "distilbert/distilbert-base-uncased",
    "distilbert/distilbert-base-cased",
    "distilbert/distilroberta-base",
)
_SMALL = {
    "paths.encoder": _SMALL_ENCODERS[0],
    "components.tlink_classifier.model.encoder.mask_rate": 0.0,
    "training.batcher.sentences": 4,
    "training.dropout": 0.1,
    # With a rate above 3e-5 for its own weights, a small encoder may learn only to say VAGUE.
    "training.optimizer.learn_rate.initial_rate": 0.0005,
    "training.optimizer.pretrained_scale": 0.04,
}
# Early in training the model is too unsure to break a rule, so λ has no effect.
_ON_TBDENSE = System("configs/tbdense.cfg", Recipe("single", 6), _SMALL)
_ENSEMBLE_BASE = replace(_ON_TBDENSE, recipe=Recipe("single", 3, encoders=_SMALL_ENCODERS))
_MACCROBAT = Benchmark("maccrobat", "gold_mentions", "near_f1")
# Without the rules, so that every link is the classifier's.
_LINKS_ONLY = {
    "nlp.pipeline": ["temporal_encoder", "tlink_classifier", RESOLVER],
    "corpora.dev.gold_mentions": True,
    "components.temporal_encoder.model.bfloat16": True,
}
_ON_MACCROBAT = System("configs/one_pass.cfg", Recipe("single", 4), _LINKS_ONLY)


class Part(StrEnum):
    tbdense = "tbdense"
    maccrobat = "maccrobat"
    ensembles = "ensembles"


def _with_psl(base: System, weight: float, seed: int) -> System:
    overrides = base.overrides | {"components.tlink_classifier.loss.psl_weight": weight}
    return System(base.config, replace(base.recipe, seed=seed), overrides)


def _on_dev(benchmark: Benchmark, system: System) -> float:
    return float(benchmark.score(benchmark.train(system), "dev")[benchmark.metric])


def with_order(nlp: Language, order: str) -> Language:
    settings = {k: v for k, v in nlp.get_pipe_config(RESOLVER).items() if k != "factory"}
    nlp.replace_pipe(RESOLVER, RESOLVER, config=settings | {"order": order})
    return nlp


def _by_resolver(benchmark: Benchmark, system: System) -> dict[str, dict[str, Any]]:
    nlp = benchmark.train(system)
    scores = {"none": benchmark.score(nlp, "test", resolver=False)}
    return scores | {order: benchmark.score(with_order(nlp, order), "test") for order in ORDERS}


def psl_and_resolver(benchmark: Benchmark, base: System, seeds: Sequence[int] = _SEEDS) -> None:
    """Choose λ on dev with the first seed. Score it, and no PSL, on test with every seed."""
    dev = {weight: _on_dev(benchmark, _with_psl(base, weight, seeds[0])) for weight in _LAMBDAS}
    results: dict[str, Any] = {"dev_by_lambda": dev, "test": []}
    for weight in (0.0, max(dev, key=lambda weight: dev[weight])):
        by_seed = [_by_resolver(benchmark, _with_psl(base, weight, seed)) for seed in seeds]
        for order in by_seed[0]:
            runs = [scores[order] for scores in by_seed]
            figures = {name: [run[name] for run in runs] for name in runs[0]["details"]}
            row: dict[str, Any] = {"lambda": weight, "resolver": order}
            row |= {name: mean(values) for name, values in figures.items()}
            print(row)
            results["test"].append(row | {"by_seed": figures})
        save("ablations", {benchmark.corpus: results})


def ensembles(benchmark: Benchmark, base: System) -> None:
    """Each recipe against the single learner, without the resolver, as in Wang et al. (2022)."""
    tests: dict[str, Evaluation] = {}
    results = {}
    for name in RecipeName:
        nlp = benchmark.train(replace(base, recipe=replace(base.recipe, name=name.value)))
        test = tests[name] = benchmark.evaluate(nlp, "test", resolver=False)
        results[name.value] = {
            "dev": benchmark.score(nlp, "dev", resolver=False)[benchmark.metric],
            "test": test.to_dict()[benchmark.metric],
            "against_single": test.compare(tests[RecipeName.single])[benchmark.metric],
        }
        print(name, results[name.value])
        save("ablations", {"ensembles": results})


def ablations(part: Part) -> None:
    benchmark = _MACCROBAT if part is Part.maccrobat else TBDENSE
    benchmark.fetch()
    if part is Part.ensembles:
        ensembles(benchmark, _ENSEMBLE_BASE)
    else:
        psl_and_resolver(benchmark, _ON_TBDENSE if part is Part.tbdense else _ON_MACCROBAT)


if __name__ == "__main__":
    run_script(ablations)
