import numpy as np
import pytest

from spacy_temporal.reasoning.voting import vote


@pytest.mark.parametrize(
    ("members", "voting", "label"),
    [
        ([[0.6, 0.4, 0], [0.6, 0.4, 0], [0, 1, 0]], "majority", 0),
        ([[0.6, 0.4, 0], [0.6, 0.4, 0], [0, 1, 0]], "soft", 1),
        # The tie is between the first two, although the third has the highest mean.
        ([[0.55, 0, 0.45], [0, 0.56, 0.44]], "majority", 1),
    ],
)
def test_votes(members, voting, label):
    labels, mean = vote(np.array(members)[:, None], voting)
    assert labels.tolist() == [label]
    np.testing.assert_allclose(mean[0], np.mean(members, axis=0))
