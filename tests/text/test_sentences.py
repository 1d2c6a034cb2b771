import textwrap
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_temporal.text.lines import with_own_lines
from spacy_temporal.text.sentences import sentence_starts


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
    assert list(starts) == sorted({0, *starts})
    assert not any(text[start].isspace() for start in starts[1:])


NOTE = """DISCHARGE SUMMARY
HPI: This 61-year-old man was sent by Dr. Okafor to St. Mary's Hospital on March 3, 2024 with 3 \
days of fever. CT showed an abscess, and he had Hartmann's procedure on day 2. He had no pain or \
nausea after 14:30 on 5 March, i.e. from when IV Tazocin and PO Flagyl were given.

Medications:
1. Co-amoxiclav 625 mg by mouth three times a day for 7 days, then stop and see GP for CRP
2. Paracetamol 1 g
- no driving for 6 weeks, and no lifting of more than 5 kg until he is seen by Mr. Rao in May
Follow-up: 6 weeks"""


@pytest.mark.parametrize("spell", [str, str.upper])
def test_a_wrapped_note_reads_as_the_clean_one(spell):
    clean = spell(NOTE)
    assert with_own_lines(clean) == clean
    for width in range(40, 121):
        lines = (textwrap.fill(line, width, break_on_hyphens=False) for line in clean.split("\n"))
        wrapped = "\n".join(lines)
        assert sentence_starts(wrapped) == sentence_starts(clean), width


def test_a_list_is_not_taken_for_wrapped_text():
    text = "Lisinopril 10 mg by mouth every morning\nMetformin 500 mg twice daily\nno aspirin"
    assert with_own_lines(text) == text


@given(st.lists(st.sampled_from(["word " * 9, "and", "A:", "1. ", ".", " ", "\n", "\r\n", "\f"])))
def test_unwrapping_changes_only_white_space(pieces):
    text = "".join(pieces)
    assert all(
        a == b or (a.isspace() and b.isspace())
        for a, b in zip(text, with_own_lines(text), strict=True)
    )
