"""Score the rules for statuses and connectives on the model-labelled notes."""

from collections import Counter

from labelled import generated_notes, public_notes, written_notes
from markup import LabelledNote

from spacy_temporal.cli.errors import run_script
from spacy_temporal.cues.connectives import connective_links
from spacy_temporal.cues.status import STATUSES, find_statuses


def score(name: str, notes: list[LabelledNote]) -> None:
    right: Counter[str] = Counter()
    seen: Counter[str] = Counter()
    for note in notes:
        events = {label[:2]: label for label in note.labels if label.kind != "time"}
        times = [label[:2] for label in note.labels if label.kind == "time"]
        statuses = find_statuses(note.text, list(events))
        for label, status in zip(events.values(), statuses, strict=True):
            seen.update(["events", label.kind])
            right.update(["events", label.kind] if status.name == label.kind else [])
        for link in connective_links(note.text, list(events), times):
            if relation := events[link.source].position.relation(events[link.target].position):
                seen["links"] += 1
                right["links"] += link.label == relation
    print(name, *(f"{key} {right[key]}/{seen[key]}" for key in ("events", *STATUSES, "links")))


def score_cues() -> None:
    for split in ("train", "dev"):
        score(f"public {split}:", list(public_notes(split)))
        score(f"written {split}:", list(written_notes(split)))
    score("generated, held-out phrasings:", list(generated_notes(500, held_out=True)))


if __name__ == "__main__":
    run_script(score_cues)
