"""Reading notes opens no connection and writes nothing but the output."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

# Python's own connections are refused. ONNX Runtime's telemetry shows in the files that it leaves.
GUARD = """
import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("opened a connection")
sys.addaudithook(refuse)
"""
IN_PYTHON = "import spacy; assert len(spacy.load('en_temporal_clinical')('A stroke.')._.history)"
COMMAND = Path(sys.executable).with_name("spacy-temporal")


@pytest.mark.parametrize(
    "command",
    [[sys.executable, "-c", IN_PYTHON], [COMMAND, "history", "-", "--workers", "1"]],
    ids=["python", "worker"],
)
def test_an_empty_home_folder_stays_empty(tmp_path, command):
    home, guard = tmp_path / "home", tmp_path / "guard"
    home.mkdir()
    guard.mkdir()
    (guard / "sitecustomize.py").write_text(GUARD)
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "PYTHONPATH": str(guard)}
    environment["TMPDIR"] = str(home)
    subprocess.run(command, cwd=home, env=environment, input=b"A stroke.", check=True)
    assert [path for path in home.rglob("*") if path.is_file()] == []
