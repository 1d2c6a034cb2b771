"""Make the DocBins that the history's heads are trained and scored on."""

import random
import shutil
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path

import spacy
from chart_labels import expected_history, labelled_mentions
from chart_splits import charts_of
from charts import Chart
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from variation import Variant, vary

from spacy_temporal.cli.errors import run_script
from spacy_temporal.doc.history_labels import set_history_labels
from spacy_temporal.evaluation.expected import set_expected_history
from spacy_temporal.training.corpus import read_docs


def labelled_doc(nlp: Language, note: Variant) -> Doc:
    doc = nlp.make_doc(note.text)
    doc._.document_time = note.day
    set_history_labels(doc, note.labels)
    return doc


def scored_doc(nlp: Language, chart: Chart) -> Doc:
    doc = labelled_doc(nlp, Variant(chart.text, chart.day, labelled_mentions(chart)))
    set_expected_history(doc, expected_history(chart))
    return doc


def save_docs(docs: Iterable[Doc], path: Path) -> None:
    DocBin(attrs=["ORTH"], docs=docs, store_user_data=True).to_disk(path)


def make_corpus(
    output: Path,
    passes: int = 4,
    share: float = 1.0,
    rehearsal: Path | None = None,
    rehearsed_words: int = 0,
    twice: str = "",
    seed: int = 0,
) -> None:
    """OUTPUT/train gets a shuffled file for each pass over the charts, each varied anew.

    SHARE takes only a part of the charts. REHEARSAL is a folder of DocBins for the other heads,
    of which each pass takes the next REHEARSED_WORDS. Charts whose names match the pattern TWICE
    are seen twice in each pass.
    """
    nlp, rng = spacy.blank("en"), random.Random(seed)
    charts = charts_of("train")
    charts = rng.sample(charts, round(share * len(charts)))
    charts += [chart for chart in charts if fnmatchcase(chart.name, twice)]
    originals = [Variant(chart.text, chart.day, labelled_mentions(chart)) for chart in charts]
    others = list(read_docs(rehearsal, nlp.vocab)) if rehearsal else []
    rng.shuffle(others)
    shutil.rmtree(output / "train", ignore_errors=True)
    (output / "train").mkdir(parents=True)
    for number in range(passes):
        # Each chart is seen once as it was written.
        docs = [
            labelled_doc(nlp, note if (index + number) % passes == 0 else vary(note, rng))
            for index, note in enumerate(originals)
        ]
        words = 0
        while others and words < rehearsed_words:
            others.append(others.pop(0))
            docs.append(others[-1])
            words += len(others[-1])
        rng.shuffle(docs)
        save_docs(docs, output / "train" / f"pass-{number}.spacy")
        print(f"Pass {number + 1}: {len(charts)} charts, {sum(map(len, docs))} tokens in all")
    save_docs((scored_doc(nlp, chart) for chart in charts_of("dev")), output / "dev.spacy")


if __name__ == "__main__":
    run_script(make_corpus)
