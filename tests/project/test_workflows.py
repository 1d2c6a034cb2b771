"""The project and the wheel, each in a copy of the repository."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from helpers import ROOT

from spacy_temporal.training.ensemble import combine, save_anew
from spacy_temporal.training.runs import Snapshot

pytestmark = pytest.mark.slow

# Fails on any connection, and prints where the model came from and how many steps it found.
READ_OFFLINE = """
import importlib, sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("opened a connection")
sys.addaudithook(refuse)
import spacy
doc = spacy.load(sys.argv[1])("She had fever and cough. Then she took aspirin.")
print(importlib.import_module(sys.argv[1]).__file__, len(doc._.timeline))
"""


@pytest.fixture
def checkout(tmp_path):
    outputs = ["assets", "corpus", "metrics", "packages", "project.lock", "build", "*.egg-info"]
    ignore = shutil.ignore_patterns(".*", "__pycache__", *outputs)

    def skipped(folder, names):
        return ignore(folder, names) | ({"training"} if folder.endswith("project") else set())

    return shutil.copytree(str(ROOT), tmp_path / "checkout", ignore=skipped)


def assert_reads_offline(wheel, name, tmp_path):
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    environment = os.environ | {"PYTHONPATH": str(site), "HF_HOME": str(tmp_path / "no cache")}
    command = [sys.executable, "-c", READ_OFFLINE, name]
    output = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    origin, steps = output.rsplit(maxsplit=1)
    assert origin.startswith(str(site))
    assert int(steps) >= 2


def test_the_sample_workflow_builds_a_working_package(checkout, tmp_path):
    command = [sys.executable, "-m", "spacy", "project", "run", "sample"]
    subprocess.run(command, cwd=checkout, check=True)
    metrics = json.loads((checkout / "project/metrics/sample.json").read_text())
    assert metrics["dev"]["raw_text"]["events_f"] > 0.6
    assert metrics["dev"]["gold_mentions"]["tlinks_near_f"] > 0.4
    [wheel] = (checkout / "project/packages").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        files = {name.rpartition("/")[2]: archive.read(name) for name in archive.namelist()}
    assert b"Requires-Dist: en_temporal_clinical>=" in files["METADATA"]
    assert json.loads(files["strings.json"]) == []
    assert b"int8 = true" in files["config.cfg"]
    assert_reads_offline(wheel, "en_temporal_sample", tmp_path)


@pytest.mark.parametrize(
    ("corpus", "method", "metric"),
    [("i2b2", "default", "tempeval_f1"), ("thyme", "schedule", "macro_f1")],
)
def test_a_licensed_corpus_workflow(checkout, toy_encoder, corpus, method, metric):
    variables = {
        "folder": f"tests/data/{corpus}",
        "base": toy_encoder,
        "method": method,
        "epochs": 1,
    }
    options = [str(part) for name in variables for part in (f"--vars.{name}", variables[name])]
    command = [sys.executable, "-m", "spacy", "project", "run", corpus, ".", *options]
    subprocess.run(command, cwd=checkout, check=True)
    details = json.loads((checkout / f"project/metrics/{corpus}.json").read_text())["details"]
    assert details[metric]["gold"] > 0


def test_an_ensemble_packages_as_one_pipeline(toy_path, tmp_path):
    members = [Snapshot(shutil.copytree(toy_path, tmp_path / "runs" / n), 1.0) for n in "ab"]
    save_anew(combine(members), tmp_path / "ensemble")
    shutil.rmtree(tmp_path / "runs")
    script = ROOT / "project/scripts/package.py"
    subprocess.run(
        [sys.executable, script, "ensemble", "dist", "vote", "1.0"], cwd=tmp_path, check=True
    )
    [wheel] = (tmp_path / "dist").glob("*.whl")
    assert_reads_offline(wheel, "en_vote", tmp_path)


def test_our_wheel_works_offline(checkout, tmp_path):
    build = "import setuptools.build_meta as backend; backend.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=checkout, check=True, capture_output=True)
    [wheel] = (checkout / "dist").glob("*.whl")
    assert_reads_offline(wheel, "en_temporal_clinical", tmp_path)
