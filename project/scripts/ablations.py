"""What PSL, the resolver and each ensemble add, with one pass of a small encoder."""

from dataclasses import replace
from enum import StrEnum
from statistics import mean
from typing import Any

from experiment import RESOLVER, TBDENSE, Benchmark, System, save
from spacy.language import Language

from spacy_temporal.cli.errors import run_script
from spacy_temporal.reasoning.resolver import ORDERS
from spacy_temporal.training.ensemble import Recipe
from spacy_temporal.training.recipe_names import RecipeName

_SEEDS = (42, 52, 62)
_LAMBDAS = (0.5, 2.0, 5.0)
_SMALL_ENCODERS = (
    "distilbert/distilroberta-base",
    "distilbert/distilbert-base-uncased",
    "distilbert/distilbert-base-cased",
)
_SMALL = {
    "paths.encoder": _SMALL_ENCODERS[0],
    "components.tlink_classifier.model.encoder.freeze_embeddings": True,
    "training.batcher.sentences": 4,
    "training.optimizer.pretrained_scale": 0.05,
}
# For its first three epochs the model is too unsure to break a rule, so λ has no effect.
_ON_TBDENSE = System("configs/tbdense.cfg", Recipe("single", 6), _SMALL)
_ENSEMBLE_EPOCHS = 3
_MACCROBAT = Benchmark("maccrobat", "gold_mentions", "near_f1")
# Without the rules, so that every link is the classifier's.
_LINKS_ONLY = {
    "nlp.pipeline": ["temporal_encoder", "tlink_classifier", RESOLVER],
    "corpora.dev.gold_mentions": True,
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


def _by_resolver(benchmark: Benchmark, system: System) -> dict[str, dict[str, Any]]:
    nlp = benchmark.train(system)
    scores = {"none": benchmark.score(nlp, "test", resolver=False)}
    for order in ORDERS:
        nlp.replace_pipe(RESOLVER, RESOLVER, config={"order": order})
        scores[order] = benchmark.score(nlp, "test")
    return scores


def _psl_and_resolver(benchmark: Benchmark, base: System) -> None:
    benchmark.fetch()
    dev = {weight: _on_dev(benchmark, _with_psl(base, weight, _SEEDS[0])) for weight in _LAMBDAS}
    results: dict[str, Any] = {"dev_by_lambda": dev, "test": []}
    for weight in (0.0, max(dev, key=lambda weight: dev[weight])):
        seeds = [_by_resolver(benchmark, _with_psl(base, weight, seed)) for seed in _SEEDS]
        for order in seeds[0]:
            runs = [scores[order] for scores in seeds]
            row: dict[str, Any] = {"lambda": weight, "resolver": order}
            row |= {name: mean(run[name] for run in runs) for name in runs[0]["details"]}
            row["by_seed"] = [run[benchmark.metric] for run in runs]
            results["test"].append(row)
            print(row)
        save("ablations", {benchmark.corpus: results})


def _ensemble(name: RecipeName) -> Language:
    recipe = Recipe(name.value, _ENSEMBLE_EPOCHS, encoders=_SMALL_ENCODERS)
    return TBDENSE.train(replace(_ON_TBDENSE, recipe=recipe))


def _ensembles() -> None:
    TBDENSE.fetch()
    single = TBDENSE.evaluate(_ensemble(RecipeName.single), "test", resolver=False)
    results = {}
    for name in RecipeName:
        nlp = _ensemble(name)
        test = TBDENSE.evaluate(nlp, "test", resolver=False)
        results[name.value] = {
            "dev": TBDENSE.score(nlp, "dev", resolver=False)[TBDENSE.metric],
            "test": test.to_dict()[TBDENSE.metric],
            "against_single": test.compare(single)[TBDENSE.metric],
        }
        print(name, results[name.value])
        save("ablations", {"ensembles": results})


def ablations(part: Part) -> None:
    if part is Part.ensembles:
        _ensembles()
    elif part is Part.tbdense:
        _psl_and_resolver(TBDENSE, _ON_TBDENSE)
    else:
        _psl_and_resolver(_MACCROBAT, _ON_MACCROBAT)


if __name__ == "__main__":
    run_script(ablations)
