"""TimeBank-Dense: our best system, or the paper's own."""

from experiment import TBDENSE, System

from spacy_temporal.cli.errors import run_script
from spacy_temporal.training.ensemble import Recipe

_CONFIG = "configs/tbdense.cfg"
_EPOCHS = 8


def tbdense(paper_epochs: int = 0) -> None:
    """With PAPER_EPOCHS, train the paper's architecture for so long instead."""
    TBDENSE.fetch()
    if paper_epochs:
        overrides = {
            "components.tlink_classifier.loss.psl_weight": 0.5,
            "components.tlink_classifier.scorer.metric": TBDENSE.metric,
            # Densely linked, so an instance for every ground rule would repeat each pair often.
            "training.batcher.triangles": "disjoint",
        }
        paper = System("configs/ctrl_pg.cfg", Recipe("single", paper_epochs), overrides)
        TBDENSE.report_best("tbdense_paper", {"paper": paper})
    else:
        systems = {name: System(_CONFIG, Recipe(name, _EPOCHS, 3)) for name in ("single", "seed")}
        TBDENSE.report_best("tbdense", systems)


if __name__ == "__main__":
    run_script(tbdense)
