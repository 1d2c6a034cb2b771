"""What the experiments share: training a system, scoring it, and saving each result at once."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from convert import convert
from fetch import fetch
from spacy.cli._util import setup_gpu
from spacy.language import Language
from thinc.util import gpu_is_available

from spacy_temporal.evaluation.results import Evaluation
from spacy_temporal.training.ensemble import Recipe, combine, save_anew, train_members
from spacy_temporal.training.evaluate import evaluate_pipeline, read_references
from spacy_temporal.training.runs import Trainer

RESOLVER = "timegraph_resolver"


@dataclass(frozen=True)
class System:
    config: str
    recipe: Recipe
    overrides: dict[str, Any] = field(default_factory=dict)
    voting: str = "majority"
    keep_best: bool = False


@dataclass(frozen=True)
class Benchmark:
    """A corpus, what a system is given of it, and the figure that counts."""

    corpus: str
    setting: str
    metric: str

    @property
    def folder(self) -> Path:
        return Path("project/corpus", self.corpus)

    def fetch(self) -> None:
        assets = Path("project/assets", self.corpus)
        fetch(self.corpus, assets)
        convert(assets, Path(f"project/splits/{self.corpus}.json"), self.folder)

    def trainer(self, system: System, *, keep_dev: bool = True) -> Trainer:
        gpu = 0 if gpu_is_available() else -1
        setup_gpu(gpu, silent=True)
        paths = {
            f"paths.{split}": str(self.folder / f"{split}.spacy") for split in ("train", "dev")
        }
        runs = Path("project/training", self.corpus, "runs")
        overrides = paths | system.overrides
        return Trainer(
            Path(system.config), overrides, runs, keep_dev, gpu, keep_best=system.keep_best
        )

    def train(self, system: System, *, keep_dev: bool = True) -> Language:
        """Finished runs are kept, so a second call trains only what is missing."""
        members = train_members(self.trainer(system, keep_dev=keep_dev), system.recipe)
        return combine(members, system.voting)

    def keep(self, name: str, nlp: Language) -> None:
        save_anew(nlp, Path("project/training", self.corpus, name))

    def evaluate(self, nlp: Language, split: str, *, resolver: bool = True) -> Evaluation:
        references = read_references(self.folder / f"{split}.spacy")
        with nlp.select_pipes(disable=[] if resolver else [RESOLVER]):
            return evaluate_pipeline(nlp, references, self.setting)

    def score(self, nlp: Language, split: str, *, resolver: bool = True) -> dict[str, Any]:
        return self.evaluate(nlp, split, resolver=resolver).to_dict()

    def report_best(self, name: str, systems: dict[str, System]) -> None:
        """Choose a system, and whether to resolve, on dev. Score only that one on test."""
        tried: list[dict[str, Any]] = []
        for system_name, system in systems.items():
            nlp = self.train(system)
            for resolver in (True, False):
                score = self.score(nlp, "dev", resolver=resolver)[self.metric]
                print(f"{system_name}, resolver {resolver}: dev {self.metric} {score:.1f}")
                tried.append({"system": system_name, "resolver": resolver, self.metric: score})
            choice = max(tried, key=lambda row: row[self.metric])
            if choice["system"] == system_name:
                best = nlp
        system_name, resolver = choice["system"], choice["resolver"]
        test = self.score(best, "test", resolver=resolver)
        print(f"{system_name}, resolver {resolver}: test {self.metric} {test[self.metric]:.1f}")
        save(name, {"system": system_name, "resolver": resolver, "dev": tried} | test)
        if not resolver:
            best.disable_pipe(RESOLVER)
        self.keep(system_name, best)


def save(name: str, results: dict[str, Any]) -> None:
    """Add to project/metrics/NAME.json."""
    path = Path("project/metrics", f"{name}.json")
    path.parent.mkdir(parents=True, exist_ok=True)
    earlier = json.loads(path.read_text("utf-8")) if path.is_file() else {}
    path.write_text(json.dumps(earlier | results, indent=2) + "\n", "utf-8")


TBDENSE = Benchmark("timebank-dense", "gold_pairs", "micro_f1")
