"""E3C English, from raw text."""

from experiment import Benchmark, System

from spacy_temporal.cli.errors import run_script
from spacy_temporal.training.ensemble import Recipe

_E3C = Benchmark("e3c", "raw_text", "e2e_f1")
_CONFIG = "configs/e3c.cfg"
_EPOCHS = 10
_LARGE = {"paths.encoder": "FacebookAI/roberta-large", "training.optimizer.pretrained_scale": 0.015}
_SYSTEMS = {
    "base": System(_CONFIG, Recipe("single", _EPOCHS)),
    "large": System(_CONFIG, Recipe("single", _EPOCHS), _LARGE),
    "large-ensemble": System(_CONFIG, Recipe("seed", _EPOCHS, members=3), _LARGE, "soft"),
}


def e3c() -> None:
    _E3C.fetch()
    _E3C.report_best("e3c", _SYSTEMS)


if __name__ == "__main__":
    run_script(e3c)
