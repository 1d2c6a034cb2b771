"""Release 1's own pipeline and documented programs, taken from its commit, on today's code."""

import re

import pytest
import spacy
from dating import bounds, days, marked_doc, whens
from rehearsal import unpack_release


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    try:
        unpack_release(folder, "en_temporal_clinical", "docs", "README.md")
    except ValueError as error:
        pytest.skip(str(error))
    return folder


def test_its_pipeline_dates_and_orders_events_and_has_a_history(release):
    nlp = spacy.load(release / "en_temporal_clinical")
    assert "history_reader" not in nlp.pipe_names
    doc = nlp(marked_doc("{Cough} x 3 days. No {fever}. She had {an appendectomy} in 2005."))
    cough, fever, appendectomy = whens(doc)
    assert [bounds(cough), bounds(appendectomy)] == [days("2024-03-12"), days("2005")]
    assert fever.status == "negated"
    assert doc._.timegraph.relation(*list(doc.spans["events"])[::2]) == "AFTER"
    [course] = nlp("She took warfarin from 2 May 2023 to 9 June 2023.")._.history
    assert (str(course.start), str(course.end)) == ("2023-05-02", "2023-06-09")


def test_the_programs_in_its_docs_run(release, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Those of hosts.md need their hosts' environments.
    pages = [page for page in release.rglob("*.md") if page.name != "hosts.md"]
    texts = (page.read_text("utf-8") for page in pages)
    programs = [code for text in texts for code in re.findall(r"```python\n(.*?)```", text, re.S)]
    assert len(programs) > 10
    for code in programs:
        exec(code, {})
