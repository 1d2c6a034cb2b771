import pytest
from helpers import STORIES, linked_doc, span, story_example
from spacy.tokens import DocBin
from spacy.training import Example

from spacy_temporal.evaluation.scorers import score_links
from spacy_temporal.training.corpus import build_corpus


def save_stories(nlp, path, store_user_data=True):
    docs = [story_example(nlp, text).reference for text in STORIES]
    DocBin(docs=docs, store_user_data=store_user_data).to_disk(path / "stories.spacy")
    return path


@pytest.mark.parametrize(("gold_mentions", "events_f"), [(False, 1.0), (True, None)])
def test_given_events_are_not_scored(toy, tmp_path, gold_mentions, events_f):
    corpus = build_corpus(save_stories(toy, tmp_path), gold_mentions=gold_mentions)
    assert all(("events" in eg.predicted.spans) == gold_mentions for eg in corpus(toy))
    assert all(eg.predicted._.tlinks == () for eg in corpus(toy))
    scores = toy.evaluate(corpus(toy))
    assert (scores["events_f"], scores["tlinks_all_f"]) == (events_f, 1.0)


def test_gold_pairs_that_were_never_proposed_count_against_recall(blank):
    text, links = "cough\nfever\nrash", [("cough", "BEFORE", "fever"), ("fever", "BEFORE", "rash")]
    docs = linked_doc(blank, text, links[0]), linked_doc(blank, text, *links)
    for doc in docs:
        doc.spans["events"] = [span(doc, word) for word in text.split()]
    scores = score_links([Example(*docs)])
    assert scores["tlinks_near_f"] == pytest.approx(2 * 1 / (2 + 1))
    assert scores["tlinks_all_f"] == pytest.approx(2 * 1 / (3 + 1))


def test_a_docbin_saved_without_links_is_refused(blank, tmp_path):
    with pytest.raises(ValueError, match="store_user_data=True"):
        list(build_corpus(save_stories(blank, tmp_path, store_user_data=False))(blank))


def test_a_missing_corpus_is_named(blank, tmp_path):
    with pytest.raises(ValueError, match=r"no \.spacy file at"):
        list(build_corpus(tmp_path / "train.spacy")(blank))
