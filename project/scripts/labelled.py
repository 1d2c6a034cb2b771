"""The project's model-labelled notes, by split."""

import csv
import json
from collections.abc import Iterator
from pathlib import Path

from generator import generate
from markup import Label, LabelledNote, parse_note, read_marked

NOTES = Path("project/notes")
_TEXTS = Path("project/assets/notes")
# Each table's files, and its columns of ids and of texts.
_TABLES = {"aci-bench": ("encounter_id", "note"), "mts-dialog": ("ID", "section_text")}


def written_notes(split: str) -> Iterator[LabelledNote]:
    for path in sorted(NOTES.glob("written/*.txt")):
        prefix = path.stem.partition("-")[0]
        if split == (prefix if prefix in ("dev", "test") else "train"):
            yield from read_marked(path)


def public_notes(split: str) -> Iterator[LabelledNote]:
    for path in sorted(NOTES.glob("public/*.jsonl")):
        texts = public_texts(path.stem)
        for row in map(json.loads, path.read_text("utf-8").splitlines()):
            if row["split"] == split:
                labels = [Label.parse(*label) for label in row["labels"]]
                yield LabelledNote(f"{path.stem}-{row['id']}", texts[row["id"]], labels)


def generated_notes(count: int, *, held_out: bool = False) -> Iterator[LabelledNote]:
    for number, marked in enumerate(generate(0, count, held_out=held_out)):
        yield parse_note(f"generated-{number}", marked)


def public_texts(source: str) -> dict[str, str]:
    if not _TEXTS.is_dir():
        raise ValueError(f"{_TEXTS} is missing. Run: spacy project run fetch-notes")
    if source == "maccrobat":
        return {
            file.stem: file.read_text("utf-8") for file in _TEXTS.with_name(source).glob("*.txt")
        }
    if source not in _TABLES:
        files = (_TEXTS / source).glob("*.json")
        return {file.stem: json.loads(file.read_text("utf-8"))["note"] for file in files}
    id_column, text_column = _TABLES[source]
    texts: dict[str, str] = {}
    for file in _TEXTS.glob(f"{source}-*.csv"):
        with file.open(encoding="utf-8", newline="") as table:
            texts |= {row[id_column]: row[text_column] for row in csv.DictReader(table)}
    return texts
