"""TimeBank-Dense by the recipe of Zhou et al.: event pairs, every ground rule, and no resolver."""

from dataclasses import replace
from typing import Any

from convert import write_splits
from experiment import TBDENSE, System, save

from spacy_temporal.cli.errors import run_script
from spacy_temporal.corpora.note import AnnotatedNote
from spacy_temporal.training.ensemble import Recipe
from spacy_temporal.training.evaluate import read_references

_EVENT_PAIRS = TBDENSE.folder / "event_pairs"
# Tags of one wordpiece are quicker to learn and to encode, and so is attention without dropout.
_FOR_A_CPU = {
    "markers": ["@", "@", "#", "#"],
    "freeze_embeddings": True,
    "transformer_config": {"attention_probs_dropout_prob": 0.0},
}
# The encoder, its learning rate, the epochs, and how the model differs from the paper's.
_SIZES: dict[str, tuple[str, float, int, dict[str, Any]]] = {
    "cpu": ("distilbert/distilroberta-base", 3e-5, 3, _FOR_A_CPU),
    "paper": ("google-bert/bert-base-uncased", 2e-5, 10, {}),
}


def _event_pairs(split: str) -> list[AnnotatedNote]:
    docs = read_references(TBDENSE.folder / f"{split}.spacy")
    return [
        replace(note, links=[k for k in note.links if {k.source, k.target} <= note.events.keys()])
        for note in (AnnotatedNote.from_doc(doc, split) for doc in docs)
    ]


def main(size: str = "cpu", psl_weight: float = 0.5) -> None:
    if size not in _SIZES:
        raise ValueError(f'"{size}" is not a size. Use {" or ".join(_SIZES)}.')
    encoder, rate, epochs, model = _SIZES[size]
    TBDENSE.fetch()
    write_splits({split: _event_pairs(split) for split in ("train", "dev")}, _EVENT_PAIRS)
    overrides = {
        **{f"paths.{split}": str(_EVENT_PAIRS / f"{split}.spacy") for split in ("train", "dev")},
        "paths.encoder": encoder,
        "components.tlink_classifier.model.bfloat16": True,
        **{f"components.tlink_classifier.model.{key}": value for key, value in model.items()},
        "components.tlink_classifier.loss.psl_weight": psl_weight,
        "components.tlink_classifier.scorer.metric": TBDENSE.metric,
        "training.optimizer.learn_rate.initial_rate": rate,
        "nlp.disabled": ["timegraph_resolver"],
    }
    system = System("configs/ctrl_pg.cfg", Recipe("single", epochs), overrides, keep_best=True)
    nlp = TBDENSE.train(system)
    dev, test = (TBDENSE.score(nlp, split, resolver=False) for split in ("dev", "test"))
    settings = {"encoder": encoder, "epochs": epochs, "psl_weight": psl_weight}
    save("tbdense_paper", settings | {"dev": dev[TBDENSE.metric]} | test)
    print(f"{TBDENSE.metric}: dev {dev[TBDENSE.metric]:.1f}, test {test[TBDENSE.metric]:.1f}")


if __name__ == "__main__":
    run_script(main)
