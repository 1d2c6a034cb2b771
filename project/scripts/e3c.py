"""E3C English, from raw text."""

from experiment import Benchmark, System

from spacy_temporal.cli.errors import run_script
from spacy_temporal.training.ensemble import Recipe

_E3C = Benchmark("e3c", "raw_text", "e2e_f1")


def e3c() -> None:
    _E3C.fetch()
    _E3C.report_best("e3c", {"one-pass": System("configs/e3c.cfg", Recipe("single", 10))})


if __name__ == "__main__":
    run_script(e3c)
