from functools import cache

import pytest
import spacy
from batch_helpers import EVENTS
from typer.testing import CliRunner

from spacy_temporal.batch import results
from spacy_temporal.cli import app

load_once = cache(results.load_pipeline)


@pytest.fixture(scope="session")
def rules_path(tmp_path_factory):
    """A pipeline without weights, which loads and runs at once."""
    nlp = spacy.blank("en")
    ruler = nlp.add_pipe("span_ruler", config={"spans_key": "events"})
    ruler.add_patterns([{"label": "EVENT", "pattern": word} for word in EVENTS])
    for name in ("temporal_times", "temporal_rules", "timegraph_resolver", "temporal_dates"):
        nlp.add_pipe(name)
    nlp.to_disk(path := tmp_path_factory.mktemp("rules"))
    return str(path)


@pytest.fixture
def run(rules_path, tmp_path, monkeypatch):
    """The command, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(results, "load_pipeline", load_once)
    load_once(rules_path, date_order=None, site=None)

    def invoke(*arguments, command="timeline"):
        line = [command, "--model", rules_path, *arguments]
        return CliRunner().invoke(app, line, catch_exceptions=False)

    return invoke
