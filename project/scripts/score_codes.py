"""Print 200 of the dev charts' problems and drugs with their codes, for someone to judge."""

import random

import spacy
from chart_splits import invented_charts
from patient_charts import patients_of
from score_charts import read_notes

from spacy_temporal import History
from spacy_temporal.cli.errors import run_script
from spacy_temporal.history.event import MEDICATION, PROBLEM


def main(model: str = "en_temporal_clinical", seed: int = 0) -> None:
    nlp = spacy.load(model)
    histories = [doc._.history for doc in read_notes(nlp, invented_charts("dev"))]
    histories += [History.merge(patient.read(nlp)) for patient in patients_of("dev")]
    events = [
        e for each in histories for e in each if e.is_major and e.kind in (PROBLEM, MEDICATION)
    ]
    sample = random.Random(seed).sample(events, 200)
    for event in sample:
        print(event.name, "=", "; ".join(f"{code.code} {code.display}" for code in event.codes))
    print(f"Coded: {sum(bool(event.codes) for event in sample)} of {len(sample)}")


if __name__ == "__main__":
    run_script(main)
