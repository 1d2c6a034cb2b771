import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_temporal.cues.connectives import connective_links

MARK = re.compile(r"\[(.+?)\]|<(.+?)>")


def labels(marked):
    """`[words]` is an event, and `<words>` a time."""
    events, times = [], []
    for number, mark in enumerate(MARK.finditer(marked)):
        start = mark.start() - 2 * number
        (events if mark[1] else times).append((start, start + len(mark[0]) - 2))
    text = re.sub(r"[][<>]", "", marked)
    return [link.label for link in connective_links(text, events, times)]


ORDERED = {
    "AFTER": [
        "She had a [rash] after starting [amoxicillin].",
        "[Fever] began <two days> after the [biopsy].",
        "[Knee pain] x <10 days>, began after a [fall].",
        "[Delirium] developed following the\n[hip repair].",
        "The [seizure] was preceded by a [headache].",
        "Before the [angiogram], he was given [aspirin].",
        "Prior to [admission] she had [diarrhoea].",
        "[Cough] since starting [ramipril].",
        "[Pain] 2/7 post [injection].",
        "He had a [stroke]. <Two weeks earlier>, he had [palpitations].",
        "[Seizures] s/p [stroke].",
    ],
    "BEFORE": [
        "[Cultures] were drawn before [antibiotics].",
        "After the [fall], she developed [hip pain].",
        "Shortly after [delivery] the baby had [grunting].",
        "He had [nausea], then [vomiting].",
        "[Chemotherapy] was followed by [surgery].",
        "She had a [CT], after which she developed [hives].",
        "She had [fever]. Later she developed a [rash].",
        "[Breast cancer] s/p [mastectomy].",
    ],
    "OVERLAP": [
        "He had [hypotension] during [dialysis].",
        "[Bleeding] occurred while on [warfarin].",
        "During the [colonoscopy], she developed [bradycardia].",
    ],
}


@pytest.mark.parametrize(
    ("marked", "label"), [(marked, label) for label in ORDERED for marked in ORDERED[label]]
)
def test_a_connective_settles_the_order(marked, label):
    assert labels(marked) == labels(marked.upper()) == [label]


@pytest.mark.parametrize(
    "marked",
    [
        "She has [asthma] and [eczema].",
        "She stopped [warfarin] after the [bleed].",
        "After the [injection], the [pain] resolved.",
        "He had surgery for [cancer] after [chemotherapy].",
        "No [pain] since the [operation].",
        "The [wheeze] came later than [dehydration].",
        "She had [fever]. After lunch a [rash] was seen.",
        "The stoma will not be [reversed] until [chemotherapy], starting Monday, is over.",
        "She did not have any [back pain] until the [accident].",
        "He has [gout]. Two hours before he had [surgery], he fell.",
        "On [oxygen] since [admission].",
        "A [laparotomy] was performed, followed by [washout].",
    ],
)
def test_what_is_not_settled_is_left_to_the_model(marked):
    assert labels(marked) == []


PIECES = st.sampled_from(["after", "before", "then", "during", "she", "had", "pain", *",.\n"])


@given(st.lists(PIECES, min_size=1, max_size=20), st.data())
def test_links_join_neighbours_in_text_order(pieces, data):
    text = " ".join(pieces)
    words = [word.span() for word in re.finditer(r"\S+|\n", text)]
    events = data.draw(st.lists(st.sampled_from(words), unique=True))
    in_order = sorted(events)
    for link in connective_links(text, events, []):
        assert in_order.index(link.target) == in_order.index(link.source) + 1
