"""Speed and memory, on MACCROBAT's reports. Each timing is a ratio from one run."""

import csv
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date, timedelta
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import spacy
from experiment import save
from patient_charts import patients_of
from spacy.language import Language
from spacy.util import load_config, load_model_from_config

from spacy_temporal import History
from spacy_temporal.cli.errors import run_script
from spacy_temporal.training.corpus import make_example

_REPORTS = Path("project/assets/maccrobat")
_MODEL = "en_temporal_clinical"
_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_ROUNDS = 3
# Runs a command, and prints the peak resident kilobytes of its largest process.
_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
Figures = dict[str, float]


class Check(StrEnum):
    overhead = "overhead"
    growth = "growth"
    labs = "labs"
    start = "start"
    paper = "paper"
    medspacy = "medspacy"
    memory = "memory"
    patient = "patient"
    export = "export"


def _best_seconds(*jobs: Callable[[], object], rounds: int = _ROUNDS) -> list[float]:
    """The jobs take turns, so that a noisy machine slows them alike."""

    def seconds(job: Callable[[], object]) -> float:
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    times = [list(map(seconds, jobs)) for _ in range(rounds)]
    return [min(own) for own in zip(*times, strict=True)]


def _peak(*arguments: str) -> float:
    command = [sys.executable, "-c", _PEAK, "spacy-temporal", *arguments]
    return int(subprocess.check_output(command)) / 1000


def _reading(nlp: Language, texts: Iterable[str]) -> Callable[[], object]:
    return lambda: [len(doc._.history) for doc in nlp.pipe(texts)]


def overhead(reports: list[str]) -> Figures:
    """From text to timeline, over a bare float32 pass of the encoder."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    texts, encoder = reports[:15], AutoModel.from_pretrained(_ENCODER)
    tokenizer = AutoTokenizer.from_pretrained(_ENCODER)

    @torch.inference_mode()
    def bare() -> None:
        ids = torch.tensor(tokenizer(" ".join(texts), verbose=False)["input_ids"])
        for batch in torch.nn.utils.rnn.pad_sequence(list(ids.split(192)), True).split(8):
            encoder(batch)

    exact = spacy.load(_MODEL, config={"components.temporal_encoder.int8": False})
    fast, slow, alone = _best_seconds(
        _reading(spacy.load(_MODEL), texts), _reading(exact, texts), bare
    )
    words = sum(len(text.split()) for text in texts)
    return {"ratio": fast / alone, "in_float32": slow / alone, "words_per_second": words / fast}


def growth(reports: list[str]) -> Figures:
    """The time per word on a note ten times as long."""
    nlp, note = spacy.load(_MODEL), "\n\n".join(reports[:4])
    short, long = _best_seconds(_reading(nlp, [note]), _reading(nlp, ["\n\n".join([note] * 10)]))
    return {"ratio": long / 10 / short}


def paper(reports: list[str]) -> Figures:
    """The paper's classifier alone, on our mentions, over our whole pipeline. It is untrained."""
    nlp, texts = spacy.load(_MODEL), reports[:2]
    marked = load_model_from_config(
        load_config("configs/ctrl_pg.cfg", interpolate=True), auto_fill=True
    )
    examples = [make_example(marked, nlp(text), gold_mentions=True) for text in texts]
    marked.initialize(lambda: examples)
    classifier: Any = marked.get_pipe("tlink_classifier")
    docs = [example.predicted for example in examples]
    [ours] = _best_seconds(_reading(nlp, texts))
    [theirs] = _best_seconds(lambda: [classifier(doc) for doc in docs], rounds=1)
    return {"ratio": theirs / ours, "pairs": sum(len(doc._.tlinks) for doc in docs)}


def medspacy(reports: list[str]) -> Figures:
    """Our time over that of medspaCy's default pipeline, which has no entity rules."""
    import medspacy
    from loguru import logger

    logger.remove()  # its sentence splitter logs every token
    texts, host = reports[:50], medspacy.load()
    ours, theirs = _best_seconds(
        _reading(spacy.load(_MODEL), texts), lambda: list(host.pipe(texts))
    )
    return {"ratio": ours / theirs}


def memory(reports: list[str]) -> Figures:
    """The command's peak megabytes on one note."""

    def peak(note: str) -> float:
        with TemporaryDirectory() as folder:
            Path(folder, "note.txt").write_text(note, "utf-8")
            return _peak("history", folder, "--format", "json")

    return {
        "one_report": peak(reports[0]),
        "500000_characters": peak("\n\n".join(reports)[:500_000]),
    }


def labs(_: list[str]) -> Figures:
    """The time per row on a table of dated results that is ten times as long."""
    nlp = spacy.load(_MODEL)
    rows = [f"{date(2010, 1, 1) + timedelta(n)}  Potassium  4.{n % 10}\n" for n in range(400)]
    short, long = _best_seconds(*(_reading(nlp, ["".join(rows[:n])]) for n in (40, 400)))
    return {"ratio": long / 10 / short}


def start(reports: list[str]) -> Figures:
    """The command on one note, over Python making a blank spaCy pipeline."""

    def running(*command: str) -> Callable[[], object]:
        return lambda: subprocess.run(
            command, input=reports[0].encode(), capture_output=True, check=True
        )

    blank = running(sys.executable, "-c", "import spacy; spacy.blank('en')")
    ours, theirs = _best_seconds(running("spacy-temporal", "history"), blank)
    return {"ratio": ours / theirs, "seconds": ours}


def patient(_: list[str]) -> Figures:
    """The time per note to merge 2,000 notes of one patient, over that for 200."""
    nlp = spacy.load(_MODEL)
    read = [history.notes[0] for each in patients_of("dev") for history in each.read(nlp)]

    def merging(count: int) -> Callable[[], object]:
        days = (date(2025, 1, 1) + timedelta(number) for number in range(count))
        notes = [replace(read[i % len(read)], id=str(i), date=day) for i, day in enumerate(days)]
        return lambda: History.merge(History("patient", (note,), ()) for note in notes)

    few, many = _best_seconds(merging(200), merging(2000))
    return {"ratio": many / 10 / few, "milliseconds_a_note": many / 2}


def export(reports: list[str]) -> Figures:
    """The peak megabytes of the command's largest process, on shuffled rows of many patients."""
    sentences = [line for report in reports for line in report.splitlines() if len(line) < 100]

    def peak(count: int) -> float:
        rng = random.Random(0)
        with TemporaryDirectory() as folder:
            with (table := Path(folder, "notes.csv")).open("w", encoding="utf-8") as file:
                rows = (
                    (rng.randrange(count // 10), n, rng.choice(sentences)) for n in range(count)
                )
                csv.writer(file).writerows([("patient_id", "note_id", "text"), *rows])
            return _peak("history", str(table), "--output", f"{folder}/out.json", "--workers", "2")

    return {"2000_notes": peak(2000), "20000_notes": peak(20000)}


def benchmark(checks: list[Check]) -> None:
    reports = [path.read_text("utf-8") for path in sorted(_REPORTS.glob("*.txt"))]
    if not reports:
        raise ValueError(f"{_REPORTS} is missing. Run: spacy project run fetch")
    by_name = {
        run.__name__: run
        for run in (overhead, growth, labs, start, paper, medspacy, memory, patient, export)
    }
    for check in checks:
        figures = {name: round(value, 2) for name, value in by_name[check](reports).items()}
        print(check.value, figures, flush=True)
        save("speed", {check.value: figures})


if __name__ == "__main__":
    run_script(benchmark)
