"""A toy encoder and small Docs, shared by the tests."""

import re
import string
from pathlib import Path

import spacy
from spacy.training import Example
from spacy.util import fix_random_seed, load_config, load_model_from_config

from spacy_temporal import TLink

ROOT = Path(__file__).parent.parent

# Each note lists its events in the order in which they happened; a tuple happened together.
STORIES = {
    "She had fever and cough. Then she took aspirin. Later a rash appeared.": [
        ("fever", "cough"),
        ("aspirin",),
        ("rash",),
    ],
    "He had surgery after a fall. Then he had pain and nausea.": [
        ("fall",),
        ("surgery",),
        ("pain", "nausea"),
    ],
}


def span(doc, text, label="EVENT"):
    start = doc.text.index(text)
    return doc.char_span(start, start + len(text), label=label, alignment_mode="expand")


def linked_doc(nlp, text, *links, origin="model"):
    """Each link is (source word, label, target word), with a score after it if wanted."""
    doc = nlp.make_doc(text)
    doc._.tlinks = [
        TLink(span(doc, a), span(doc, b), label, *score, origin=origin)
        for a, label, b, *score in links
    ]
    return doc


def triples(links):
    return [(link.source.text, link.label, link.target.text) for link in links]


def steps(doc):
    return [tuple(event.text for event in step.events) for step in doc._.timeline]


def story_example(nlp, text):
    groups = STORIES[text]
    links = [(group[0], "OVERLAP", other) for group in groups for other in group[1:]]
    links += [(groups[i][0], "BEFORE", groups[i + 1][0]) for i in range(len(groups) - 1)]
    reference = linked_doc(nlp, text, *links, origin="gold")
    reference.spans["events"] = [span(reference, word) for group in groups for word in group]
    return Example(nlp.make_doc(text), reference)


def save_toy_encoder(folder):
    from transformers import BertConfig, BertModel, BertTokenizerFast

    words = sorted({word for text in STORIES for word in re.findall("[a-z]+", text.lower())})
    letters = string.ascii_lowercase + string.digits
    vocab = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *".,", *letters]
    vocab += [f"##{letter}" for letter in letters] + [word for word in words if len(word) > 1]
    (folder / "vocab.txt").write_text("\n".join(vocab))
    BertTokenizerFast.from_pretrained(folder).save_pretrained(folder)
    fix_random_seed(0)
    config = BertConfig(
        vocab_size=len(vocab),
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=16,
        max_position_embeddings=128,
    )
    BertModel(config).save_pretrained(folder)


def toy_pipeline(encoder, overrides=None):
    """The shipped config, at a size that trains in seconds."""
    small = {
        "paths.encoder": str(encoder),
        "components.temporal_encoder.model.window": 32,
        "components.temporal_encoder.model.context_width": 16,
        "components.temporal_events.model.hidden_width": 16,
        "components.tlink_classifier.model.hidden_width": 24,
        "training.optimizer.learn_rate.initial_rate": 0.01,
        "training.optimizer.learn_rate.warmup_steps": 1,
    }
    config = load_config(ROOT / "configs" / "one_pass.cfg", overrides=small | (overrides or {}))
    return load_model_from_config(config, auto_fill=True)


def overfit(nlp, updates=60):
    fix_random_seed(0)
    examples = [story_example(nlp, text) for text in STORIES]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(updates):
        optimizer.step_schedules()
        nlp.update(examples, sgd=optimizer)
    return nlp


def ruler_host(**labels):
    """A pipeline whose NER gives each label to its words."""
    nlp = spacy.blank("en")
    patterns = [{"label": label, "pattern": word} for label in labels for word in labels[label]]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    return nlp
