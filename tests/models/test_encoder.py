import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from thinc.api import fix_random_seed

from spacy_temporal.models import transformer
from spacy_temporal.models.encoder import build_encoder
from spacy_temporal.models.windows import split_windows


@given(st.integers(0, 200), st.sets(st.integers(0, 200)), st.integers(1, 40))
def test_windows_cover_every_wordpiece_once(length, breaks, size):
    windows = split_windows(length, sorted(breaks), size)
    assert [i for start, end in windows for i in range(start, end)] == list(range(length))
    assert all(0 < end - start <= size for start, end in windows)


def test_a_window_ends_with_a_sentence():
    assert split_windows(20, [0, 3, 8, 14], 10) == [(0, 8), (8, 14), (14, 20)]


def test_nothing_is_cut_off(blank, toy_encoder):
    encoder = build_encoder(str(toy_encoder), window=32, context_width=4).initialize()
    doc = blank("x" * 90 + " fever" * 400)
    [(vectors, offsets)] = encoder.predict([doc])
    assert len(vectors) == 490
    assert offsets[-1, 1] == len(doc.text)
    assert np.abs(vectors).sum(axis=1).min() > 0


def test_special_tokens_in_a_note_are_text(blank, toy_encoder):
    encoder = build_encoder(str(toy_encoder), window=32, context_width=4).initialize()
    assert len(encoder.predict([blank("[SEP]")])[0].vectors) == len("[SEP]")


def test_a_window_too_large_for_the_encoder_is_refused(toy_encoder):
    with pytest.raises(ValueError, match="Set window to 126 or less"):
        build_encoder(str(toy_encoder), window=127).initialize()


def test_a_missing_encoder_is_named(tmp_path):
    with pytest.raises(ValueError, match="Cannot load the encoder"):
        build_encoder(str(tmp_path / "absent")).initialize()


@pytest.mark.parametrize("is_native", [True, False])
def test_bfloat16_is_close_and_used_only_where_the_cpu_has_it(
    blank, toy_encoder, monkeypatch, is_native
):
    monkeypatch.setattr(transformer, "cpu_has_bfloat16", lambda: is_native)
    docs = [blank("Fever and cough came before admission.")]

    def vectors_and_gradient(bfloat16):
        fix_random_seed(0)
        encoder = build_encoder(
            str(toy_encoder),
            window=32,
            context_width=4,
            bfloat16=bfloat16,
            transformer_config={"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0},
        ).initialize()
        [(vectors, _)], backprop = encoder.begin_update(docs)
        backprop([np.random.default_rng(0).standard_normal(vectors.shape, dtype="float32")])
        weights = encoder.layers[0].layers[0].transformer.encoder.layer[0].output.dense.weight
        return vectors, weights.grad.numpy()

    for rounded, exact in zip(*map(vectors_and_gradient, (True, False)), strict=True):
        error = np.linalg.norm(rounded - exact) / np.linalg.norm(exact)
        assert rounded.dtype == np.float32
        assert 0 < error < 0.05 if is_native else error == 0
