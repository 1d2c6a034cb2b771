import numpy as np

from spacy_temporal.models.bio import count_classes, decode_mentions, encode_mentions
from spacy_temporal.models.cross_entropy import MASKED

WORDS = np.array([(0, 4), (5, 9), (10, 14), (15, 19)])


def test_adjacent_mentions_round_trip():
    mentions = {(0, 9): 1, (10, 14): 0}
    certain = np.eye(count_classes(2))[encode_mentions(mentions, WORDS)]
    assert dict(decode_mentions(certain, WORDS, [0] * 4)) == mentions


def test_a_mention_that_cuts_a_word_is_masked():
    assert encode_mentions({(5, 7): 0}, WORDS).tolist() == [0, MASKED, 0, 0]


def test_the_longest_of_overlapping_mentions_is_learned():
    assert encode_mentions({(5, 9): 0, (0, 14): 1}, WORDS).tolist() == [3, 4, 4, 0]


def test_doubt_between_labels_keeps_the_event():
    assert decode_mentions(np.array([[0.4, 0.35, 0, 0.25, 0]]), WORDS[:1], [0]) == [((0, 4), 0)]


def test_a_mention_ends_with_its_sentence():
    assert len(decode_mentions(np.eye(3)[[1, 2]], WORDS[:2], [0, 1])) == 2
