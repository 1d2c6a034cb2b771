"""Score a whole pipeline on model-labelled notes that it was not trained on."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations

from labelled import generated_notes, public_notes, written_notes
from markup import Label, LabelledNote
from spacy.language import Language

from spacy_temporal.batch.runner import load_pipeline
from spacy_temporal.cli.errors import run_script
from spacy_temporal.text.sentences import sentence_numbers

_GENERATED = 300
_FIGURES = ("order", "after", "open", "status", "events")


def _judge_given_events(nlp: Language, note: LabelledNote, events: list[Label]) -> Counter[str]:
    doc, count = nlp.make_doc(note.text), Counter[str]()
    spans = {e: s for e in events if (s := doc.char_span(e.start, e.end, alignment_mode="expand"))}
    doc.spans["events"] = list(spans.values())
    graph = nlp(doc)._.timegraph

    def judge(figure: str, is_right: bool) -> None:
        count.update({figure: is_right, f"all {figure}": 1})

    for event, span in spans.items():
        judge("status", span._.when.status == event.kind)
    sentences = dict(zip(spans, sentence_numbers(note.text, (e.start for e in spans)), strict=True))
    for a, b in combinations(spans, 2):
        if sentences[b] - sentences[a] <= 1:
            gold, answer = a.position.relation(b.position), graph.relation(spans[a], spans[b])
            if gold is None:
                judge("open", answer in (None, "OVERLAP"))
            else:
                judge("order", answer == gold)
            if gold == "AFTER":
                judge("after", answer == gold)
    return count


def _judge_found_events(nlp: Language, note: LabelledNote, events: list[Label]) -> Counter[str]:
    """The two halves of an F1, in which each event may overlap one that was found."""
    doc = nlp(note.text)
    found = list(doc.spans["events"])
    count = Counter({"all events": len(found) + len(events)})
    for event in events:
        if hits := [s for s in found if s.start_char < event.end and event.start < s.end_char]:
            found.remove(hits[0])
            count["events"] += 2
    return count


def score_notes(model: str, split: str = "dev") -> None:
    """Pairs of given events in the same or the next sentence, their status, and the events' F1."""
    nlp = load_pipeline(model)
    sources: dict[str, Iterable[LabelledNote]] = {
        "public": public_notes(split),
        "written": written_notes(split),
        "new phrasings": generated_notes(_GENERATED, held_out=True),
    }
    print(f"{split:14}", *(f"{figure:>14}" for figure in _FIGURES))
    for name, notes in sources.items():
        count = Counter[str]()
        for note in notes:
            events = [label for label in note.labels if label.kind != "time"]
            count += _judge_given_events(nlp, note, events) + _judge_found_events(nlp, note, events)
        sizes = {figure: count[f"all {figure}"] for figure in _FIGURES}
        cells = (f"{100 * count[f] / n:.1f} ({n})" if n else "-" for f, n in sizes.items())
        print(f"{name:14}", *(f"{cell:>14}" for cell in cells), flush=True)


if __name__ == "__main__":
    run_script(score_notes)
