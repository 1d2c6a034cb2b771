"""TimeBank-Dense: our best system, or the paper's own."""

from experiment import TBDENSE, System

from spacy_temporal.cli.errors import run_script
from spacy_temporal.training.ensemble import Recipe

_PAPER = {
    "components.tlink_classifier.model.bfloat16": True,
    "components.tlink_classifier.loss.psl_weight": 0.5,
    "components.tlink_classifier.scorer.metric": TBDENSE.metric,
    # Densely linked, so an instance for every ground rule would repeat each pair often.
    "training.batcher.triangles": "disjoint",
}
_LARGE = {"paths.encoder": "FacebookAI/roberta-large", "training.optimizer.pretrained_scale": 0.02}
_SYSTEMS = {
    "single": System("configs/tbdense.cfg", Recipe("single", 4), _LARGE),
    "ensemble": System("configs/tbdense.cfg", Recipe("seed", 4, members=3), _LARGE, "soft"),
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
