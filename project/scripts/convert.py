"""Turn a folder of annotated notes into one DocBin for each split."""

import json
from collections import Counter
from pathlib import Path

import spacy
from spacy.tokens import DocBin

from spacy_temporal.cli.errors import run_script
from spacy_temporal.corpora.formats import read_corpus
from spacy_temporal.corpora.note import AnnotatedNote


def write_splits(splits: dict[str, list[AnnotatedNote]], output: Path) -> None:
    nlp = spacy.blank("en")
    output.mkdir(parents=True, exist_ok=True)
    for split, notes in splits.items():
        docs = [note.to_doc(nlp) for note in notes]
        DocBin(docs=docs, store_user_data=True).to_disk(output / f"{split}.spacy")
        print(f"{split}: {len(docs)} notes, {sum(len(note.links) for note in notes)} links")
        for reason, count in sum((note.skipped for note in notes), Counter()).items():
            print(f"  skipped {count}: {reason}")


def convert(folder: Path, splits: Path, output: Path) -> None:
    notes = {note.id: note for note in read_corpus(folder)}
    names = json.loads(splits.read_text("utf-8-sig"))
    if missing := [name for group in names.values() for name in group if name not in notes]:
        raise ValueError(f"{splits} lists the note {missing[0]}, which is not in {folder}.")
    write_splits({split: [notes[name] for name in names[split]] for split in names}, output)


if __name__ == "__main__":
    run_script(convert)
