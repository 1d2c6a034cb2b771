from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_temporal.sentences import sentence_starts


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "marked",
    [
        "She fell. |Dr. Lee saw her at 3.30 p.m. today.",
        "PLAN\n\n|1. Rest.\n|2. Fluids",
        "cough\n|fever\n|no rash",
        "He came to the clinic with a cough and a high\nfever. |It settled.",
        '\n\nHe said "it hurts." |Then he left.\n',
    ],
)
def test_sentences(marked, line_end):
    expected = marked.replace("\n", line_end).split("|")
    text = "".join(expected)
    assert [text[a:b] for a, b in pairwise([*sentence_starts(text), None])] == expected


@given(st.text(alphabet='aB1.?") \n\r\u00a0'))
def test_later_sentences_start_in_order_and_on_a_word(text):
    starts = sentence_starts(text)
    assert starts == sorted({0, *starts})
    assert not any(text[start].isspace() for start in starts[1:])
