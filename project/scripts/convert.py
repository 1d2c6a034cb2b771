"""Turn a folder of brat files into one DocBin for each split."""

import json
from pathlib import Path

import spacy
from spacy.tokens import DocBin

from spacy_temporal.cli.errors import run_script
from spacy_temporal.corpora.brat import read_brat


def convert(folder: Path, splits: Path, output: Path) -> None:
    nlp = spacy.blank("en")
    output.mkdir(parents=True, exist_ok=True)
    for split, names in json.loads(splits.read_text("utf-8-sig")).items():
        docs = [read_brat(folder / f"{name}.ann").to_doc(nlp) for name in names]
        DocBin(docs=docs, store_user_data=True).to_disk(output / f"{split}.spacy")
        links = sum(len(doc._.tlinks) for doc in docs)
        dropped = sum(len(doc._.timegraph.dropped) for doc in docs)
        print(
            f"{split}: {len(docs)} notes, {links} links, "
            f"of which {dropped} contradict others and will be ignored"
        )


if __name__ == "__main__":
    run_script(convert)
