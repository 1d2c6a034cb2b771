"""The encoder, the tagger and the classifier, trained together on a toy encoder."""

import pickle

import pytest
import spacy
from helpers import STORIES, overfit, span, steps, story_example, toy_pipeline, triples
from spacy.tokens import Doc

from spacy_temporal import TLink
from spacy_temporal.training.corpus import make_example

TEXT, OTHER_TEXT = STORIES
ODD_NOTES = [
    "",
    " \n ",
    "\u200b",
    "fever",
    "发烧 🤒 e\u0301\u202e \x00 fever ﬁ İ ２０２０",
    "x" * 3000,
]


def transformer_weights(nlp):
    wrapped = nlp.get_pipe("temporal_encoder").model.layers[0].layers[0]
    return {name: p.detach().clone() for name, p in wrapped.transformer.named_parameters()}


@pytest.mark.parametrize("text", STORIES)
def test_it_overfits(toy, text):
    assert steps(toy(text)) == STORIES[text]


def test_each_component_can_own_its_encoder(blank, toy_encoder):
    encoder = {"name": str(toy_encoder), "window": 32}
    for factory in ("temporal_events", "tlink_classifier"):
        blank.add_pipe(factory, config={"model": {"encoder": encoder}})
    assert steps(overfit(blank)(OTHER_TEXT)) == STORIES[OTHER_TEXT]


def test_results_survive_saving_and_pickling(toy, toy_path, tmp_path):
    from_bytes = toy_pipeline(tmp_path / "no encoder is needed").from_bytes(toy.to_bytes())
    expected = toy(TEXT)._.tlinks
    loaded = spacy.load(toy_path)
    assert loaded(TEXT)._.tlinks == expected
    for copy in (from_bytes, pickle.loads(pickle.dumps(loaded))):
        assert copy(TEXT)._.tlinks == expected


def test_several_processes(toy):
    docs = list(toy.pipe([TEXT, "", OTHER_TEXT] * 2, n_process=2, batch_size=2))
    assert [steps(doc) for doc in docs] == [STORIES[TEXT], [], STORIES[OTHER_TEXT]] * 2


def test_a_result_does_not_depend_on_its_batch(toy):
    assert list(toy.pipe([OTHER_TEXT * 9, TEXT]))[1]._.tlinks == toy(TEXT)._.tlinks


def test_one_encoder_pass_serves_both_components(toy_path):
    nlp, passes = spacy.load(toy_path), []
    wrapped = nlp.get_pipe("temporal_encoder").model.layers[0].layers[0]
    wrapped.transformer.register_forward_hook(lambda *arguments: passes.append(1))
    docs = list(nlp.pipe(STORIES))
    assert len(passes) == len(docs)
    assert all(doc.tensor.size == 0 and len(doc.to_bytes()) < 20_000 for doc in docs)


@pytest.mark.parametrize("text", ODD_NOTES, ids=range(len(ODD_NOTES)))
def test_odd_notes_give_a_valid_result(toy, text):
    given = toy.make_doc(text)
    given.spans["events"] = [given[i : i + 1] for i in range(len(given))]
    for doc in (toy(text), toy(given)):
        placed = [event for step in doc._.timeline for event in step.events]
        assert sorted([*placed, *doc._.timeline.unplaced, *doc._.timeline.apart]) == sorted(
            doc.spans["events"]
        )


def test_the_callers_events_stay_as_they_are(toy):
    doc = toy.make_doc(TEXT)
    given = [span(doc, text, "MINE") for text in ("rash", "fever and cough", "fever", "fever")]
    doc.spans["events"] = [*given, doc[3:3]]
    assert list(toy(doc).spans["events"]) == [*given, doc[3:3]]
    assert sum(len(step.events) for step in doc._.timeline) == 3


def test_the_end_of_a_long_note_is_linked(toy):
    doc = toy.make_doc("She had fever. " * 300)
    doc.spans["events"] = events = [doc[i : i + 1] for i in range(2, len(doc), 4)]
    assert toy(doc)._.timegraph.relation(events[-2], events[-1]) is not None


def test_a_second_run_replaces_our_output_and_keeps_the_callers_links(toy):
    doc = Doc(toy.vocab).from_bytes(toy(TEXT).to_bytes())
    links = doc._.tlinks
    assert toy(doc)._.tlinks == links
    gold = TLink(span(doc, "fever"), span(doc, "rash"), "AFTER", origin="gold")
    doc._.tlinks = [gold]
    assert gold in toy(doc)._.tlinks


def test_candidates_are_injected(toy_path):
    nlp = spacy.load(toy_path, exclude=["temporal_rules", "timegraph_resolver"])
    nlp.get_pipe("tlink_classifier").candidates = lambda doc, mentions: [(1, 0), (0, 1), (1, 1)]
    assert triples(nlp(TEXT)._.tlinks) == [("fever", "OVERLAP", "cough")]


@pytest.mark.parametrize("frozen", [[], ["temporal_events"], ["temporal_encoder"]])
def test_the_transformer_learns_unless_frozen(toy_path, frozen):
    nlp = spacy.load(toy_path)
    optimizer, before = nlp.resume_training(), transformer_weights(nlp)
    for _ in range(3):
        nlp.update([story_example(nlp, TEXT)], sgd=optimizer, exclude=frozen)
        optimizer.step_schedules()
    changed = {name for name, w in transformer_weights(nlp).items() if not w.equal(before[name])}
    assert bool(changed) == (frozen != ["temporal_encoder"])
    assert "embeddings.word_embeddings.weight" not in changed


def test_training_on_notes_without_candidates(toy_path):
    nlp = spacy.load(toy_path)
    examples = [spacy.training.Example(nlp.make_doc(t), nlp.make_doc(t)) for t in ("", "fever")]
    assert set(nlp.update(examples, sgd=nlp.resume_training()).values()) == {0.0}


def test_unannotated_pairs_can_be_learned_as_none(toy_encoder):
    settings = {"closure": False, "unannotated": "NONE", "loss.label_weights": {}}
    nlp = toy_pipeline(
        toy_encoder, {f"components.tlink_classifier.{k}": v for k, v in settings.items()}
    )
    example = story_example(nlp, TEXT)
    example.reference._.tlink_scheme = "thyme"
    optimizer = nlp.initialize(lambda: [example])
    for _ in range(80):
        optimizer.step_schedules()
        nlp.update([example], sgd=optimizer)
    assert sorted(triples(nlp(TEXT)._.tlinks)) == sorted(triples(example.reference._.tlinks))


def test_given_pairs_replace_the_candidates(toy):
    reference = story_example(toy, TEXT).reference
    doc = make_example(toy, reference, gold_pairs=True).predicted
    links = toy.get_pipe("tlink_classifier")(doc)._.tlinks
    assert sorted(triples(links)) == sorted(triples(reference._.tlinks))


def test_an_untrained_component_says_so(blank):
    blank.add_pipe("tlink_classifier")
    with pytest.raises(ValueError, match="has no weights"):
        blank(TEXT)


def test_a_sourced_component_answers_right_or_raises(blank, toy_path, tmp_path):
    blank.add_pipe("temporal_events", source=spacy.load(toy_path))
    doc = blank(TEXT)
    assert [event.text for event in doc.spans["events"]] == ["fever", "cough", "aspirin", "rash"]
    blank.to_disk(tmp_path)
    with pytest.raises(ValueError, match="the pipeline has none"):
        spacy.load(tmp_path)(TEXT)


def test_a_listener_refuses_another_encoder(blank, toy_path, toy_encoder, tmp_path):
    blank.add_pipe("temporal_encoder", source=overfit(toy_pipeline(toy_encoder), updates=0))
    blank.add_pipe("temporal_events", source=spacy.load(toy_path))
    blank.to_disk(tmp_path)
    with pytest.raises(ValueError, match="trained with another temporal_encoder"):
        spacy.load(tmp_path)(TEXT)
