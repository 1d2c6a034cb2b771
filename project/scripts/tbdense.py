"""TimeBank-Dense: our best system, or the paper's own."""

from dataclasses import replace

from experiment import TBDENSE, System

from spacy_temporal.cli.errors import run_script
from spacy_temporal.training.ensemble import Recipe

_LARGE = "FacebookAI/roberta-large"
_PAPER = {
    "components.tlink_classifier.loss.psl_weight": 0.5,
    "components.tlink_classifier.scorer.metric": TBDENSE.metric,
    # Densely linked, so an instance for every ground rule would repeat each pair often.
    "training.batcher.triangles": "disjoint",
}
_ONE_PASS_LARGE = {
    "paths.encoder": _LARGE,
    "training.optimizer.pretrained_scale": 0.02,
}
_MARKED_LARGE = _PAPER | {
    "paths.encoder": _LARGE,
    "training.batcher.size": 16,
    "training.optimizer.learn_rate.initial_rate": 1e-5,
    "training.optimizer.learn_rate.warmup_steps": 60,
}
_ONE_PASS = System("configs/tbdense.cfg", Recipe("seed", 14, members=5), _ONE_PASS_LARGE, "soft")
_MARKED = System("configs/ctrl_pg.cfg", Recipe("seed", 3, members=3), _MARKED_LARGE, "soft")
_SYSTEMS = {
    "one-pass-base": System("configs/tbdense.cfg", Recipe("single", 14)),
    "one-pass": replace(_ONE_PASS, recipe=replace(_ONE_PASS.recipe, members=1)),
    "one-pass-ensemble": _ONE_PASS,
    "marked-ensemble": _MARKED,
    "mixed-ensemble": replace(_ONE_PASS, partners=(_MARKED,)),
}


def tbdense(paper_epochs: int = 0) -> None:
    """With PAPER_EPOCHS, train the paper's architecture for so long instead."""
    TBDENSE.fetch()
    if paper_epochs:
        paper = System("configs/ctrl_pg.cfg", Recipe("single", paper_epochs), _PAPER)
        TBDENSE.report_best("tbdense_paper", {"paper": paper})
    else:
        TBDENSE.report_best("tbdense", _SYSTEMS)


if __name__ == "__main__":
    run_script(tbdense)
