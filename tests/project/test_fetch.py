import functools
import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from helpers import ROOT

CONTENT = b"An invented note.\n"


@pytest.fixture
def served(tmp_path):
    """A project in `tmp_path` whose corpus "toy" is downloaded from the folder returned."""
    folder = tmp_path / "served"
    folder.mkdir()
    handler = functools.partial(SimpleHTTPRequestHandler, directory=folder)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        (tmp_path / "project/checksums").mkdir(parents=True)
        checksum = hashlib.sha256(CONTENT).hexdigest()
        (tmp_path / "project/checksums/toy.sha256").write_text(f"{checksum}  a.txt\n")
        sources = {"toy": {"urls": {"": f"http://127.0.0.1:{server.server_port}/"}}}
        (tmp_path / "project/sources.json").write_text(json.dumps(sources))
        yield folder
        server.shutdown()


def fetch(project):
    command = [sys.executable, ROOT / "project/scripts/fetch.py", "toy", "assets"]
    environment = os.environ | {"TEMPORAL_CORPORA": "local", "no_proxy": "127.0.0.1"}
    return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)


def test_a_download_is_verified_and_replaces_a_damaged_copy(served, tmp_path):
    (served / "a.txt").write_bytes(CONTENT)
    (tmp_path / "assets").mkdir()
    (tmp_path / "assets/a.txt").write_bytes(b"damaged")
    assert fetch(tmp_path).returncode == 0
    assert (tmp_path / "assets/a.txt").read_bytes() == CONTENT


def test_a_local_copy_comes_first_and_a_wrong_checksum_stops_the_run(served, tmp_path):
    (served / "a.txt").write_bytes(CONTENT)
    (tmp_path / "local/toy").mkdir(parents=True)
    (tmp_path / "local/toy/a.txt").write_bytes(b"changed")
    result = fetch(tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith("Error: local/toy/a.txt has the wrong SHA-256 checksum")
    assert not (tmp_path / "assets/a.txt").exists()


def test_an_address_can_name_the_file_without_its_folder(served, tmp_path):
    sources = json.loads((tmp_path / "project/sources.json").read_text())
    sources["toy"]["urls"] = {"other/": "", "part/": sources["toy"]["urls"][""] + "raw-{file}"}
    (tmp_path / "project/sources.json").write_text(json.dumps(sources))
    checksums = tmp_path / "project/checksums/toy.sha256"
    checksums.write_text(checksums.read_text().replace("a.txt", "part/a.txt"))
    (served / "raw-a.txt").write_bytes(CONTENT)
    assert fetch(tmp_path).returncode == 0
    assert (tmp_path / "assets/part/a.txt").read_bytes() == CONTENT


def test_a_failed_download_names_the_way_out(served, tmp_path):
    result = fetch(tmp_path)
    assert result.returncode == 1
    [message] = result.stderr.splitlines()
    assert "TEMPORAL_CORPORA" in message
