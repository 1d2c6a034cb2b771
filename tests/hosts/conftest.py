import re
from importlib.util import find_spec

import pytest
import spacy
from helpers import ROOT

# make test-hosts names these files, so there a missing library fails.
collect_ignore = [
    f"test_{host}.py"
    for host in ("edsnlp", "medspacy", "negspacy", "scispacy")
    if not find_spec(host)
]


@pytest.fixture(scope="session")
def ours():
    return spacy.load("en_temporal_clinical")


@pytest.fixture
def recipe(tmp_path, monkeypatch):
    """Run the code under a heading of docs/hosts.md in a new folder, and give its pipeline."""
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "hosts.md").read_text("utf-8")

    def run(heading):
        names = {}
        exec(re.search(rf"# {heading}\n.*?```python\n(.*?)```", page, re.S)[1], names)
        return names["nlp"]

    return run
