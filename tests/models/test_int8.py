import pickle

import numpy as np
import pytest
import spacy
import torch
import transformers
from helpers import STORIES, steps, story_example

from spacy_temporal.models.int8 import Int8Context, Int8Transformer
from spacy_temporal.models.onnx_graphs import _quantize

TEXT, OTHER_TEXT = STORIES
SIZES = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}


@pytest.fixture
def fast(toy_path):
    return spacy.load(toy_path, config={"components.temporal_encoder.int8": True})


@pytest.fixture(params=[1, 2], ids=["one thread", "two threads"])
def threads(request):
    before = torch.get_num_threads()
    torch.set_num_threads(request.param)
    yield
    torch.set_num_threads(before)


def vectors(nlp):
    return nlp.get_pipe("temporal_encoder").model.predict([nlp.make_doc(TEXT)])[0].vectors


@pytest.mark.parametrize("family", ["bert", "roberta", "xlm-roberta"])
def test_it_computes_what_the_transformer_does(toy_encoder, family):
    torch.manual_seed(0)
    tokenizer = transformers.AutoTokenizer.from_pretrained(toy_encoder)
    config = transformers.AutoConfig.for_model(
        family, vocab_size=200, intermediate_size=48, pad_token_id=0, **SIZES
    )
    transformer = transformers.AutoModel.from_config(config).eval()
    for parameter in transformer.parameters():
        parameter.data += torch.randn_like(parameter) / 8
    ids = tokenizer(TEXT)["input_ids"]
    exact = transformer(torch.tensor([ids])).last_hidden_state[0, 1:-1].detach().numpy()
    fast = Int8Transformer(
        config.to_dict(), transformer.state_dict(), tokenizer.backend_tokenizer.to_str()
    )
    _, found = fast.start([ids[3:5], ids[1:-1]])()
    assert np.linalg.norm(found - exact) < 0.03 * np.linalg.norm(exact)


def test_it_computes_what_the_lstm_does():
    torch.manual_seed(0)
    lstm, given = torch.nn.LSTM(24, 16, bidirectional=True), torch.randn(50, 24)
    exact = lstm(given)[0].detach().numpy()
    found = Int8Context(lstm)(given.numpy())[:, 24:]
    assert np.linalg.norm(found - exact) < 0.03 * np.linalg.norm(exact)


@pytest.mark.parametrize("width", [1, 7, 64])
def test_no_two_neighbouring_weights_can_overflow_16_bits(width):
    torch.manual_seed(width)
    weights = torch.cat([torch.randn(500, width), torch.ones(1, width), torch.zeros(1, width)])
    rounded, scales = _quantize(weights)
    assert ((rounded * scales - weights.T).abs() <= 0.501 * scales).all()
    for sign in (1, -1):
        pairs = (sign * rounded.int()).clamp(min=0).split(2)
        assert 255 * max(pair.sum(dim=0).max() for pair in pairs) < 2**15


def test_another_design_is_refused(toy_encoder):
    config = transformers.BertConfig(vocab_size=9, hidden_act="relu", intermediate_size=8, **SIZES)
    with pytest.raises(ValueError, match="Set int8 to false"):
        Int8Transformer(config.to_dict(), {}, "")


def test_a_trained_pipeline_can_switch_to_it(toy, fast):
    assert not np.array_equal(vectors(fast), vectors(toy))
    assert [steps(fast(text)) for text in STORIES] == list(STORIES.values())


@pytest.mark.usefixtures("threads")
def test_a_result_does_not_depend_on_its_batch(fast):
    texts = [OTHER_TEXT * 9, "", TEXT, TEXT, " "]
    assert [doc._.tlinks for doc in fast.pipe(texts)] == [fast(text)._.tlinks for text in texts]


def test_it_stays_on_through_saving_and_pickling(fast, tmp_path):
    expected = vectors(fast)
    fast.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(fast))):
        assert np.array_equal(vectors(copy), expected)


def test_predictions_follow_further_training(fast, tmp_path):
    vectors(fast)
    optimizer = fast.resume_training()
    for _ in range(3):
        optimizer.step_schedules()
        fast.update([story_example(fast, TEXT)], sgd=optimizer)
    fast.to_disk(tmp_path)
    exact = spacy.load(tmp_path, config={"components.temporal_encoder.int8": False})
    assert np.allclose(vectors(fast), vectors(exact), atol=1e-5)
