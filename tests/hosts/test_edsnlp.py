import shutil

import edsnlp
import pytest
from hosts.checks import NOTE, answers, check_answers_are_ours, check_host_is_untouched, statuses


@pytest.fixture
def nlp(recipe):
    return recipe("EDS-NLP")


def values(doc):
    return {time.text: time._.timex.value for time in doc.spans["times"]}


def test_it_keeps_the_hosts_work_gives_our_answers_and_saves(nlp, ours):
    check_host_is_untouched(nlp, f"{NOTE} Pas de toux le 5 mai 2024.")
    check_answers_are_ours(nlp(NOTE), ours)
    nlp.to_disk("combined")
    assert [answers(doc) for doc in edsnlp.load("combined").pipe([NOTE])] == [answers(nlp(NOTE))]


def test_the_qualifiers_decide(nlp):
    doc = nlp("Pas de toux. Sa mère a un rash. Suspicion de fever.")
    assert statuses(doc) == {"toux": "negated", "rash": "family", "fever": "hypothetical"}


def test_its_calendar_dates_become_times(nlp):
    doc = nlp("Toux le 5 mai 2024. Vue en juin 2023, le 2 août 2024 à 14h30 et le 02/05/2024.")
    assert list(values(doc).values()) == ["2024-05-05", "2023-06", "2024-08-02T14:30", "2024-05-02"]
    assert "2024-02-31" not in values(nlp("Vue le 31 février 2024.")).values()


def test_a_relative_model_folder_is_saved_before_its_first_use(toy_path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(toy_path, "model")
    nlp = edsnlp.blank("eds")
    nlp.add_pipe("eds.dates")
    nlp.add_pipe("temporal", config={"model": "model", "date_order": "month"})
    nlp.to_disk("combined")
    shutil.rmtree("model")
    assert values(edsnlp.load("combined")("Seen on 02/05/2024.")) == {"02/05/2024": "2024-02-05"}
