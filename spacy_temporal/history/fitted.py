"""The logistic weights that merging uses. `spacy project run fit-merging` writes them."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from math import exp

WEIGHTS_FILE = "merging_weights.json"
Signs = dict[str, float]


def chance(question: str, signs: Signs) -> float:
    weights = read_weights()[question]
    logit = sum(weights.get(name, 0.0) * value for name, value in signs.items())
    return 1 / (1 + exp(-max(logit, -30)))


@cache
def read_weights() -> Mapping[str, Mapping[str, float]]:
    return dict(json.loads(files(__package__).joinpath(WEIGHTS_FILE).read_text("utf-8")))
