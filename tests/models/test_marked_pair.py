import pytest
from helpers import STORIES, overfit, span
from hypothesis import given
from hypothesis import strategies as st

from spacy_temporal.models.marked_pair import mark_pair

MARKERS = [["["], ["]"], ["{"], ["}"]]


@pytest.mark.parametrize(
    ("context", "source", "target", "size", "expected"),
    [
        ((1, 8), (2, 4), (6, 7), 50, "b[cd]ef{g}h"),
        ((1, 8), (6, 7), (2, 4), 50, "b{cd}ef[g]h"),
        ((0, 4), (2, 3), (1, 2), 50, "a{b}[c]d"),
        ((0, 20), (2, 3), (17, 18), 10, "b[c]dq{r}s"),
    ],
)
def test_both_mentions_are_marked(context, source, target, size, expected):
    letters = list("abcdefghijklmnopqrst")
    assert "".join(mark_pair(letters, context, source, target, MARKERS, size)) == expected


@given(st.lists(st.integers(0, 60), min_size=4, max_size=4), st.integers(6, 40))
def test_a_pair_always_fits_with_all_its_markers(edges, size):
    marked = mark_pair(["x"] * 60, (0, 60), sorted(edges[:2]), sorted(edges[2:]), MARKERS, size)
    assert len(marked) <= size
    assert sorted(piece for piece in marked if piece != "x") == sorted("[]{}")


def test_it_overfits_and_survives_saving(blank, toy_encoder, tmp_path):
    model = {
        "@architectures": "spacy-temporal.MarkedPairClassifier.v1",
        "name": str(toy_encoder),
        "window": 38,
        "markers": ["1", "2", "3", "4"],
        "transformer_config": {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0},
    }
    blank.add_pipe("tlink_classifier", config={"model": model})
    blank.config["training"]["optimizer"]["learn_rate"] = 0.01
    overfit(blank, updates=300).to_disk(tmp_path)
    nlp = blank.from_disk(tmp_path)
    doc = nlp.make_doc(list(STORIES)[1])
    doc.spans["events"] = [span(doc, word) for word in ("surgery", "fall", "pain", "nausea")]
    assert [link.label for link in nlp(doc)._.tlinks] == ["AFTER", *["BEFORE"] * 4, "OVERLAP"]
    assert nlp("")._.tlinks == ()
