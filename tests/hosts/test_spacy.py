import pytest
import spacy
from hosts.checks import NOTE, answers, check_answers_are_ours, check_host_is_untouched, statuses
from spacy.training import Example
from spacy.util import fix_random_seed
from thinc.api import Adam

TEXT = "She had a fever on 2 May 2024. Two days later she was given ceftriaxone."
SMALL_CNN = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "width": 32,
    "depth": 1,
    "embed_size": 200,
    "window_size": 1,
    "maxout_pieces": 2,
    "subword_features": True,
    "pretrained_vectors": None,
}
LISTENER = {
    "@architectures": "spacy-transformers.TransformerListener.v1",
    "pooling": {"@layers": "reduce_mean.v1"},
}


def train(nlp, folder):
    examples = []
    for text in (TEXT, NOTE):
        gold = nlp.make_doc(text)
        words = [gold[t.i : t.i + 1] for t in gold if t.text in ("fever", "ceftriaxone", "rash")]
        gold.ents = [gold.char_span(w.start_char, w.end_char, "EVENT") for w in words]
        gold.spans["sc"] = gold.ents
        examples.append(Example(nlp.make_doc(text), gold))
    fix_random_seed(0)
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.01)
    for _ in range(40):
        nlp.update(examples, sgd=optimizer)
    nlp.to_disk(folder)


def check_host(nlp, ours, folder):
    doc = nlp(NOTE)
    check_host_is_untouched(nlp)
    check_answers_are_ours(doc, ours)
    nlp.to_disk(folder / "combined")
    assert answers(spacy.load(folder / "combined")(NOTE)) == answers(doc)
    assert [answers(each) for each in nlp.pipe([NOTE, TEXT])] == [answers(doc), answers(nlp(TEXT))]


def test_after_the_entity_ruler(recipe, ours, tmp_path):
    check_host(recipe("spaCy's entity ruler"), ours, tmp_path)


@pytest.mark.parametrize("has_transformer", [False, True])
def test_after_ner(blank, toy_encoder, recipe, ours, tmp_path, has_transformer):
    if has_transformer:
        blank.add_pipe("transformer", config={"model": {"name": str(toy_encoder)}})
    blank.add_pipe("ner", config={"model": {"tok2vec": LISTENER if has_transformer else SMALL_CNN}})
    train(blank, tmp_path / "my_ner")
    nlp = recipe("A trained NER")
    check_host(nlp, ours, tmp_path)
    assert list(statuses(nlp(NOTE))) == ["fever", "ceftriaxone", "rash"]
    if has_transformer:
        assert nlp(NOTE)._.trf_data.width == 16
        assert nlp.get_pipe("transformer").listening_components == ["ner"]


def test_after_spancat(blank, recipe, ours, tmp_path):
    suggester = {"@misc": "spacy.ngram_suggester.v1", "sizes": [1]}
    blank.add_pipe("spancat", config={"model": {"tok2vec": SMALL_CNN}, "suggester": suggester})
    train(blank, tmp_path / "my_spancat")
    check_host(recipe("A span categorizer"), ours, tmp_path)
