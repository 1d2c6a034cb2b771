"""Run either paper's method on the user's copy of i2b2 2012 or THYME."""

import random
from pathlib import Path
from typing import Any

from convert import write_splits
from experiment import Benchmark, System, save

from spacy_temporal.cli.errors import run_script
from spacy_temporal.corpora.formats import read_corpus
from spacy_temporal.corpora.note import AnnotatedNote
from spacy_temporal.training.choices import RecipeName
from spacy_temporal.training.ensemble import Recipe

_BENCHMARKS = {
    "i2b2": Benchmark("i2b2", "gold_pairs", "tempeval_f1"),
    "thyme": Benchmark("thyme", "gold_mentions", "macro_f1"),
}
# Zhou et al. hold out 9 of the 190 training notes, and don't say which.
_I2B2_DEV_SHARE = 9 / 190


def _subfolder(folder: Path, name: str) -> Path:
    found = [path for path in folder.rglob("*") if path.is_dir() and path.name.lower() == name]
    if len(found) != 1:
        raise ValueError(
            f'{folder} has {len(found)} folders named "{name}", and must have one. '
            "Pass the corpus as it was distributed, with --vars.folder."
        )
    return found[0]


def _read_i2b2(folder: Path) -> dict[str, list[AnnotatedNote]]:
    train = read_corpus(_subfolder(folder, "2012-07-15.original-annotation.release"), "i2b2")
    random.Random(0).shuffle(train)
    held_out = max(1, round(_I2B2_DEV_SHARE * len(train)))
    test = read_corpus(_subfolder(folder, "merged_xml"), "i2b2")
    return {"train": train[held_out:], "dev": train[:held_out], "test": test}


def _read_thyme(folder: Path, texts: Path | None) -> dict[str, list[AnnotatedNote]]:
    return {
        split: read_corpus(_subfolder(folder, split), "anafora", texts=texts)
        for split in ("train", "dev", "test")
    }


def _overrides(benchmark: Benchmark, encoder: str) -> dict[str, Any]:
    gold_pairs = benchmark.setting == "gold_pairs"
    return {
        "paths.encoder": encoder,
        "corpora.train.gold_pairs": gold_pairs,
        "corpora.dev.gold_pairs": gold_pairs,
        "components.tlink_classifier.unannotated": None if gold_pairs else "NONE",
        "components.tlink_classifier.scorer.metric": benchmark.metric,
    }


def licensed(
    corpus: str,
    folder: Path,
    encoder: str = "google-bert/bert-base-uncased",
    method: str = "default",
    epochs: int = 0,
    texts: str = "",
) -> None:
    """METHOD is ctrl_pg or an ensemble recipe. By default, that of the corpus's own paper.

    The encoder recipe takes several encoders, separated by commas.
    """
    if corpus not in _BENCHMARKS:
        raise ValueError(f'"{corpus}" is not a licensed corpus. Use i2b2 or thyme.')
    if method == "default":
        method = "ctrl_pg" if corpus == "i2b2" else "dynsnap"
    benchmark, encoders = _BENCHMARKS[corpus], encoder.split(",")
    if method == "ctrl_pg":
        config, recipe = "configs/ctrl_pg.cfg", Recipe("single", epochs or 10)
    elif method in list(RecipeName):
        config, recipe = "configs/ensemble_base.cfg", Recipe(method, epochs or 3, encoders=encoders)
    else:
        raise ValueError(f'"{method}" is not a method. Use ctrl_pg, {", ".join(RecipeName)}.')
    if corpus == "i2b2":
        write_splits(_read_i2b2(folder), benchmark.folder)
    else:
        write_splits(_read_thyme(folder, Path(texts) if texts else None), benchmark.folder)
    system = System(
        config, recipe, _overrides(benchmark, encoders[0]), keep_best=method == "ctrl_pg"
    )
    nlp = benchmark.train(system, keep_dev=False)
    benchmark.keep(method, nlp)
    results = benchmark.score(nlp, "test", resolver=method == "ctrl_pg")
    save(corpus, {"method": method, "encoder": encoder} | results)
    print(f"{corpus}, {method}: test {benchmark.metric} {results[benchmark.metric]:.1f}")


if __name__ == "__main__":
    run_script(licensed)
