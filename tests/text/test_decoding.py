import random

import pytest

from spacy_temporal.text.decoding import decode

WORDS = ["pain", "CT", "was", "5", "mg", "Sjögren", "×", "°C", "µg", "–", "\u00a0", "\n"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_comes_back_as_it_was_saved(encoding):
    rng = random.Random(0)
    for _ in range(200):
        text = " ".join(rng.choices([*WORDS, "μ", "≥", "\u2009"], k=rng.randint(1, 200)))
        assert str(decode(text.encode(encoding), "note")) == text
