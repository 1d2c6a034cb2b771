"""TimeBank-Dense: our best system."""

from experiment import TBDENSE, System

from spacy_temporal.cli.errors import run_script
from spacy_temporal.training.ensemble import Recipe

_LARGE = {"paths.encoder": "FacebookAI/roberta-large", "training.optimizer.pretrained_scale": 0.02}
_SYSTEMS = {
    "single": System("configs/tbdense.cfg", Recipe("single", 4), _LARGE),
    "ensemble": System("configs/tbdense.cfg", Recipe("seed", 4, members=3), _LARGE, "soft"),
}


def tbdense() -> None:
    TBDENSE.fetch()
    TBDENSE.report_best("tbdense", _SYSTEMS)


if __name__ == "__main__":
    run_script(tbdense)
