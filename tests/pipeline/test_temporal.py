import shutil

import pytest
import spacy
from helpers import STORIES, ruler_host, span, steps
from spacy.tokens import Doc

TEXT = "On Easter Day Ann had fever and cough. Then she took aspirin for 3 days."
STORY = next(iter(STORIES))


@pytest.fixture
def host():
    return ruler_host(
        PROBLEM=["fever", "cough"], DRUG=["aspirin"], PERSON=["Ann"], DATE=["Easter Day"]
    )


@pytest.fixture
def add_temporal(toy_path):
    def add(nlp, **config):
        nlp.add_pipe("temporal", config={"model": str(toy_path), **config})
        return nlp

    return add


def texts(doc, key):
    return [mention.text for mention in doc.spans[key]]


def test_entities_become_events_and_times(host, add_temporal):
    doc = add_temporal(host)(TEXT)
    assert texts(doc, "events") == ["fever", "cough", "aspirin"]
    assert texts(doc, "times") == ["Easter Day", "3 days"]
    assert doc._.timegraph.relation(doc.ents[2], doc.ents[4]) is not None


@pytest.mark.parametrize("has_sentences", [True, False])
def test_the_host_is_left_as_it_was(host, add_temporal, has_sentences):
    if has_sentences:
        host.add_pipe("sentencizer", config={"punct_chars": ["and"]})
    attributes = ["ORTH", "SENT_START", "ENT_IOB", "ENT_TYPE"]
    before = host(TEXT).to_array(attributes)
    assert (add_temporal(host)(TEXT).to_array(attributes) == before).all()


@pytest.mark.parametrize("labels", [["DRUG"], ["PERSON", "DRUG"]])
def test_a_label_filter(host, add_temporal, labels):
    doc = add_temporal(host, events=labels)(TEXT)
    assert [event.label_ for event in doc.spans["events"]] == labels


def test_a_named_group(blank, add_temporal):
    blank.add_pipe("span_ruler").add_patterns([{"label": "X", "pattern": "cough"}])
    assert texts(add_temporal(blank, events="ruler")(TEXT), "events") == ["cough"]


def test_a_missing_group_is_named(blank, add_temporal):
    with pytest.raises(ValueError, match=r'doc.spans\["sc"\], which is not set'):
        add_temporal(blank, events="sc")(TEXT)


def test_the_callers_events_outrank_the_entities(host, add_temporal):
    doc = host.make_doc(TEXT)
    doc.spans["events"] = [span(doc, "Ann", "PERSON")]
    assert texts(add_temporal(host)(doc), "events") == ["Ann"]


def test_it_finds_its_own_events_without_an_ner_or_when_told(blank, host, add_temporal):
    assert steps(add_temporal(blank)(STORY)) == STORIES[STORY]
    assert steps(add_temporal(host, events="model")(STORY)) == STORIES[STORY]


def test_an_ner_that_finds_nothing_gives_no_events(add_temporal):
    assert texts(add_temporal(ruler_host(DRUG=["insulin"]))(STORY), "events") == []


def test_a_second_run_follows_the_entities(host, add_temporal):
    doc = add_temporal(host)(TEXT)
    doc.ents = [span(doc, "cough")]
    host.get_pipe("temporal")(doc)
    assert (texts(doc, "events"), texts(doc, "times")) == (["cough"], ["3 days"])


def test_links_do_not_depend_on_the_hosts_tokens(blank, add_temporal):
    add_temporal(blank)
    characters = Doc(blank.vocab, words=list(STORY), spaces=[False] * len(STORY))
    docs = [blank.make_doc(STORY), characters]
    for doc in docs:
        doc.spans["events"] = [span(doc, word) for word in ("fever", "aspirin", "rash")]
    assert blank(docs[0])._.tlinks == blank(docs[1])._.tlinks != ()


def test_date_order(blank, add_temporal):
    doc = add_temporal(blank, date_order="day")("Seen on 03/04/2021.")
    assert doc.spans["times"][0]._.timex.value == "2021-04-03"


def test_it_is_saved_with_its_weights(host, add_temporal, toy_path, tmp_path):
    shutil.copytree(toy_path, tmp_path / "model")
    expected = add_temporal(host, model=str(tmp_path / "model"))(TEXT)._.tlinks
    host.to_disk(tmp_path / "host")
    shutil.rmtree(tmp_path / "model")
    from_bytes = spacy.util.load_model_from_config(host.config).from_bytes(host.to_bytes())
    assert spacy.load(tmp_path / "host")(TEXT)._.tlinks == expected
    assert from_bytes.get_pipe("temporal")(host(TEXT, disable=["temporal"]))._.tlinks == expected


def test_several_processes(host, add_temporal):
    docs = list(add_temporal(host).pipe([TEXT] * 4, n_process=2, batch_size=1))
    assert [steps(doc) for doc in docs] == [steps(host(TEXT))] * 4


def test_bad_settings_are_named(blank, add_temporal, tmp_path):
    with pytest.raises(ValueError, match='"events" setting'):
        add_temporal(blank, events=3)
    with pytest.raises(ValueError, match="Cannot load the model"):
        add_temporal(blank, model=str(tmp_path / "absent"))(TEXT)
