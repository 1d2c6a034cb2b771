"""Make the examples that `spacy-temporal teach` rehearses. They are all of our own writing."""

import random
from pathlib import Path

import spacy
from chart_labels import labelled_mentions
from chart_splits import invented_charts
from history_corpus import labelled_doc
from labelled import written_notes
from mix import training_doc
from spacy.tokens import DocBin
from variation import Variant

from spacy_temporal.cli.errors import run_script

_OUTPUT = Path("spacy_temporal/training/rehearsal.spacy")


def main(charts: int = 240, passages: int = 160) -> None:
    """The passages keep the event tagger and the link classifier in practice."""
    nlp, rng = spacy.blank("en"), random.Random(0)
    docs = [
        labelled_doc(nlp, Variant(chart.text, chart.day, labelled_mentions(chart)))
        for chart in rng.sample(invented_charts("train"), charts)
    ]
    docs += [training_doc(nlp, n, rng) for n in rng.sample(list(written_notes("train")), passages)]
    DocBin(attrs=["ORTH"], docs=docs, store_user_data=True).to_disk(_OUTPUT)
    print(f"Wrote {_OUTPUT}: {sum(map(len, docs)):,} tokens")


if __name__ == "__main__":
    run_script(main)
