"""Score a pipeline on dev and test, from gold mentions and from raw text."""

import json
from pathlib import Path

from spacy_temporal.batch.runner import load_pipeline
from spacy_temporal.cli.errors import run_script
from spacy_temporal.training.corpus import build_corpus

_COLUMNS = ("events_f", "tlinks_near_f", "tlinks_all_f")


def evaluate(model: str, corpus: Path, output: Path) -> None:
    nlp = load_pipeline(model)
    metrics: dict[str, dict] = {}
    print(f"{'':20}", *(f"{column:>14}" for column in _COLUMNS))
    for split in ("dev", "test"):
        for setting, gold_mentions in (("gold_mentions", True), ("raw_text", False)):
            examples = build_corpus(corpus / f"{split}.spacy", gold_mentions=gold_mentions)(nlp)
            scores = nlp.evaluate(examples)
            kept = {name: scores[name] for name in scores if name.startswith(("events", "tlinks"))}
            metrics.setdefault(split, {})[setting] = kept
            figures = ("-" if kept.get(c) is None else f"{100 * kept[c]:.1f}" for c in _COLUMNS)
            print(f"{split:5}{setting:15}", *(f"{figure:>14}" for figure in figures), flush=True)
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(json.dumps(metrics, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    run_script(evaluate)
